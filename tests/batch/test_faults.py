"""Damaged folders, moved inputs, outages and second tries."""

import json
import os
import shutil
import subprocess
import time
import zipfile

import fsspec
import psutil
import pytest

import fastsumm
from fastsumm import FastsummError
from fastsumm.batch.folder import Folder
from fastsumm.batch.scratch import scratch_database
from tests.batch.faults import DAMAGES, lines, sentence, wrong_records
from tests.batch.interruptions import command, records_in
from tests.servers import serving
from tests.test_stored_formats import STORED

pytestmark = pytest.mark.usefixtures("thread_workers")


def run(inputs, out, **options):
    return fastsumm.summarize_corpus(inputs, out, method="lead", workers=1, **options)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    place = tmp_path_factory.mktemp("finished")
    (place / "in").mkdir()
    (place / "in/a.jsonl").write_text(lines(map(str, range(200))))
    for name in "bc":
        (place / f"in/{name}.txt").write_text(sentence(name))
    run(place / "in", place / "out")
    return place


@pytest.fixture
def copy(finished, tmp_path):
    """At another path, and with other times."""
    return shutil.copytree(finished, tmp_path / "copy", copy_function=shutil.copyfile)


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [*(("part-*", name) for name in DAMAGES), ("_done-*", "emptied"), ("_receipt-*", "cut short")],
)
def test_verify_names_the_damage_and_a_run_mends_it(cli, finished, copy, pattern, damage):
    path = min((copy / "out").glob(pattern))
    path.write_bytes(DAMAGES[damage](path.read_bytes()))
    status, _, said = cli("verify", copy / "out")
    assert status == 1 and path.name.replace("_receipt", "part") in said[0]
    assert run(copy / "in", copy / "out").processed == (0 if pattern == "_done-*" else 128)
    assert records_in(copy / "out") == records_in(finished / "out")
    assert cli("verify", copy / "out")[0] == 0


@pytest.mark.parametrize("fate", [os.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_list_of_inputs_is_noticed(cli, copy, fate):
    fate(next((copy / "out").glob("_inputs-*")))
    assert "_inputs" in cli("verify", copy / "out")[2][0]
    with pytest.raises(FastsummError, match="_inputs files is missing"):
        run(copy / "in", copy / "out")


def test_verify_names_a_missing_part_and_reads_the_first_format(cli, copy):
    (part := max((copy / "out").glob("part-*"))).unlink()
    assert f"{part.name}: missing" in cli("verify", copy / "out")[2][0]
    old = shutil.copytree(STORED / "v1-batch", copy / "old")
    assert [cli("verify", path)[0] for path in (old, copy / "in")] == [0, 1]
    next(old.glob("part-*")).write_bytes(b"")
    assert cli("verify", old)[0] == 1


def test_the_content_decides_whether_an_input_is_the_same(finished, copy):
    (copy / "in/b.txt").rename(copy / "in/renamed.txt")
    assert run(copy / "in", copy / "out").processed == 0
    (copy / "in/c.txt").write_text(sentence("d"))
    with pytest.raises(FastsummError, match=r"c\.txt: it has changed"):
        run(copy / "in", copy / "out")
    assert records_in(copy / "out") == records_in(finished / "out")


def test_without_digests_a_touched_input_is_made_again(copy):
    manifest = json.loads((path := copy / "out/_manifest.json").read_text())
    path.write_text(json.dumps(manifest | {"format": 1}))
    (copy / "in/c.txt").write_text(sentence("d"))
    assert run(copy / "in", copy / "out").records == 202
    assert records_in(copy / "out")[-1]["summary"] == sentence("d")


@pytest.mark.parametrize("form", ["jsonl", "csv", "parquet"])
def test_only_the_errors_are_made_again(tmp_path, monkeypatch, form):
    (inputs := tmp_path / "in").mkdir()
    long = json.dumps({"id": "long", "text": "Rye grew well here.\nIt was tall. " * 20})
    (inputs / "a.jsonl").write_text(f"{lines('ab')}{long}\n{lines('c')}")
    (inputs / "d.txt").write_text(sentence("d"))
    (inputs / "e.txt").write_bytes(b"%PDF-")
    options = {"format": form, "keep": ["id"]}
    with monkeypatch.context() as patch:
        patch.setenv("FASTSUMM_MAX_BYTES", "200")
        assert run(inputs, tmp_path / "out", **options).errors == 2
    (inputs / "e.txt").write_text(sentence("e"))
    report = run(inputs, tmp_path / "out", retry_errors=True, **options)
    assert (report.records, report.errors, report.processed) == (6, 0, 2)
    run(inputs, tmp_path / "new", **options)
    out, new = (sorted((tmp_path / name).glob("part-*")) for name in ("out", "new"))
    assert [part.read_bytes() for part in out] == [part.read_bytes() for part in new]


def test_a_pipe_in_a_folder_gets_an_error_record(tmp_path):
    for name in ("pipe", "pipe.jsonl"):
        os.mkfifo(tmp_path / name)
    report = run(tmp_path, tmp_path / "out")
    assert report.errors == 2 and "it is a pipe" in report.commonest_errors[0][1]


def test_a_waiting_worker_ends_with_its_parent(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    parent = subprocess.Popen(command(pipe, "--method=lead"))
    with pipe.open("wb"):  # returns once the worker is reading
        (worker,) = psutil.Process(parent.pid).children()
        parent.kill()
        parent.wait()
        deadline = time.monotonic() + 30
        while worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.zip"])
def test_a_url_is_fetched_once_and_its_copy_is_known_for_the_same(tmp_path, name):
    """A zip is read out of order, so its digest may take a second reading."""
    data = (sentence("a") if name == "a.txt" else lines(map(str, range(256)))).encode()
    (path := tmp_path / name).write_bytes(data)
    if name == "a.zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("b.jsonl", data)
            archive.writestr("c.png", bytes(200_000))
    verbs = []
    with serving({f"/{name}": path.read_bytes()}) as server:
        server.fault = lambda verb, path: verbs.append(verb)
        assert run(f"{server.url}/{name}", tmp_path / "out").errors == 0
    assert verbs.count("GET") == 1 or name == "a.zip"
    assert run(path, tmp_path / "out").processed == 0
    path.write_bytes(path.read_bytes().replace(b"Oats", b"Peas"))
    with pytest.raises(FastsummError, match="has changed"):
        run(path, tmp_path / "out")


def test_a_mistyped_bucket_is_not_made(monkeypatch):
    with serving({}) as server:
        monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        monkeypatch.setitem(fsspec.config.conf, "s3", {"anon": True, "endpoint_url": server.url})
        folder = Folder("s3://typo/out", "jsonl")
        with pytest.raises(FastsummError, match="no bucket 'typo'"), folder.held():
            pass
    assert server.written == []


def test_a_full_temporary_folder_is_named():
    with pytest.raises(FastsummError, match="set TMPDIR"), scratch_database() as database:
        database.execute("pragma max_page_count = 1")
        database.execute("create table files (path)")


def test_mixed_faults_end_with_one_right_record_for_each_input(tmp_path):
    assert wrong_records(tmp_path, records=2000, faults=12, seed=1) == 0
