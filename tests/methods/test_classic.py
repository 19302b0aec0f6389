"""The classic methods against their plain twins, and in the commands that take any method."""

import json

import numpy as np
import pytest

import fastsumm
from benchmarks.peers import SUMY
from tests.naive import classic
from tests.naive.words import stems
from tests.samples import PAPER, SENTENCES, TEXT

CLASSIC = [*SUMY, "pacsum"]
WORDS = sorted({*TEXT.lower().replace(".", "").split(), "12", "2010"})


@pytest.fixture(scope="module", params=["paper", *range(6)])
def sentences(request, paper):
    if request.param == "paper":
        return fastsumm.summarize(paper, method="lead", ratio=1).text.split("\n")
    random = np.random.default_rng(request.param)
    chances = 1 / random.permutation(np.arange(1, len(WORDS) + 1))
    drawn = (
        random.choice(WORDS, random.integers(1, 25), p=chances / chances.sum()) for _ in range(45)
    )
    return list({tuple(stems(text)): text for text in map(" ".join, drawn)}.values())


def summarize(sentences, method, **options):
    document = fastsumm.Document.from_sentences(sentences)
    return fastsumm.summarize(document, method=method, min_words=1, explain=True, **options)


@pytest.mark.parametrize("method", ["lexrank", "textrank", "lsa", "luhn", "pacsum"])
def test_scores_equal_the_twins_and_the_best_are_taken(sentences, method):
    summary = summarize(sentences, method, ratio=0.1)
    scores = [s.score for s in summary.all_sentences]
    expected = getattr(classic, method)(list(map(stems, sentences)))
    np.testing.assert_allclose(scores, expected, rtol=1e-3, atol=1e-6)
    best = sorted(range(len(scores)), key=lambda at: -scores[at])[: len(summary.sentences)]
    assert [s.index for s in summary.sentences] == sorted(best)


@pytest.mark.parametrize("method", ["sumbasic", "kl"])
def test_greedy_choices_equal_the_twins(sentences, method):
    costs = [len(sentence.split()) for sentence in sentences]
    expected = getattr(classic, method)(list(map(stems, sentences)), costs, 100)
    assert [s.index for s in summarize(sentences, method, words=100).sentences] == expected


def test_pacsum_takes_an_encoders_vectors_only_when_one_is_named():
    vectors = np.random.default_rng(0).normal(size=(len(SENTENCES), 5))
    summary = summarize(SENTENCES, "pacsum", encoder=lambda _: vectors)
    expected = classic.directed_centrality(vectors @ vectors.T)
    np.testing.assert_allclose([s.score for s in summary.all_sentences], expected, rtol=1e-4)
    assert "encoder=" in summary.signature
    assert "model=" not in summarize(SENTENCES, "pacsum").signature


@pytest.mark.parametrize("method", CLASSIC)
def test_ties_go_to_the_earlier_sentence(method):
    twins = ["Moss holds cold water.", "Water holds cold moss.", "Cold moss holds water."]
    assert summarize(twins, method, words=4).text == twins[0]


@pytest.mark.parametrize("method", ["lexrank", "textrank", "pacsum"])
def test_a_graph_of_too_many_sentences_is_refused(method, monkeypatch):
    monkeypatch.setenv("FASTSUMM_MAX_CLUSTER_SENTENCES", "5")
    with pytest.raises(fastsumm.FastsummError, match="FASTSUMM_MAX_CLUSTER_SENTENCES"):
        fastsumm.summarize(TEXT, method=method)


def test_each_works_in_evaluate(cli):
    status, out, _ = cli("evaluate", PAPER, *(f"--method={m}" for m in CLASSIC), "--format=json")
    found = {s["name"]: s["signature"].split()[1] for s in json.loads(out)["systems"]}
    assert status == 0 and found == {name: f"method={name}" for name in CLASSIC}


def test_one_works_in_batch(cli, paper):
    status, out, _ = cli("batch", PAPER, "--method=lexrank", "--words=60", "--workers=1")
    expected = fastsumm.summarize(paper, method="lexrank", words=60)
    assert status == 0 and json.loads(out)["summary"] == expected.text


def test_on_real_papers_none_is_far_below_sumys_recorded_score(dev):
    recorded = {"lexrank": 16.7, "textrank": 14.5, "lsa": 11.4, "sumbasic": 11.5, "luhn": 13.9}
    for method, theirs in recorded.items():
        summarizer = fastsumm.Summarizer(method)
        scores = [
            fastsumm.rouge(summarizer.summarize(d), d.abstract, metrics=["rouge2"]) for d in dev
        ]
        assert 100 * np.mean([s["rouge2"].f1 for s in scores]) >= theirs - 0.5, method
