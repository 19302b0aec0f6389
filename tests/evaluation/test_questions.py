import json

import numpy as np
import pytest

from fastsumm import Document
from fastsumm.evaluation.bm25 import Bm25
from fastsumm.evaluation.evidence import evidence_recall
from fastsumm.options import Options
from fastsumm.pipeline import Pipeline
from tests.naive import ranker as naive
from tests.samples import SENTENCES, TEXT, write_records

QUESTIONS = [
    {"query": "What do crayfish do?", "evidence": [SENTENCES[2]]},
    {"query": "acid rain", "evidence": SENTENCES[5]},
    {"query": "Who paid?", "evidence": []},
]


@pytest.fixture
def corpus(tmp_path):
    return write_records(tmp_path / "q.jsonl", [{"id": "a", "text": TEXT, "questions": QUESTIONS}])


def test_evidence_recall():
    evidence = ["Owls hunt small voles at night", "Bats hunt moths at dusk"]
    assert evidence_recall("An owl hunts small voles.", evidence) == 1 / 5
    assert evidence_recall(" ".join(evidence), evidence) == 1
    assert evidence_recall("It was 5 mg.", ["5 mg"]) == 1
    assert evidence_recall("Anything.", ["..."]) is None


def test_the_baseline_is_bm25():
    query, baseline = "the shells of snails", Pipeline(Options(), method=("bm25", Bm25()))
    scores = np.array([s.score for s in baseline.summarize(Document(TEXT), query=query).sentences])
    expected, _ = naive.level([[s] for s in SENTENCES], naive.channels(query, SENTENCES, ""))
    np.testing.assert_allclose(scores / scores.max(), expected[:, 1], atol=1e-6)


def test_recall_is_reported_beside_bm25(cli, corpus):
    status, out, _ = cli("evaluate", corpus, "--sentences=1", "--format=json")
    queries = json.loads(out)["queries"]
    assert (status, queries["questions"], queries["without_evidence"]) == (0, 3, 1)
    recalls = {s["name"]: s["evidence_recall"] for s in queries["systems"]}
    assert list(recalls) == ["bm25", "lead", "random", "occams"]
    assert recalls["occams"] == recalls["bm25"] == {"mean": 1, "low": 1, "high": 1}
    assert recalls["lead"]["mean"] == 0
    text = cli("evaluate", corpus, "--sentences=1")[1]
    assert "100.00 [100.00, 100.00]" in text and "lead (no query)" in text


@pytest.mark.parametrize(
    ("flags", "lengths"),
    [([], [200, 200]), (["--words=250"], [250, 250]), (["--sweep=words=20,30"], [20, 20, 30, 30])],
)
def test_each_length_has_its_baseline(cli, corpus, flags, lengths):
    out = cli("evaluate", corpus, "--method=learned", *flags, "--format=json")[1]
    systems = json.loads(out)["queries"]["systems"]
    assert all(f" words={n}" in s["signature"] for s, n in zip(systems, lengths, strict=True))
    assert all(s["name"].startswith("bm25") for s in systems[::2])


def test_a_bad_question_is_named_and_other_data_under_the_key_is_left_alone(cli, tmp_path):
    records = [
        {"id": "bad", "text": TEXT, "questions": [*QUESTIONS, {"evidence": ["x"]}]},
        {"id": "other", "text": TEXT, "questions": ["Why?"]},
    ]
    status, out, _ = cli("evaluate", write_records(tmp_path / "q.jsonl", records), "--format=json")
    report = json.loads(out)
    assert (status, report["documents"]) == (1, 1) and "queries" not in report
    assert "bad: question 4 has no text under 'query'" in report["failed"][0]["error"]
