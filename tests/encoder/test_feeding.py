"""How a GPU is fed, seen by a stand-in. The benchmarks time it."""

import gc
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fastsumm
from fastsumm.encoder import onnx_encoder
from fastsumm.encoder.batches import padded_width, plan
from tests.batch.interruptions import records_in
from tests.encoder.stand_in import StandInGpu
from tests.samples import SENTENCES, TEXT, write_records

TEXTS = [f"Pond {n} of the survey held {'many ' * (n % 9)}river snails. {TEXT}" for n in range(40)]
POISON = (
    "Zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz " * 3 + "is bad for a model."
)


@pytest.fixture
def gpu(monkeypatch):
    monkeypatch.setattr(onnx_encoder, "GPU_GATHER", 50)
    monkeypatch.setattr("fastsumm.batch.lent_encoder.BorrowedEncoder.gather", 50)
    return StandInGpu(monkeypatch)


@pytest.fixture
def summarizer(gpu, tiny):
    made = fastsumm.Summarizer("cluster", model=tiny, sentences=2)
    made.warmup()
    gpu.take_calls()
    return made


def refusing_poison(inputs):
    if inputs["lengths"].max() == 128:
        raise RuntimeError("an operator failed")


def test_papers_share_batches_and_keep_their_summaries(gpu, summarizer):
    together = list(summarizer.summarize_many(TEXTS))
    assert len(gpu.take_calls()) == 5  # 8 papers of 7 sentences in each
    assert together == [summarizer.summarize(text) for text in TEXTS]


def test_the_next_papers_are_on_the_device_while_a_summary_is_used(gpu, summarizer):
    started, taken = threading.Semaphore(0), []
    gpu.before = lambda inputs: started.release()
    summaries = summarizer.summarize_many(taken.append(text) or text for text in TEXTS)
    next(summaries)
    assert started.acquire(timeout=30) and started.acquire(timeout=30)
    assert len(taken) == 16


def test_one_thread_calls_the_session_and_ends_with_it(gpu, tiny):
    encoder = fastsumm.Encoder(tiny)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(encoder.encode, [SENTENCES] * 12))
    (thread,) = {call.thread for call in gpu.take_calls()}
    del encoder
    gc.collect()
    thread.join(30)
    assert not thread.is_alive()


@pytest.mark.parametrize("seed", range(3))
def test_a_corpus_is_padded_little_and_a_paper_needs_few_batches(seed):
    lengths = np.random.default_rng(seed).lognormal(3.5, 0.5, 4096).clip(3, 256).astype(np.int32)
    batches = plan(lengths, 32768, same_width=False)
    slots = sum(len(batch) * padded_width(lengths[batch].max()) for batch in batches)
    assert slots < 1.25 * lengths.sum() and len(batches) < 16
    assert len(plan(lengths[:180], 32768, same_width=False)) <= 2


def test_a_paper_that_the_model_fails_on_costs_only_itself(gpu, summarizer):
    gpu.before, texts = refusing_poison, [*TEXTS[:3], f"{POISON} {TEXT}", *TEXTS[3:]]
    found = list(summarizer.summarize_many(texts, errors="record"))
    assert "an operator failed" in found.pop(3).error
    assert found == list(summarizer.summarize_many(TEXTS))
    summaries = summarizer.summarize_many(texts)
    assert [next(summaries) for _ in range(3)] == found[:3]
    with pytest.raises(fastsumm.FastsummError, match="an operator failed"):
        next(summaries)


def test_an_input_that_raises_comes_after_the_papers_before_it(summarizer):
    def texts():
        yield from TEXTS[:20]
        raise KeyError("the source broke")

    found = []
    with pytest.raises(KeyError):
        found.extend(summarizer.summarize_many(texts()))
    assert len(found) == 20


@pytest.mark.usefixtures("thread_workers")
def test_batch_shares_batches_with_queries_and_bad_papers(gpu, summarizer, tiny, tmp_path):
    records = [{"id": str(n), "text": text, "q": f"pond {n}"} for n, text in enumerate(TEXTS)]
    records[5]["text"], records[9]["q"] = f"{POISON} {TEXT}", 7
    gpu.before, options = refusing_poison, {"method": "cluster", "model": tiny, "sentences": 2}
    path = write_records(tmp_path / "a.jsonl", records)
    fastsumm.summarize_corpus(path, tmp_path / "out", workers=2, query_key="q", **options)
    assert len(gpu.take_calls()) < len(records) / 2
    found = records_in(tmp_path / "out")
    assert [record["id"] for record in found if "error" in record] == ["5", "9"]
    for record, made in zip(records, found, strict=True):
        if "error" not in made:
            assert made["summary"] == summarizer.summarize(record["text"], query=record["q"]).text


def test_evaluate_shares_batches_and_encodes_nothing_twice(gpu, tiny, tmp_path, cli):
    records = [{"id": str(n), "text": text, "abstract": TEXT} for n, text in enumerate(TEXTS)]
    command = ["evaluate", write_records(tmp_path / "a.jsonl", records), "--format=json"]
    command += [
        "--method=cluster",
        f"--model={tiny}",
        "--sentences=2",
        "--cache",
        tmp_path / "cache",
    ]
    reports = []
    for most in (7, 0):  # two are for the warm-up
        status, out, _ = cli(*command)
        assert status == 0 and len(gpu.take_calls()) <= most
        reports.append(json.loads(out)["systems"][0]["rouge2"])
    assert reports[0] == reports[1]
