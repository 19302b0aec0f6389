"""Whole processes, from start to exit."""

import os
import subprocess
import sys
import tempfile

import pytest

from benchmarks.conftest import ROOT

IMPORT = [sys.executable, "-c", "import numba"]
# The child reports for itself: after a fork, getrusage would start from this large process's peak.
MEASURED = """
import atexit, runpy, sys
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
runpy.run_module("fastsumm", run_name="__main__")
"""


def run(command, folder=ROOT, **env):
    return subprocess.run(
        command, cwd=folder, env={**os.environ, **env}, capture_output=True, text=True, check=True
    )


def peak_megabytes(*arguments):
    status = run([sys.executable, "-c", MEASURED, *map(str, arguments)]).stderr
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def test_a_warm_process(race, record, summarizer, paths):
    command = [sys.executable, "-m", "fastsumm", "summarize", paths[0]]
    ours, peer = race(lambda: run(command), lambda: run(IMPORT), rounds=7)
    record("process", ours / peer, ours, peer)
    if sys.platform == "linux":
        record("process-memory", peak_megabytes("summarize", paths[0]))


def test_the_first_run_ever(race, record, timed, paths, first_release):
    if not timed:
        pytest.skip("tools/check_wheel.sh makes an untimed first run")

    def first(folder=ROOT):
        with tempfile.TemporaryDirectory() as empty:
            command = [sys.executable, "-m", "fastsumm", "summarize", paths[0]]
            assert "compiling" in run(command, folder, NUMBA_CACHE_DIR=empty).stderr

    others = (lambda: first(first_release), lambda: [run(IMPORT) for _ in range(5)])
    ours, release, peer = race(first, *others, rounds=2)
    record("first-run", ours / (peer / 5), ours, peer / 5)
    record("first-run-release", ours / release, ours, release)
