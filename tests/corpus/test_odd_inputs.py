"""Links, pipes, and the less usual ways of writing Parquet and zstd."""

import io
import os
import struct
import tarfile

import pyarrow as pa
import pytest
import zstandard
from pyarrow import parquet

from fastsumm import limits
from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.entries import entries

LINE = b'{"id": "a", "text": "Oats grew."}\n'


def read(path, **reading):
    return list(entries([path], ReadOptions(**reading)))


@pytest.mark.parametrize("kind", [tarfile.SYMTYPE, tarfile.LNKTYPE])
def test_a_link_in_a_tar_has_a_record(tmp_path, kind):
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        file, link = tarfile.TarInfo("a.txt"), tarfile.TarInfo("b.txt")
        file.size, link.type, link.linkname = 10, kind, "a.txt"
        archive.addfile(file, io.BytesIO(b"Oats grew."))
        archive.addfile(link)
    file, link = read(tmp_path / "a.tar")
    assert file.document.text == "Oats grew."
    assert link.id.endswith("a.tar!b.txt")
    assert "a link to a.txt" in link.error


def test_a_pipe_in_a_folder_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (entry,) = read(tmp_path)
    assert "it is a pipe" in entry.error


def test_zstd_from_pzstd_and_with_a_long_window(tmp_path):
    skippable = struct.pack("<III", 0x184D2A50, 4, 0)
    frame = bytearray(zstandard.ZstdCompressor().compressobj().flush()[:4])
    frame += bytes([0, (31 - 10) << 3])  # no stated size; a window of 2**31
    frame += struct.pack("<I", len(LINE) << 3 | 1)[:3] + LINE  # one raw block
    for data in (skippable + zstandard.compress(LINE), frame):
        (tmp_path / "a.zst").write_bytes(data)
        assert [e.document.text for e in read(tmp_path / "a.zst")] == ["Oats grew."]


@pytest.fixture
def table(tmp_path):
    far = pa.array([2**30, 0], pa.date32())
    columns = {
        "Text": ["Oats grew.", "Rye grew. " * 200],
        "scan": [bytes(5000), b""],
        "seen": pa.array([1, None], pa.timestamp("ns")),
        "until": far,
        "ids": pa.StructArray.from_arrays([far, pa.array(["10.1000/a", None])], ["day", "doi"]),
    }
    parquet.write_table(pa.table(columns), tmp_path / "a.parquet")
    return tmp_path / "a.parquet"


def test_parquet_loads_the_columns_in_use_whatever_their_dates(table):
    first, _ = read(table)
    assert (list(first.record), first.document.metadata) == (["Text", "ids"], {"doi": "10.1000/a"})
    first, second = read(table, other_keys=("seen", "until"))
    assert str(first.record["seen"]) == "1970-01-01 00:00:00.000000001"
    assert (second.record["seen"], second.record["until"].year) == (None, 1970)


def test_the_size_limit_holds_for_each_row_of_parquet(table, monkeypatch):
    monkeypatch.setenv(limits.BYTES.variable, "1000")
    first, second = read(table)
    assert first.document.text == "Oats grew."
    assert limits.BYTES.variable in second.error
