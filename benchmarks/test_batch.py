"""Whole batch runs over repeated articles, some beside the first release."""

import collections
import contextlib
import itertools
import json
import os
import shutil
import struct
import subprocess
import sys
import tarfile
import tempfile
import time
import zlib
from pathlib import Path

import psutil
import pytest
from isal import isal_zlib

from benchmarks.conftest import EXAMPLE, ROOT
from tests.batch.faults import wrong_records
from tests.batch.interruptions import command, kill_repeatedly, records_in

PAPERS, FILES = 20_000, 200_000
FAULTY_RECORDS, FAULTS, KILLS = 20_000, 40, 20  # as benchmarks/targets.py says
LOOP = """
import sys, pathlib, fastsumm
summarizer = fastsumm.Summarizer()
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    summarizer.summarize(fastsumm.read(path))
"""


@pytest.fixture(scope="module")
def place():
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def repeated(articles, count, place):
    made = Path(tempfile.mkdtemp(dir=place))
    for number, path in zip(range(count), itertools.cycle(map(Path.absolute, articles))):
        os.symlink(path, f"{made}/{number:06}{path.suffix}")
    return made


@pytest.fixture(scope="module")
def folder(articles, timed, place):
    warm_up(ROOT, articles)
    return repeated(articles, PAPERS if timed else 3, place)


def deflated(data, flush=zlib.Z_FULL_FLUSH):
    packer = zlib.compressobj(6, wbits=-zlib.MAX_WBITS)
    return packer.compress(data) + packer.flush(flush)


@pytest.fixture(scope="module")
def archive(folder, place):
    """The folder as one gzip stream at the usual level, with each article deflated only once."""
    known, crc, size = {}, 0, 0
    with (place / "papers.tar.gz").open("wb") as file:
        file.write(b"\x1f\x8b\x08" + bytes(7))
        for path in sorted(folder.iterdir()):
            (member := tarfile.TarInfo(path.name)).size = len(data := path.read_bytes())
            header, data = member.tobuf(), data + bytes(-len(data) % tarfile.BLOCKSIZE)
            if (target := path.readlink()) not in known:
                known[target] = deflated(data)
            file.write(deflated(header) + known[target])
            crc, size = isal_zlib.crc32(header + data, crc), size + len(header) + len(data)
        end = bytes(2 * tarfile.BLOCKSIZE)
        file.write(deflated(end, zlib.Z_FINISH))
        file.write(struct.pack("<II", isal_zlib.crc32(end, crc), (size + len(end)) % 2**32))
    return Path(file.name)


@pytest.fixture(scope="module")
def release(first_release, articles):
    """With its kernels compiled."""
    if first_release:
        warm_up(first_release, articles)
    return first_release


def start(root, *arguments):
    """``python -m`` takes the package from the folder that it starts in."""
    return psutil.Popen(command(*arguments), cwd=root, stdout=subprocess.DEVNULL)


def warm_up(root, articles):
    assert start(root, *map(Path.absolute, articles[:3])).wait() == 0


def batch(root, corpus, output, workers=2):
    """Gives the share of a core that the parent process used, from its start to its exit."""
    started = time.perf_counter()
    run = start(root, corpus, "-o", output, "--workers", workers)
    os.waitid(os.P_PID, run.pid, os.WEXITED | os.WNOWAIT)  # so that its times can still be read
    share = sum(run.cpu_times()[:2]) / (time.perf_counter() - started)
    assert run.wait() == 0
    return share


def summarized(output):
    receipts = (json.loads(path.read_bytes()) for path in output.glob("_receipt-*"))
    return sum(receipt["records"] - receipt["errors"] for receipt in receipts)


def test_a_folder(race, record, folder, release, place, tmp_path):
    count, shares = len(os.listdir(folder)), []
    two, old, one, loop = race(
        lambda: shares.append(batch(ROOT, folder, place / "whole")),
        lambda: batch(release, folder, tmp_path / "old"),
        lambda: batch(ROOT, folder, tmp_path / "one", workers=1),
        lambda: subprocess.run([sys.executable, "-c", LOOP, folder], cwd=ROOT, check=True),
        rounds=1,
    )
    assert summarized(place / "whole") == count
    record("batch-release-folder", old / two, two / count, old / count)
    record("batch-parent-folder", shares[0])
    record("batch-two", one / two, two / count, one / count)
    record("batch-one", loop / one, one / count, loop / count)
    shutil.rmtree(tmp_path)


def test_an_archive(race, record, folder, archive, release, tmp_path):
    count, shares = len(os.listdir(folder)), []
    new, old = race(
        lambda: shares.append(batch(ROOT, archive, tmp_path / "new")),
        lambda: batch(release, archive, tmp_path / "old"),
        rounds=1,
    )
    assert summarized(tmp_path / "new") == count
    record("batch-release-tar", old / new, new / count, old / count)
    record("batch-parent-tar", shares[0])
    shutil.rmtree(tmp_path)


def test_first_record(race, record, articles, folder, release, timed, place):
    """From the start of the command until the first part is in its folder."""
    files = repeated(articles, FILES if timed else 3, place)

    def until_a_part(root):
        output = Path(tempfile.mkdtemp(dir=place))
        run = start(root, files, "-o", output, "--workers=2")
        while (running := run.poll() is None) and not any(output.glob("part-*")):
            time.sleep(0.01)
        for process in [*run.children(), run] if running else ():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        run.wait()
        assert any(output.glob("part-*"))

    new, old = race(lambda: until_a_part(ROOT), lambda: until_a_part(release), rounds=2)
    record("batch-first-record", new / old, new, old)


def test_memory(race, record, folder, timed, place):
    """On the short example paper: growth comes with the number of documents, not their length."""

    def peak(count):
        files, most = repeated([EXAMPLE], count, place), 0
        run = start(ROOT, files, "-o", f"{files}-out", "--workers=2")
        while run.poll() is None:
            with contextlib.suppress(psutil.Error):
                most = max(most, sum(p.memory_info().rss for p in [run, *run.children()]))
            time.sleep(0.1)
        assert run.returncode == 0
        return most

    peaks = []
    race(lambda: peaks.extend(map(peak, (10_000, 100_000) if timed else [3])), rounds=1)
    record("batch-memory", peaks[-1] / peaks[0])


def test_kills(race, record, folder, timed, place):
    broken, whole, times, hits = place / "broken", place / "whole", KILLS if timed else 0, []
    race(lambda: hits.append(kill_repeatedly([folder], broken, times, seed=1)), rounds=1)
    assert hits == [times]
    found = []
    for output in (broken, whole):
        if output == broken or not whole.exists():
            batch(ROOT, folder, output)
        found.append(collections.Counter(map(json.dumps, records_in(output))))
    assert len(found[1]) == len(os.listdir(folder))
    record("batch-kills", (found[0] - found[1]).total() + (found[1] - found[0]).total())


def test_mixed_faults(race, record, timed, tmp_path):
    records, faults = (FAULTY_RECORDS, FAULTS) if timed else (100, 0)
    wrong = []
    race(lambda: wrong.append(wrong_records(tmp_path, records, faults, seed=1)), rounds=1)
    assert wrong == [0]
    record("batch-faults", wrong[0])
