import json
import os
import subprocess
import sys

import pytest

import fastsumm
from tests.samples import PAPER, SENTENCES, TEXT


def test_text_and_json_are_the_librarys(cli, paper):
    expected = fastsumm.summarize(paper, weights="nnmf", rank=4, words=60)
    flags = ["summarize", PAPER, "--weights", "nnmf", "--rank", 4, "--words", 60]
    assert cli(*flags) == (0, expected.text + "\n", [])
    record = json.loads(cli(*flags, "--format", "json")[1])
    assert record == expected.to_dict()
    assert list(record)[:6] == ["id", "summary", "sentences", "signature", "warnings", "title"]
    assert list(record["sentences"][0]) == ["index", "start", "end", "text", "section", "score"]


def test_citances_come_from_a_file(cli, tmp_path):
    (tmp_path / "paper").write_text(TEXT)
    (tmp_path / "cited").write_text(f"{SENTENCES[3]}\n\n" * 3)
    flags = ["--weights", "sections", "--sentences", 1, "--citances", tmp_path / "cited"]
    assert cli("summarize", tmp_path / "paper", *flags)[1] == SENTENCES[3] + "\n"


def test_standard_input_comes_back_unchanged_under_the_c_locale():
    text = "Wells held 3 µg of “Żubr” broth at 30 °C."
    env = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "fastsumm", "summarize", "-"]
    assert subprocess.check_output(command, input=text.encode(), env=env).decode().strip() == text


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["absent.xml"], 1, "absent.xml: No such file"),
        (["cut.xml"], 1, "cut.xml: the XML is damaged or cut off"),
        (["."], 1, "Is a directory"),
        ([PAPER, "--citances", "absent.txt"], 1, "absent.txt"),
        ([PAPER, "--method", "cluster", "--model", "."], 1, "no config.json"),
        ([PAPER, "--ratio", 3], 2, "ratio must be above 0 and at most 1"),
        ([PAPER, "--words", "many"], 2, "--words"),
        ([PAPER, "--method", "best"], 2, "occams"),
        ([PAPER, "--encoding", "klingon"], 2, "unknown encoding"),
    ],
)
def test_a_mistake_gets_one_line(cli, tmp_path, monkeypatch, arguments, status, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cut.xml").write_bytes(PAPER.read_bytes()[:2000])
    found, out, (line,) = cli("summarize", *arguments)
    assert (found, out) == (status, "") and cause in line


def test_a_flag_of_another_method_is_pointed_out(cli):
    assert "--rank has no effect" in cli("summarize", PAPER, "--rank", 4)[2][0]


def test_a_background_is_built_from_what_can_be_read_and_is_used(cli, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": TEXT}) + "\n{broken\n")
    status, _, lines = cli("background", tmp_path / "a.jsonl", PAPER, "-o", tmp_path / "b")
    assert status == 1 and "a.jsonl:2" in lines[0] and "of 2 documents" in lines[1]
    flags = ["summarize", PAPER, "--weights", "tf", "--words", 60]
    assert cli(*flags, "--background", tmp_path / "b")[1] != cli(*flags)[1]


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_a_closed_stream_gets_one_line(cli, monkeypatch, stream):
    with monkeypatch.context() as patch:
        patch.setattr(f"sys.{stream}", None)
        status, _, err = cli("summarize", "-")
    assert status == 1 and len(err) == 1 and "is closed" in err[0]
