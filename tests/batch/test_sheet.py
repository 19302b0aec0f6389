import csv
import io

import pytest

from fastsumm import FastsummError, summarize_corpus
from fastsumm.render.sheet import inert
from tests.samples import PAPER, TEXT, write_records

pytestmark = pytest.mark.usefixtures("thread_workers")

KEEP = ["=k", "year", "change"]
RECORDS = [
    {"id": 1, "title": "Öl; 水", "text": TEXT, "doi": "10.1000/a#b", "year": 2020, "change": -1.5},
    {"id": "@2", "title": '=1+1,"\r\n', "text": None, "=k": ["a"], "change": "-1+1"},
    *({"id": n, "text": "- A dash."} for n in range(3, 131)),
]


def rows(data):
    assert data.startswith(b"\xef\xbb\xbfid,") and b"\r\r" not in data
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=None)))


@pytest.fixture
def path(tmp_path):
    return write_records(tmp_path / "a.jsonl", RECORDS)


def test_the_sheet_and_its_parts_which_resume(cli, path, tmp_path):
    status, out, _ = cli("batch", path, "--format=csv", *(f"--keep={key}" for key in KEEP))
    good, bad, dash, *_ = found = rows(out.encode())
    assert (status, len(found)) == (1, 130)
    assert " ".join(good) == "id title year doi summary warnings error '=k kept.year change"
    assert [*good.values()][:4] == ["1", "Öl; 水", "2020", "https://doi.org/10.1000/a%23b"]
    assert (good["change"], bad["change"], bad["'=k"]) == ("-1.5", "'-1+1", '["a"]')
    assert (bad["id"], bad["title"]) == ("'@2", "'=1+1,\"\n") and "null" in bad["error"]
    assert dash["warnings"] and not dash["summary"].startswith("-")

    def run():
        return summarize_corpus(path, tmp_path / "out", format="csv", keep=KEEP, workers=1)

    assert run().errors == 1
    first, last = sorted((tmp_path / "out").glob("part-*.csv"))
    last.write_bytes(last.read_bytes()[:-20])
    assert run().processed == 2 and rows(first.read_bytes()) + rows(last.read_bytes()) == found


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_stream_as_on_windows_gets_one_mark_and_one_end_a_line(path, encoding):
    stream = io.TextIOWrapper(data := io.BytesIO(), encoding, newline="\r\n")
    summarize_corpus(path, stream, format="csv", workers=1)
    assert [row["title"] for row in rows(data.getvalue())] == ["Öl; 水", "'=1+1,\"\n", *[""] * 128]


def test_a_stream_in_a_code_page_is_refused():
    with pytest.raises(FastsummError, match="not cp1252"):
        summarize_corpus(PAPER, io.TextIOWrapper(io.BytesIO(), "cp1252"), format="csv")


def test_what_counts_as_a_formula():
    for text in ["=A1", "+1", "-A1", "@x", "\tx", "\r=1", " =1", "\n=1", "＝1", "-1-1", "-1\n"]:
        assert inert(text) == f"'{text}"
    for text in ["", "a=b", "-3", "-0.25", "-1e-05"]:
        assert inert(text) == text
    assert inert("\0=1") == "'=1"
