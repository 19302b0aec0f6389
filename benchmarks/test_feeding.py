"""The host's part in feeding a GPU, with a stand-in that sleeps in the device's place."""

import contextlib
import io
import time

import pytest

import fastsumm
from fastsumm.cli import main
from fastsumm.encoder.base import DEFAULT_MODEL
from tests.checkpoints import write_checkpoint
from tests.encoder.stand_in import StandInGpu, padding

SECONDS_PER_TOKEN = 1e-6  # BERT-base at 170 TFLOPS
WARMUP_SENTENCES = 3


@pytest.fixture
def model(timed, tmp_path):
    return DEFAULT_MODEL if timed else str(write_checkpoint(tmp_path / "tiny"))


@pytest.fixture
def gpu(monkeypatch):
    return StandInGpu(monkeypatch, SECONDS_PER_TOKEN)


def busy(gpu):
    """From the first batch of papers to the last."""
    calls = [call for call in gpu.take_calls() if len(call.lengths) > WARMUP_SENTENCES]
    return sum(call.end - call.start for call in calls) / (calls[-1].end - calls[0].start)


def test_the_hosts_work(race, record, gpu, model, documents):
    gpu.seconds_per_token, seconds = 0, []
    summarizer = fastsumm.Summarizer("cluster", model=model, threads=1)
    summarizer.warmup()
    gpu.take_calls()

    def work():
        started = time.process_time()
        list(summarizer.summarize_many(documents))
        seconds.append((time.process_time() - started) / len(documents))

    race(work)
    record("host", 1e3 * sorted(seconds)[len(seconds) // 2])
    record("padding", padding(gpu.take_calls()))


def test_summarize_many(race, record, gpu, model, articles):
    summarizer = fastsumm.Summarizer("cluster", model=model)
    summarizer.warmup()
    race(lambda: list(summarizer.summarize_many(map(fastsumm.read, articles))), rounds=1)
    record("busy-many", busy(gpu))


def test_batch(race, record, gpu, model, articles, tmp_path):
    options = {"method": "cluster", "model": model, "workers": 2}
    race(lambda: fastsumm.summarize_corpus(articles, tmp_path / "out", **options), rounds=1)
    record("busy-batch", busy(gpu))


def test_evaluate(race, record, gpu, model, articles, tmp_path):
    def evaluate():
        options = ["--method=cluster", f"--model={model}", f"--cache={tmp_path / 'cache'}"]
        with contextlib.redirect_stdout(io.StringIO()):
            assert main(["evaluate", *map(str, articles), *options]) == 0

    race(evaluate, rounds=1)
    record("busy-evaluate", busy(gpu))
