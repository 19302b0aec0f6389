"""The default method, from text and from files."""

import collections
import functools
import gc
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from lxml import etree

import fastsumm
from benchmarks import peers, stages

READING = "The rest of reading: the file, its format, the Document"
SUMMARIZING = "The rest of summarizing: Python and three small kernels"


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


def test_two_threads(race, record, summarizer, paths):
    work = each(lambda path: summarizer.summarize(fastsumm.read(path)), paths)
    with ThreadPoolExecutor(2) as pool:
        two, one = race(
            lambda: [f.result() for f in [pool.submit(work), pool.submit(work)]], work, rounds=31
        )
    record("threads", 2 * one / two, two / 2 / len(paths), one / len(paths))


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


def bare_parse(paths):
    parser = etree.XMLParser(resolve_entities=False)
    return each(lambda path: etree.fromstring(path.read_bytes(), parser), paths)


def test_reading_against_a_bare_parse(race, record, documents, paths):
    ours, peer = race(each(fastsumm.read, paths), bare_parse(paths), rounds=15)
    record("read", ours / peer, ours / len(paths), peer / len(paths))


def test_file_against_a_bare_parse(benchmark, race, record, summarizer, documents, paths):
    """The same run gives each stage's share, so the stages add up to the figure."""
    with stages.clocks() as seconds:
        read = stages.clocked(seconds, READING, fastsumm.read)
        summarize = stages.clocked(seconds, SUMMARIZING, summarizer.summarize)
        whole = each(lambda path: summarize(read(path)), paths)
        ours, peer = race(whole, bare_parse(paths), rounds=15)
    record("file", ours / peer, ours / len(paths), peer / len(paths))
    scanning, *others = stages.KERNELS
    seconds[READING] -= seconds[scanning]
    seconds[SUMMARIZING] -= sum(seconds[stage] for stage in others)
    # A stage that is no longer called would read as free, and one counted twice leaves a debt.
    assert seconds.keys() > stages.KERNELS.keys() and min(seconds.values()) > 0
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
