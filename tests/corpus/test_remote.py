import zipfile

import fsspec
import pytest

import fastsumm
from fastsumm.corpus import remote
from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.entries import entries
from fastsumm.corpus.listing import files
from tests.servers import serving

TEXTS = {"a.txt": b"Oats grew.", "in/b.txt": b"Rye grew.", "in/deep/c.txt": b"Peas grew."}
LINES = b"".join(b'{"id": "%d", "text": "%s"}\n' % (n, b"Oats grew. " * 3000) for n in range(250))


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(remote, "PAUSES", (0, 0, 0))
    with serving({f"/papers/{name}": data for name, data in TEXTS.items()}) as server:
        # With these the S3 client looks for nothing else, and waits for no retries of its own.
        monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        s3 = {"anon": True, "endpoint_url": server.url, "skip_instance_cache": True}
        s3["config_kwargs"] = {"retries": {"total_max_attempts": 1}}
        monkeypatch.setitem(fsspec.config.conf, "s3", s3)
        monkeypatch.setattr("s3fs.S3FileSystem.retries", 1)
        yield server


@pytest.fixture(params=["http", "s3"])
def root(request, server):
    return f"{server.url}/papers" if request.param == "http" else "s3://papers"


def texts(url):
    return [e.document.text if e.document else e.error for e in entries([url], ReadOptions())]


@pytest.mark.parametrize("fault", [503, 429, "drop", "cut"])
def test_a_lasting_outage_stops_the_reading_and_makes_no_record(server, root, fault):
    server.fault = lambda verb, path: fault
    with pytest.raises(ConnectionError, match="run the same command later"):
        texts(f"{root}/a.txt")


@pytest.mark.parametrize("fault", [503, "drop", "cut"])
def test_a_passing_outage_loses_and_doubles_nothing(server, root, fault):
    server.files["/papers/all.jsonl"] = LINES
    faults = [fault, None, fault]
    server.fault = lambda verb, path: faults.pop() if verb == "GET" and faults else None
    found = entries([f"{root}/all.jsonl"], ReadOptions())
    assert [e.id for e in found] == list(map(str, range(250)))
    assert len(faults) < 3


def test_a_missing_file_is_no_outage(server, root):
    with pytest.raises(fastsumm.FastsummError, match="no such file"):
        texts(f"{root}/absent.txt")


def test_patterns_and_folders_find_each_file_once_and_no_folder_marker(server):
    server.files |= {"/papers/in/": b"", "/papers/in_$folder$": b"", "/papers/in/.hidden": b"x"}
    for pattern, count in {"": 3, "/": 3, "/in": 2, "/*.txt": 1, "/**": 3, "/**/*.txt": 3}.items():
        assert len(texts(f"s3://papers{pattern}")) == count, pattern
    assert texts(f"{server.url}/papers/*.txt") == ["Oats grew."]


def test_paths_inside_a_zip(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        for name, data in TEXTS.items():
            archive.writestr(name, data)
    assert texts(f"zip://in::{path}") == ["Rye grew.", "Peas grew."]
    assert texts(f"zip://*.txt::{path}") == texts(f"zip://a.txt::{path}") == ["Oats grew."]
    assert len(list(files([f"zip://**::{path}"]))) == len(texts(f"zip://::{path}")) == 3
