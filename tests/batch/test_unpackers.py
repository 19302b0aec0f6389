"""Archives that a process of their own unpacks, and inputs that are listed as the run goes."""

import io
import json
import tarfile

import pytest

from fastsumm import FastsummError, summarize_corpus
from fastsumm.batch import plan, unpackers, workers
from fastsumm.batch.local_executor import interleaved
from tests.batch.faults import sentence
from tests.batch.interruptions import records_in

pytestmark = pytest.mark.usefixtures("thread_workers")


@pytest.fixture
def started(monkeypatch):
    """The unpackers of a run in which no file is too small for one."""
    found, real = [], unpackers.Process
    monkeypatch.setattr(unpackers, "LARGE", 0)
    monkeypatch.setattr(unpackers, "Process", lambda m: found.append(real(m)) or found[-1])
    return found


def archive(path, count):
    """Gives the id and summary of each member. Some are too long to share a message."""
    with tarfile.open(path, "w:gz", compresslevel=1) as file:
        for n in range(count):
            data = sentence(n).encode() + b"\n" * (0 if n % 50 else 70_000)
            (member := tarfile.TarInfo(f"{n}.txt")).size = len(data)
            file.addfile(member, io.BytesIO(data))
    return [(f"{path}!{n}.txt", sentence(n)) for n in range(count)]


def pairs(records):
    return [(record["id"], record.get("summary")) for record in records]


def test_archives_are_unpacked_side_by_side_and_a_lost_part_is_made_again(tmp_path, started):
    paths, out = [tmp_path / f"{name}.tar.gz" for name in "abc"], tmp_path / "out"
    expected = [pair for path in paths for pair in archive(path, 260)]
    assert summarize_corpus(paths, out, method="lead", workers=5).records == 780
    assert len(started) == 2 and pairs(records_in(out)) == expected
    sorted(out.glob("part-*"))[4].unlink()
    paths[1].touch()  # so that the unpacker's digest decides
    assert summarize_corpus(paths, out, method="lead").processed == 128
    assert pairs(records_in(out)) == expected
    assert all(process._process.poll() is not None for process in started)


def test_a_member_that_kills_its_worker_costs_one_record(tmp_path, started, monkeypatch):
    expected, real = archive(path := tmp_path / "a.tar.gz", 300), workers._Worker._ask

    def ask(worker, items, done):
        if any(item.place.endswith("!140.txt") for item in items):
            raise workers._Lost("it killed its worker")
        return real(worker, items, done)

    monkeypatch.setattr(workers._Worker, "_ask", ask)
    summarize_corpus(path, out := io.StringIO(), method="lead", workers=2)
    expected[140] = (expected[140][0], None)
    assert pairs(map(json.loads, out.getvalue().splitlines())) == expected and len(started) == 1


def test_a_dead_unpacker_stops_the_run_and_makes_no_error_record(tmp_path, started, monkeypatch):
    expected, out = archive(path := tmp_path / "a.tar.gz", 900), tmp_path / "out"
    with pytest.raises(FastsummError, match=r"a\.tar\.gz: the process that unpacks it died"):
        summarize_corpus(path, out, method="lead", workers=1, progress=lambda *_: started[0].kill())
    monkeypatch.setattr(unpackers, "LARGE", 2**30)
    assert 0 < summarize_corpus(path, out, method="lead").processed < 900
    assert pairs(records_in(out)) == expected


@pytest.mark.parametrize(("count", "order"), [(4, "aaabccdd"), (5, "abacacdd"), (99, "abcdacda")])
def test_files_take_turns_where_there_are_workers_for_them(count, order):
    assert "".join(interleaved(map(iter, ["aaa", "b", "", "cc", "dd"]), count)) == order


def test_work_begins_before_all_inputs_are_listed(cli, tmp_path, monkeypatch):
    def interrupt(done, total):
        assert total is None
        raise KeyboardInterrupt

    monkeypatch.setattr(plan, "LIST_SIZE", 2)
    (inputs := tmp_path / "in").mkdir()
    for n in range(10, 40):
        (inputs / f"{n}.txt").write_text(sentence(n))
    with pytest.raises(KeyboardInterrupt):
        summarize_corpus(
            inputs, out := tmp_path / "out", method="lead", workers=1, progress=interrupt
        )
    assert "listed all its inputs" in "".join(cli("verify", out)[2])
    totals = []
    report = summarize_corpus(
        [inputs, inputs], out, method="lead", progress=lambda _, n: totals.append(n)
    )
    assert totals[-1] == report.processed < report.records and cli("verify", out)[0] == 0
    assert pairs(records_in(out)) == [(f"{inputs}/{n}.txt", sentence(n)) for n in range(10, 40)]
