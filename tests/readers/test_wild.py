"""Other people's files, checked by the phrases that a right reading keeps and drops."""

import json

import pytest

import fastsumm
from tests.samples import ROOT
from tools import wild


@pytest.fixture(scope="module")
def verdicts(data):
    return list(wild.verdicts(data("wild")))


def test_nearly_all_are_read_right_and_none_is_misread_in_silence(verdicts):
    assert [entry["file"] for entry, verdict, *_ in verdicts if verdict == "wrong"] == []
    assert sum(verdict == "right" for _, verdict, *_ in verdicts) >= 0.95 * len(verdicts) > 0


def test_good_files_seldom_get_a_warning(verdicts):
    warned = [bool(warnings) for _, verdict, _, warnings in verdicts if verdict == "right"]
    assert sum(warned) < 0.02 * len(warned)


def test_the_small_cases():
    if not (index := ROOT.parent / "shared" / "cases.jsonl").exists():
        pytest.skip("the cases are not here")
    cases = [case for case in map(json.loads, index.read_bytes().splitlines()) if "file" in case]
    for case in cases:
        document = fastsumm.read(index.parent / case["file"])
        assert wild.faults(document, case["keeps"], case["drops"]) == [], case["kind"]
    assert cases


def test_each_text_file_reads_the_same_however_it_is_saved(verdicts, data):
    paths = [data("wild") / entry["file"] for entry, *_ in verdicts]
    texts = {p.parent.name: p for p in paths if p.suffix not in (".pdf", ".docx", ".gz")}
    for path in texts.values():
        text, expected = path.read_text("utf-8"), fastsumm.read(path)
        windows = text.replace("\n", "\r\n")
        for saved in (windows.encode(), text.encode("utf-8-sig"), windows.encode("utf-16")):
            found = fastsumm.read(saved)
            assert (found.title, found.text) == (expected.title, expected.text), path.name
    assert len(texts) >= 8
