import errno
import io
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import fsspec
import pytest
from pyarrow import parquet

import fastsumm
from fastsumm import FastsummError, summarize_corpus
from fastsumm.batch import processes, workers
from fastsumm.batch.folder import Folder
from fastsumm.encoder.onnx_encoder import OnnxEncoder
from fastsumm.metadata import KEYS
from tests.batch.interruptions import command, kill_repeatedly, records_in, wait_for_parts
from tests.encoder.test_devices import one_gpu  # noqa: F401
from tests.samples import PAPER, SENTENCES, TEXT, write_records

THREADS = pytest.mark.usefixtures("thread_workers")
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs signals and named pipes")


def corpus(path, count, body=TEXT):
    texts = (f"Pond {n} of the survey held river snails too. {body}" for n in range(count))
    return write_records(path, [{"id": f"{path.stem}{n}", "text": t} for n, t in enumerate(texts)])


def expected(path, **options):
    records = [json.loads(line) for line in path.read_text().splitlines()]
    documents = (fastsumm.Document(r["text"], id=r["id"]) for r in records)
    return [s.to_dict() for s in fastsumm.Summarizer(**options).summarize_many(documents)]


@pytest.fixture(scope="module")
def large(tmp_path_factory, paper):
    path = corpus(tmp_path_factory.mktemp("large") / "a.jsonl", 8000, paper.body)
    return path, expected(path)


def test_standard_output_is_in_input_order_and_the_run_reports(cli, tmp_path, paper):
    path = corpus(tmp_path / "a.jsonl", 300)
    records = [
        {"id": "a7", "text": TEXT, "citances": [SENTENCES[3]] * 3},
        {"text": None},
        {"text": None},
    ]
    other = write_records(tmp_path / "b.jsonl", records)
    status, out, lines = cli("batch", path, PAPER, other, "--workers=2", "--sentences=1")
    found = [json.loads(line) for line in out.splitlines()]
    assert found[:301] == [
        *expected(path, sentences=1),
        fastsumm.summarize(paper, sentences=1).to_dict(),
    ]
    assert found[301]["summary"] == SENTENCES[3] and list(found[302]) == ["id", "error"]
    lines = lines[-3:]  # after any lines of progress
    assert status == 1 and "304 records, 2 of them errors" in lines[0]
    assert "2 like" in lines[1] and "null" in lines[1] and "repeated id(s), such as a7" in lines[2]


@THREADS
def test_new_inputs_are_added_and_a_lost_part_is_made_again(tmp_path):
    a, b, out = corpus(tmp_path / "a.jsonl", 200), corpus(tmp_path / "0.jsonl", 3), tmp_path / "out"
    totals = []
    assert (
        summarize_corpus(a, out, progress=lambda done, total: totals.append(total)).processed == 200
    )
    assert totals == [200, 200]
    report = summarize_corpus(tmp_path, out)  # the output lies inside this input
    assert (report.processed, report.records) == (3, 203)
    min(out.glob("part-*")).unlink()
    assert summarize_corpus([a, b, a], out, workers=1).processed == 128
    assert records_in(out) == expected(a) + expected(b)


@POSIX
@pytest.mark.parametrize("output", [".", "in", "link/out"])
@THREADS
def test_a_folder_may_hold_its_inputs_and_never_reads_itself(tmp_path, output):
    (tmp_path / "in").mkdir()
    (tmp_path / "link").symlink_to("in")
    a, out = corpus(tmp_path / "in" / "a.jsonl", 2), tmp_path / output
    assert [summarize_corpus(a.parent, out).processed for _ in range(2)] == [2, 0]
    assert records_in(out) == expected(a)


@THREADS
def test_a_file_of_results_among_the_inputs_is_not_read(tmp_path):
    a, out = corpus(tmp_path / "a.jsonl", 2), tmp_path / "z.jsonl"
    out.write_text('{"id": "earlier", "summary": ""}\n')
    with out.open("a") as file:
        assert summarize_corpus(tmp_path, file).records == 2
    assert [json.loads(line) for line in out.read_text().splitlines()[1:]] == expected(a)


@THREADS
def test_a_large_file_that_will_not_open_costs_one_record(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(errno.EACCES, "Permission denied", path)

    for module in ("batch.estimate", "corpus.items"):
        monkeypatch.setattr(f"fastsumm.{module}.open_file", refuse)
    report = summarize_corpus([corpus(tmp_path / "a.jsonl", 2), PAPER], io.StringIO(), workers=1)
    assert (report.records, report.errors) == (2, 1)


@pytest.mark.parametrize("form", ["jsonl", "parquet"])
@THREADS
def test_a_cut_off_part_is_made_again_and_a_copy_of_it_is_no_part(tmp_path, form):
    a, out = corpus(tmp_path / "a.jsonl", 2), tmp_path / "out"
    summarize_corpus(a, out, format=form)
    (part,) = out.glob("part-*")
    part.with_stem(f"{part.stem} (copy)").write_bytes(whole := part.read_bytes())
    part.write_bytes(whole[:-20])
    assert summarize_corpus(a, out, format=form).records == 2
    assert part.read_bytes() == whole
    assert (out / f".{part.name}.damaged").read_bytes() == whole[:-20]


@THREADS
def test_parts_that_never_arrive_fail_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(Folder, "write_part", lambda *_: None)
    with pytest.raises(FastsummError, match=r"no part has arrived for .*paper\.xml"):
        summarize_corpus(PAPER, tmp_path)


@THREADS
def test_other_options_changed_inputs_and_a_second_run_are_refused(tmp_path):
    a, out = corpus(tmp_path / "a.jsonl", 2), tmp_path / "out"
    summarize_corpus(a, out)
    with pytest.raises(FastsummError, match=r"words=250; now words=9"):
        summarize_corpus(a, out, words=9)
    with pytest.raises(FastsummError, match="id_key=doi"):
        summarize_corpus(a, out, id_key="doi")
    with pytest.raises(FastsummError, match="no longer among"):
        summarize_corpus(PAPER, out)
    with Folder(str(out), "jsonl").held(), pytest.raises(FastsummError, match="in use"):
        summarize_corpus(a, out)
    with pytest.raises(FastsummError, match=r"a\.jsonl: it has changed"):
        summarize_corpus(corpus(a, 3), out)
    assert len(records_in(out)) == 2


def test_standard_input_resumes_only_on_the_same_bytes(tmp_path):
    data = corpus(tmp_path / "a.jsonl", 3).read_bytes()
    runs = [
        subprocess.run(command("-", "-o", tmp_path / "out"), input=given, capture_output=True)
        for given in (data, data, data + data)
    ]
    assert [run.returncode for run in runs] == [0, 0, 1] and b"changed" in runs[2].stderr
    assert records_in(tmp_path / "out") == expected(tmp_path / "a.jsonl")


@THREADS
def test_parquet_in_an_object_store(tmp_path):
    a = corpus(tmp_path / "a.jsonl", 3)
    bad = write_records(tmp_path / "b.jsonl", [{"text": None}, {"text": "Half \ud800 a pair."}])
    url = f"memory://{tmp_path.name}/out"
    assert [summarize_corpus([a, bad], url, format="parquet").processed for _ in range(2)] == [5, 0]
    rows = parquet.read_table(
        f"/{tmp_path.name}/out", filesystem=fsspec.filesystem("memory")
    ).to_pylist()
    absent = dict.fromkeys(["error", *KEYS])
    assert rows[:3] == [absent | record for record in expected(a)]
    assert "null" in rows[3]["error"]
    with Folder(url, "parquet").held(), pytest.raises(FastsummError, match="in use"):
        summarize_corpus([a, bad], url, format="parquet")


@THREADS
def test_a_full_disk_stops_the_run_and_the_same_call_carries_on(tmp_path, monkeypatch):
    a, out, real = corpus(tmp_path / "a.jsonl", 400), tmp_path / "out", os.fsync

    def filling(descriptor):
        if list(out.glob("part-*")):
            raise OSError(errno.ENOSPC, "No space left on device")
        real(descriptor)

    with monkeypatch.context() as patch, pytest.raises(FastsummError, match="No space left"):
        patch.setattr(os, "fsync", filling)
        summarize_corpus(a, out, workers=1)
    assert len(records_in(out)) == 128 and not list(out.glob(".*.tmp"))
    assert summarize_corpus(a, out).processed == 272
    assert records_in(out) == expected(a)


@POSIX
def test_kills_and_an_interrupt_lose_and_double_nothing(large, tmp_path):
    path, records = large
    assert kill_repeatedly([path, "--workers=2"], tmp_path, times=3, seed=0) == 3
    process = subprocess.Popen(
        command(path, "-o", tmp_path, "--workers=1"), stderr=subprocess.PIPE, start_new_session=True
    )
    wait_for_parts(tmp_path, len(list(tmp_path.glob("part-*"))) + 1, process)
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate()[1] == b"fastsumm: interrupted\n" and process.returncode == 130
    assert 0 < summarize_corpus(path, tmp_path).processed < len(records)
    assert records_in(tmp_path) == records


@POSIX
def test_a_worker_ignores_an_interrupt_while_it_imports(tmp_path):
    (tmp_path / "fastsumm").mkdir()
    (tmp_path / "fastsumm" / "__init__.py").write_text(
        "import signal, sys; signal.raise_signal(signal.SIGINT); sys.exit(7)"
    )
    assert (
        subprocess.run(
            [sys.executable, "-c", processes._START.format(processes._WORKER)], cwd=tmp_path
        ).returncode
        == 7
    )


@POSIX
@pytest.mark.parametrize("fate", ["took over 1 seconds", "killed its worker"])
def test_a_document_that_hangs_or_kills_its_worker_costs_one_record(tmp_path, monkeypatch, fate):
    os.mkfifo(tmp_path / "b.txt")  # reading it waits for a writer
    for name in "ac":
        (tmp_path / f"{name}.txt").write_text(TEXT)
    started, start = [], workers._Worker._start
    monkeypatch.setattr(workers._Worker, "_start", lambda w: (start(w), started.append(w.process)))

    def kill_each_reader():
        for _ in range(2):
            with open(tmp_path / "b.txt", "wb"):
                started[-1].kill()
                time.sleep(0.2)

    if "killed" in fate:
        threading.Thread(target=kill_each_reader, daemon=True).start()
    inputs = sorted(tmp_path.iterdir())
    summarize_corpus(inputs, out := io.StringIO(), timeout=1 if "took" in fate else 60)
    a, b, c = map(json.loads, out.getvalue().splitlines())
    assert a["summary"] == c["summary"] != "" and fate in b["error"]
    assert all(process._process.poll() is not None for process in started)


def test_cluster_on_the_cpu(tmp_path, tiny):
    a, options = (
        corpus(tmp_path / "a.jsonl", 20),
        {"method": "cluster", "model": tiny, "device": "cpu", "sentences": 2},
    )
    summarize_corpus(a, tmp_path / "out", workers=2, **options)
    assert records_in(tmp_path / "out") == expected(a, **options)


def test_on_a_gpu_the_workers_feed_one_encoder(tmp_path, tiny, one_gpu, monkeypatch):  # noqa: F811
    calls, real = [], OnnxEncoder.start
    monkeypatch.setattr(
        OnnxEncoder, "start", lambda e, s: (calls.append((id(e), len(s))), real(e, s))[1]
    )
    a, options = corpus(tmp_path / "a.jsonl", 256), {"method": "cluster", "model": tiny, "ratio": 1}
    summarize_corpus(a, tmp_path / "out", workers=2, **options)
    full = [encoder for encoder, size in calls if size == 128 * 7]
    assert len(full) == 2 and len(set(full)) == 1
    found = records_in(tmp_path / "out")
    assert [r["summary"] for r in found] == [r["summary"] for r in expected(a, **options)]
    assert "device=cuda" in found[0]["signature"]


@POSIX
def test_a_dask_cluster_that_loses_a_worker_equals_the_local_run(large, tmp_path):
    from distributed import LocalCluster

    path, records = large
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": True}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        victim = cluster.workers[0].pid
        flags = ["-o", tmp_path, "--scheduler", cluster.scheduler_address]
        process = subprocess.Popen(command(path, PAPER, *flags))
        wait_for_parts(tmp_path, 3, process)
        assert len(records_in(tmp_path)) < len(records)
        os.kill(victim, signal.SIGKILL)
        assert process.wait(120) == 0
    assert records_in(tmp_path) == [*records, fastsumm.summarize(fastsumm.read(PAPER)).to_dict()]


def test_an_address_without_a_port_is_wrong_usage(cli, tmp_path):
    status, _, (line,) = cli("batch", PAPER, "-o", tmp_path, "--scheduler", "head")
    assert status == 2 and "tcp://host:8786" in line


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        (["absent", "-o", "out"], 1),
        (["--workers=0"], 2),
        (["--format=parquet"], 2),
        (["--timeout=0"], 2),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(cli, tmp_path, monkeypatch, flags, status):
    monkeypatch.chdir(tmp_path)
    found, out, lines = cli("batch", PAPER, *flags)
    assert (found, out, len(lines), list(Path().iterdir())) == (status, "", 1, [])


@pytest.mark.parametrize("module", ["__main__", __name__])
@THREADS
def test_an_option_that_workers_cannot_import_is_refused(monkeypatch, module):
    def encode(sentences):
        return [[1.0]] * len(sentences)

    encode.__module__, encode.__qualname__ = module, "encode"
    monkeypatch.setattr(sys.modules["__main__"], "encode", encode, raising=False)
    with pytest.raises(FastsummError, match="workers must import the encoder"):
        summarize_corpus(PAPER, io.StringIO(), method="cluster", encoder=encode)
    assert summarize_corpus(PAPER, io.StringIO(), query="What is __main__?").errors == 0
