"""The default method, from text and from files."""

import collections
import contextlib
import functools
import gc
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
import pytest
from lxml import etree

import fastsumm
from benchmarks import peers
from fastsumm.corpus import entries
from fastsumm.methods.coverage import learned, occams
from fastsumm.readers import markup
from fastsumm.text import sentences, terms

STAGES = {
    "Parse the XML": (markup, "parse"),
    "Gather the prose": (entries, "parse"),
    "Split sentences": (sentences, "split"),
    "Scan and stem words": (terms, "scan"),
    "Weigh terms and sentences": (learned, "score_terms"),
    "Cover": (occams, "cover"),
}


def each(work, things):
    return lambda: collections.deque(map(work, things), maxlen=0)


def test_text_against_lexrank(race, record, needs, summarizer, texts):
    needs("sumy")
    sample = texts[:: -(-len(texts) // 24)]
    lexrank = functools.partial(peers.sumy, "lexrank")
    lexrank(sample[0])
    ours, peer = race(each(summarizer.summarize, sample), each(lexrank, sample), rounds=5)
    record("lexrank", peer / ours, ours / len(sample), peer / len(sample))


def test_latency(race, record, summarizer, texts):
    seconds = []

    def one(text):
        started = time.perf_counter()
        summarizer.summarize(text)
        seconds.append(time.perf_counter() - started)

    race(each(one, texts))
    median, tail = np.percentile(seconds, [50, 99])
    record("latency", tail / median, tail, median)


def test_two_threads(race, record, summarizer, texts):
    work = each(summarizer.summarize, texts)
    with ThreadPoolExecutor(2) as pool:
        two, one = race(
            lambda: [f.result() for f in [pool.submit(work), pool.submit(work)]], work, rounds=21
        )
    record("threads", 2 * one / two, two / 2 / len(texts), one / len(texts))


@pytest.mark.parametrize("times", [10, 100])
def test_long_documents(race, record, summarizer, texts, times):
    parts = (texts * times)[:times]
    long = "\n\n".join(parts)
    gc.collect()
    ours, peer = race(lambda: summarizer.summarize(long), each(summarizer.summarize, parts))
    record(f"time-{times}", ours / peer, ours, peer)

    def peak(text):  # Numba allocates through Python's raw allocator, so its arrays are traced
        tracemalloc.start()
        summarizer.summarize(text)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    record(f"memory-{times}", peak(long) / sum(map(peak, parts)))


def test_file_against_a_bare_parse(benchmark, race, record, summarizer, paths):
    """The same run gives each stage's share, so the stages add up to the figure."""
    seconds = collections.Counter()

    def clocked(stage, function):
        def run(*arguments):
            started = time.perf_counter()
            result = function(*arguments)
            seconds[stage] += time.perf_counter() - started
            return result

        return run

    whole = clocked("all", lambda path: summarizer.summarize(fastsumm.read(path)))
    with contextlib.ExitStack() as stack:
        for stage, (module, name) in STAGES.items():
            stack.enter_context(
                mock.patch.object(module, name, clocked(stage, getattr(module, name)))
            )
        parser = etree.XMLParser(resolve_entities=False)
        bare = each(lambda path: etree.fromstring(path.read_bytes(), parser), paths)
        ours, peer = race(each(whole, paths), bare)
    record("file", ours / peer, ours / len(paths), peer / len(paths))
    seconds["Gather the prose"] -= seconds["Parse the XML"]
    seconds["Python between the stages"] = 2 * seconds["all"] - seconds.total()
    del seconds["all"]
    # A stage that is no longer called would read as free, and one counted twice leaves a debt.
    assert seconds.keys() > STAGES.keys() and min(seconds.values()) > 0
    scale = ours / len(paths) / seconds.total()
    benchmark.extra_info["stages"] = {stage: scale * s for stage, s in seconds.items()}


def test_rouge(race, record, summarizer, documents):
    from rouge_score.rouge_scorer import RougeScorer

    pairs = [(summarizer.summarize(d).text, d.abstract) for d in documents[:40]]
    names = ["rouge1", "rouge2", "rouge3", "rouge4", "rougeL", "rougeLsum"]
    scorer = RougeScorer(names, use_stemmer=True)
    fastsumm.rouge(*pairs[0])
    ours, peer = race(
        each(lambda pair: fastsumm.rouge(*pair), pairs),
        each(lambda pair: scorer.score(pair[1], pair[0]), pairs),
        rounds=3,
    )
    record("rouge", peer / ours, ours / len(pairs), peer / len(pairs))
