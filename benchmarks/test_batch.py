"""Whole batch runs over articles repeated as links."""

import collections
import contextlib
import itertools
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from benchmarks.conftest import EXAMPLE
from tests.batch.faults import wrong_records
from tests.batch.interruptions import command, kill_repeatedly, records_in

LOOP = """
import sys, pathlib, fastsumm
summarizer = fastsumm.Summarizer()
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    summarizer.summarize(fastsumm.read(path))
"""


@pytest.fixture
def repeated(request, paths, timed, summarizer):
    corpus = request.config.getoption("corpus")
    articles = sorted(Path(corpus).iterdir()) if corpus else paths
    with tempfile.TemporaryDirectory() as parent:

        def folder(count, articles=articles):
            made = Path(tempfile.mkdtemp(dir=parent))
            for number, path in zip(range(count if timed else 3), itertools.cycle(articles)):
                (made / f"{number:06}{path.suffix}").symlink_to(path.absolute())
            return made

        yield folder


def batch(folder, workers):
    with tempfile.TemporaryDirectory() as output:
        subprocess.run(command(folder, "-o", output, "--workers", workers), check=True)


def test_throughput(race, record, repeated):
    folder = repeated(count := 20_000)
    two, one, loop = race(
        lambda: batch(folder, 2),
        lambda: batch(folder, 1),
        lambda: subprocess.run([sys.executable, "-c", LOOP, folder], check=True),
        rounds=3,
    )
    record("batch-two", one / two, two / count, one / count)
    record("batch-one", loop / one, one / count, loop / count)


def test_memory(race, record, repeated):
    """On the short example paper: growth comes with the number of documents, not their length."""

    def peak(count):
        folder, most = repeated(count, [EXAMPLE]), 0
        run = psutil.Popen(command(folder, "-o", f"{folder}-out", "--workers=2"))
        while run.poll() is None:
            with contextlib.suppress(psutil.Error):
                most = max(most, sum(p.memory_info().rss for p in [run, *run.children()]))
            time.sleep(0.1)
        assert run.returncode == 0
        return most

    peaks = []
    race(lambda: peaks.extend(map(peak, (10_000, 100_000))), rounds=1)
    record("batch-memory", peaks[1] / peaks[0])


def test_kills(race, record, repeated, timed, tmp_path):
    folder, times = repeated(6000), 20 if timed else 0
    hits = []
    race(
        lambda: hits.append(kill_repeatedly([folder], tmp_path / "broken", times, seed=1)), rounds=1
    )
    assert hits == [times]
    found = []
    for name in ("broken", "whole"):
        subprocess.run(command(folder, "-o", tmp_path / name), check=True)
        found.append(collections.Counter(map(json.dumps, records_in(tmp_path / name))))
    assert len(found[1]) == len(list(folder.iterdir()))
    record("batch-kills", (found[0] - found[1]).total() + (found[1] - found[0]).total())


def test_mixed_faults(race, record, timed, tmp_path):
    records, faults = (100_000, 200) if timed else (100, 0)
    wrong = []
    race(lambda: wrong.append(wrong_records(tmp_path, records, faults, seed=1)), rounds=1)
    assert wrong == [0]
    record("batch-faults", wrong[0])
