import bz2
import csv
import gzip
import io
import json
import lzma
import sys
import tarfile
import zipfile

import fsspec
import pyarrow
import pytest
import zstandard
from pyarrow import parquet

from fastsumm import FastsummError
from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.entries import entries
from fastsumm.corpus.listing import files
from tests.samples import PAPER

TEXTS = ['"Café" owners, it seems; agree.', "Two lines\nof text.", "Plain."]
RECORDS = [{"id": f"r{n}", "text": text} for n, text in enumerate(TEXTS)]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
PACKERS = [gzip.compress, lzma.compress, bz2.compress, zstandard.compress]


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(name, data, **reading):
        (tmp_path / name).write_bytes(data)
        found = entries([name], ReadOptions(**reading))
        return [(e.id, e.document.text if e.document else f"! {e.error}") for e in found]

    return run


def table(delimiter=",", header=("id", "text"), above=""):
    out = io.StringIO(newline="")
    rows = [header, *(r.values() for r in RECORDS), [], ["", ""]]
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return above + out.getvalue()


def tar(members):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return out.getvalue()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def columnar():
    out = io.BytesIO()
    parquet.write_table(pyarrow.Table.from_pylist(RECORDS), out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        *(
            ("a.jsonl", LINES.encode(e))
            for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")
        ),
        *(("a.jsonl", LINES.replace("\n", end).encode()) for end in ("\r\n", "\r", "\n\n")),
        *(("unnamed", pack(LINES.encode())) for pack in PACKERS),
        (
            "two-frames",
            zstandard.compress(LINES.encode()[:20]) + zstandard.compress(LINES.encode()[20:]),
        ),
        *(("a.csv", table().encode(e)) for e in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("a.csv", table(";", (" ID", "Text "), "sep=;\r\nMy papers;\r\n\r\n").encode()),
        ("a.tsv.gz", gzip.compress(table("\t").encode())),
        ("a.parquet", columnar()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_same_records_in_every_dress(load, name, data):
    assert load(name, data) == [tuple(record.values()) for record in RECORDS]


def test_a_tsv_that_was_never_quoted(load):
    assert load("a.tsv", f"text\tid\n{TEXTS[0]}\t1\n".encode()) == [("1", TEXTS[0])]


def test_keys_are_chosen_and_a_missing_id_is_the_place(load):
    data = b'{"doi": 7, "prose": "One."}\n\n{"doi": null, "prose": "Two."}\n'
    assert load("a.jsonl", data, text_key="prose", id_key="doi") == [
        ("7", "One."),
        ("a.jsonl:3", "Two."),
    ]
    assert "'doi', 'prose'; name one with --text-key" in load("a.jsonl", data)[0][1]
    assert "no column 'text'" in load("a.csv", b"doi,prose\n1,One.\n")[0][1]


def test_one_bad_record_costs_one_error(load):
    bad = b'{"id": "a", "text": null}\n{"text": \n[1]\n{"text": 5}\n{"text": "", "citances": [1]}\n'
    found = load("a.jsonl", bad + LINES.encode())
    for (_, text), cause in zip(
        found, ("null", "not valid JSON", "a JSON list", "int", "citances"), strict=False
    ):
        assert text.startswith("! a.jsonl:") and cause in text
    assert [text for _, text in found[5:]] == TEXTS
    found = load("a.csv", b'id,text\n1,a,b\n2,Fine.\n3,"open\n4,lost\n')
    assert "3 cells" in found[0][1] and found[1] == ("2", "Fine.") and "lines 4 to 5" in found[2][1]


@pytest.mark.parametrize("pack", [lambda m: gzip.compress(tar(m)), zipped])
def test_archives(load, paper, pack):
    members = {"PMC1/a.nxml": PAPER.read_bytes(), "PMC1/a.jpg": b"\xff\xd8\0", "PMC1/._a": b"\0"}
    found = load("x", pack(members | {"b.xml": b"<article>", "c.jsonl": b'{"text": "One."}'}))
    assert [name for name, _ in found] == ["x!PMC1/a.nxml", "x!b.xml", "x!c.jsonl:1"]
    assert found[0][1] == paper.text and "cut off" in found[1][1]


@pytest.mark.parametrize("pack", PACKERS)
def test_a_cut_off_stream_ends_with_an_error(load, pack):
    found = load("a.jsonl", pack(LINES.encode() * 5000)[:-12])
    assert "cut off" in found[-1][1] and {text for _, text in found[:-1]} <= set(TEXTS)


def test_a_tar_cut_between_members_is_not_taken_for_whole(load):
    found = load("a.tar", tar({"a.txt": b"One.", "b.txt": b"Two."})[:1024])
    assert found[0] == ("a.tar!a.txt", "One.") and "cut off" in found[1][1]


def test_the_size_limit_holds_after_decompression(load, monkeypatch):
    monkeypatch.setenv("FASTSUMM_MAX_BYTES", "1000")
    long = json.dumps({"text": "a " * 900}).encode()
    for name, data in (("a.gz", gzip.compress(b"a " * 900)), ("a.zip", zipped({"a": b"a " * 900}))):
        assert "FASTSUMM_MAX_BYTES" in load(name, data)[0][1]
    found = load("a.jsonl", long + b"\n" + LINES.encode())
    assert "FASTSUMM_MAX_BYTES" in found[0][1] and found[1] == ("r0", TEXTS[0])


@pytest.mark.parametrize(
    ("module", "extra", "data"),
    [("zstandard", "zstd", zstandard.compress(b"a")), ("pyarrow.parquet", "parquet", b"PAR1")],
)
def test_a_missing_extra_is_named(load, monkeypatch, module, extra, data):
    monkeypatch.setitem(sys.modules, module, None)
    assert f".[{extra}]" in load("a", data)[0][1]


def test_folders_and_globs_are_listed_in_order_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("d/b.txt", "d/a/c.txt", "d/.hidden", "d/a[1].txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert list(files(["d"])) == list(files(["d/**"])) == ["d/a/c.txt", "d/a[1].txt", "d/b.txt"]
    assert list(files(["d/a[1].txt", "d/b*"])) == ["d/a[1].txt", "d/b.txt"]
    with pytest.raises(FastsummError, match="no such file"):
        list(files(["d/*.xml"]))


def test_urls_go_through_fsspec(tmp_path):
    fsspec.filesystem("memory").pipe_file(f"/{tmp_path.name}/a.jsonl", LINES.encode())
    for name in ("", "/*.jsonl", "/a.jsonl"):
        found = entries([f"memory://{tmp_path.name}{name}"], ReadOptions())
        assert [entry.document.text for entry in found] == TEXTS


def test_rows_that_a_stray_quote_joins_get_a_warning(tmp_path):
    (path := tmp_path / "t.tsv").write_text('id\ttext\na\t"Oats grew.\nb\tRye was 5"\nc\tPlain.\n')
    joined, plain = (entry.document._warnings for entry in entries([path], ReadOptions()))
    assert "stray quote" in joined[0] and not plain
