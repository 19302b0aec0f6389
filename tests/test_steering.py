"""Explanations, queries, merged papers, and what users bring."""

import copy
import dataclasses
import json
import pickle

import numpy as np
import pytest

import fastsumm
from fastsumm import Document, FastsummError, Summarizer, pipeline
from tests.samples import PAPER, SENTENCES, TEXT


def topics(sentences):
    """An encoder that knows two topics."""
    return [[("shell" in s.lower()) + 0.01 * len(s), "pond" in s.lower()] for s in sentences]


@pytest.fixture(scope="module", params=["learned", "tf", "cluster"])
def summarizer(request, tiny):
    if request.param == "cluster":
        return Summarizer("cluster", model=tiny)
    return Summarizer(weights=request.param)


def test_explaining_scores_every_sentence_and_changes_no_choice(summarizer):
    text = f"{TEXT} Too short. {SENTENCES[0]}"
    plain, summary = (summarizer.summarize(text, sentences=2, explain=e) for e in (False, True))
    every = summary.all_sentences
    assert plain.all_sentences is None and plain.text == summary.text
    assert [(s.start, s.end) for s in every] == fastsumm.split_sentences(text)
    assert [s for s in every if s.reason.startswith("chosen")] == summary.sentences
    assert [s.score for s in plain.sentences] == [s.score for s in summary.sentences]
    assert "too short" in every[6].reason and every[6].score == min(s.score for s in every)
    assert (every[7].reason, every[7].score) == ("repeats sentence 0", every[0].score)
    assert len(json.loads(json.dumps(summary.to_dict()))["all_sentences"]) == 8


def test_a_reason_names_the_terms_or_the_cluster():
    weights = {"thicker and rounder": 4, "Crayfish": 3, "ponds": 1}
    (sentence,) = fastsumm.summarize(TEXT, weights=weights, sentences=1, explain=True).sentences
    assert sentence.reason == 'chosen: covers "crayfish", "thicker and", "and rounder", "Ponds"'
    summary = fastsumm.summarize(TEXT, method="cluster", encoder=topics, clusters=2, explain=True)
    assert summary.sentences[4].reason == "chosen: cluster 2 of 2, which has 2 sentence(s)"


@pytest.mark.parametrize(
    ("query", "number"), [("What do crayfish do?", 2), ("temperatures", 3), ("acid rain", 5)]
)
def test_a_query_decides_the_summary(summarizer, query, number):
    summary = summarizer.summarize(TEXT, sentences=1, query=query)
    assert summary.text == SENTENCES[number] and query in summary.signature


def test_a_query_keeps_the_length_and_says_when_it_finds_nothing(summarizer):
    for n in range(1, 7):
        summary = summarizer.summarize(TEXT, sentences=n, query="zebras", explain=True)
        assert len(summary.sentences) == n and "query" in summary.warnings[0]
    assert 0 < len(summarizer.summarize(TEXT, words=30, query="shells").text.split()) <= 30


def test_merged_papers_give_no_repeats_and_name_their_sources(summarizer, paper):
    ready = Document.from_sentences(
        ["Owls hunt voles. They do so at night in open fields"], title="Owls"
    )
    headed = f"Results\n\n{TEXT}\n\nReferences\n\nA long study of the pond snails of Europe."
    merged = Document.merge([paper, ready, headed, Document(TEXT, id="again")])
    summary = summarizer.summarize(merged, ratio=1)
    assert all(merged.text[s.start : s.end] == s.text for s in summary.sentences)
    by_source = {
        name: [s.text for s in summary.sentences if s.source == name]
        for name in ("Owls", "document 3", "again")
    }
    assert by_source == {"Owls": [ready.text], "document 3": SENTENCES, "again": []}
    assert summary.to_dict()["sentences"][0]["source"] == paper.id


def test_merge_and_explain_on_the_command_line(cli, tmp_path):
    (other := tmp_path / "snails.txt").write_text(TEXT)
    assert cli("summarize", PAPER, other)[0] == 2
    lines = cli("summarize", PAPER, other, "--merge", "--explain")[1].splitlines()
    assert {line.rpartition(" [")[2] for line in lines[::2]} == {f"{PAPER}]", f"{other}]"}
    assert all("chosen: covers" in line for line in lines[1::2])


def test_given_weights_and_encoders_pickle_and_are_in_the_signature():
    given = [
        {"weights": {"acid": 1}},
        {"weights": {"acid": 2}},
        {"method": "cluster", "encoder": topics},
    ]
    made = [pickle.loads(pickle.dumps(Summarizer(**o))).summarize(TEXT, sentences=1) for o in given]
    assert made[0].text == SENTENCES[5] and made[0].signature != made[1].signature
    assert "test_steering.topics" in made[2].signature


@pytest.mark.parametrize(
    "options",
    [
        {"weights": {"acid": -1}},
        {"weights": {"...": 1}},
        {"query": " "},
        {"query": "acid", "method": "lead"},
        {"encoder": topics},
        {"method": "cluster", "encoder": lambda s: [[1.0]]},
        {"method": "cluster", "encoder": lambda s: np.full((len(s), 2), np.nan)},
    ],
)
def test_what_cannot_be_used_is_refused(options):
    with pytest.raises(FastsummError, match=r"weights|query|encoder"):
        fastsumm.summarize(TEXT, **options)


@pytest.mark.parametrize("method", ["occams", "lexrank", "kl"])
@pytest.mark.parametrize(
    "length", [{"sentences": 5}, {"sentences": 7}, {"words": 75}, {"words": 120}]
)
def test_every_merged_paper_gets_a_sentence_when_the_budget_allows(paper, method, length):
    notes = [
        f"A short note number {n} tells of {animal} at dusk."
        for n, animal in enumerate(["owls", "bats", "moths"])
    ]
    summary = fastsumm.summarize(Document.merge([paper, TEXT, *notes]), method=method, **length)
    assert len({s.source for s in summary.sentences}) == 5
    assert len(summary.text.split()) <= length.get("words", 999)
    assert len(summary.sentences) == length.get("sentences", len(summary.sentences))


def test_with_too_little_room_as_many_papers_as_fit_get_one(paper):
    merged = Document.merge([paper, TEXT, "A short note tells of owls at dusk."])
    summary = fastsumm.summarize(merged, sentences=2, explain=True)
    assert len({s.source for s in summary.sentences}) == 2
    assert len({s.source for s in fastsumm.summarize(merged, words=20).sentences}) == 2


def test_ten_real_papers_each_get_a_sentence(dev):
    for start in range(0, 50, 10):
        summary = fastsumm.summarize(Document.merge(dev[start : start + 10]))
        assert len({s.source for s in summary.sentences}) == 10


def test_queries_on_one_paper_share_its_analysis_and_nothing_else(summarizer, paper, monkeypatch):
    queries, calls, real = ["zebras", "soil temperature", "rain"], [], pipeline.tokenize
    papers = [dataclasses.replace(paper, id=query) for query in queries]
    expected = [copy.copy(summarizer).summarize(p, query=p.id) for p in papers]
    monkeypatch.setattr(pipeline, "tokenize", lambda *a: (calls.append(1), real(*a))[1])
    fresh = copy.copy(summarizer)
    assert [fresh.summarize(p, query=p.id) for p in papers] == expected and len(calls) == 1
    found = list(fresh.summarize_many([papers[2], TEXT], query="rain"))
    assert found == [expected[2], summarizer.summarize(TEXT, query="rain")]
