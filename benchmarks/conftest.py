"""The articles to work on, and the race in which work is timed beside its peer."""

import io
import os
import statistics
import subprocess
import tarfile
import time
from pathlib import Path

import pytest

import fastsumm

ROOT, FIRST_RELEASE = Path(__file__).parent.parent, "16f854f"
EXAMPLE = ROOT / "examples" / "paper.xml"


def pytest_addoption(parser):
    parser.addoption("--corpus", help="other articles for whole runs (default: the same)")
    parser.addoption("--articles", help="a folder of JATS articles (default: the example paper)")


@pytest.fixture(scope="session")
def timed(request):
    """False under --benchmark-disable, where everything runs once, small and without peers."""
    return not request.config.getoption("benchmark_disable")


@pytest.fixture(scope="session")
def paths(request):
    folder = request.config.getoption("articles")
    return sorted(filter(Path.is_file, Path(folder).absolute().iterdir())) if folder else [EXAMPLE]


@pytest.fixture(scope="session")
def articles(request, paths):
    corpus = request.config.getoption("corpus")
    return sorted(Path(corpus).iterdir()) if corpus else paths


@pytest.fixture(scope="session")
def documents(paths):
    return [fastsumm.read(path) for path in paths]


@pytest.fixture(scope="session")
def texts(documents):
    return [document.body for document in documents if document.body]


@pytest.fixture(scope="session")
def usual(texts):
    """The article of median length."""
    return sorted(texts, key=len)[len(texts) // 2]


@pytest.fixture(scope="session")
def summarizer():
    made = fastsumm.Summarizer()
    made.warmup()
    return made


@pytest.fixture(scope="session")
def first_release(timed, tmp_path_factory):
    """A folder with that release's package, which ``python -m`` takes when it starts there."""
    if not timed:
        return None
    try:
        arguments = ["git", "archive", FIRST_RELEASE, "fastsumm"]
        packed = subprocess.run(arguments, cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"git does not have the release {FIRST_RELEASE} here")
    with tarfile.open(fileobj=io.BytesIO(packed)) as files:
        files.extractall(folder := tmp_path_factory.mktemp("release"), filter="data")
    return folder


@pytest.fixture
def needs(timed):
    """Imports a peer, or skips."""

    def module(name):
        if not timed:
            pytest.skip("peers take part only in timed runs")
        return pytest.importorskip(name, reason=f"{name} is missing; install the peers extra")

    return module


@pytest.fixture
def record(benchmark):
    """Notes a figure under its name in benchmarks/targets.py."""

    def note(name, value, ours=None, peer=None):
        benchmark.extra_info[name] = {"value": float(value), "ours": ours, "peer": peer}

    return note


@pytest.fixture
def race(benchmark, timed):
    """Times ours and each peer in turn, round after round, and gives their median seconds.

    Taking turns spreads a busy neighbour's noise over all of them. Callers warm up first.
    """

    def run(ours, *peers, rounds=5):
        seconds = [[] for _ in peers]

        def peers_turn():
            for peer, taken in zip(peers if timed else (), seconds, strict=False):
                started = time.perf_counter()
                peer()
                taken.append(time.perf_counter() - started)

        benchmark.pedantic(ours, setup=peers_turn, rounds=rounds)
        if not timed:
            return [1.0] * (1 + len(peers))
        return [benchmark.stats.stats.median, *map(statistics.median, seconds)]

    return run


@pytest.fixture(scope="session")
def threads():
    return min(2, os.cpu_count() or 1)
