import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from scipy.spatial.distance import jensenshannon

import fastsumm
from fastsumm import rouge
from fastsumm.evaluation.divergence import jensen_shannon
from tests.naive import rouge as naive

SHARED = ["rouge1", "rouge2", "rouge3", "rouge4", "rougeL", "rougeLsum"]
PIECES = [
    "cell ",
    "cells ",
    "was ",
    "Wa ",
    "growing ",
    "grow, ",
    "p53-",
    "\n",
    "İx ",
    "né ",
    "😀",
    "_",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def assert_equals_rouge_score(summary, references, stem=True):
    expected = RougeScorer(SHARED, use_stemmer=stem).score_multi(references, summary)
    found = rouge(summary, references, stem=stem)
    np.testing.assert_allclose([found[m] for m in SHARED], [expected[m] for m in SHARED], atol=1e-9)


@pytest.mark.filterwarnings("ignore:ROUGE's tokens")
@given(TEXTS, st.lists(TEXTS, min_size=1, max_size=3), st.booleans())
def test_rouge_equals_rouge_score(summary, references, stem):
    assert_equals_rouge_score(summary, references, stem)


def test_rouge_equals_rouge_score_on_real_summaries(dev):
    for document in dev[::8]:
        assert_equals_rouge_score(fastsumm.summarize(document).text, [document.abstract])


@given(st.lists(st.lists(st.sampled_from("abcd"), max_size=14), min_size=2, max_size=4))
def test_pooled_counts_and_skip_bigrams_equal_the_twins(texts):
    found = rouge(" ".join(texts[0]), [" ".join(t) for t in texts[1:]], combine="pooled")
    for name, units in (("rougeSU4", naive.skip_units), ("rouge3", lambda t: naive.ngrams(t, 3))):
        assert found[name][:2] == pytest.approx(
            naive.pooled(units(texts[0]), [*map(units, texts[1:])])
        )


def test_jackknifing_averages_over_leaving_out_each_reference():
    assert rouge("a b", ["a b", "a c", "d e"], jackknife=True)["rouge1"].f1 == pytest.approx(
        2.5 / 3
    )
    assert rouge("a b", "a c", jackknife=True)["rouge1"].f1 == 0.5


def test_a_word_limit_cuts_the_reference_too():
    assert rouge("a b\nc x", ["a b c y z"], words=3)["rouge2"] == (1, 1, 1)


def test_the_two_kinds_of_rouge_l_need_no_newlines():
    one, two = "Oats grew tall.", "Rye stayed short."
    for found in (
        rouge([one, two], [[two, one]]),
        rouge(f"{one} {two}", f"{two} {one}", split=True),
    ):
        assert (found["rougeL"].f1, found["rougeLsum"].f1) == (0.5, 1)


def test_erased_text_gets_a_warning_and_a_unicode_option():
    with pytest.warns(UserWarning, match="unicode=True"):
        assert rouge("苔藓保持水分。", "苔藓保持水分。")["rouge1"].f1 == 0
    assert rouge("苔藓保持水分。", "苔藓保持水分。", unicode=True)["rouge2"].f1 == 1


@pytest.mark.parametrize(
    "bad",
    [
        {"references": []},
        {"references": [3]},
        {"metrics": ["bleu"]},
        {"combine": "x"},
        {"words": 0},
    ],
)
def test_bad_arguments_are_refused(bad):
    with pytest.raises(fastsumm.FastsummError):
        rouge("a", **{"references": ["a"], **bad})


def test_jensen_shannon_equals_scipys():
    expected = jensenshannon([2, 1, 0], [1, 1, 3], base=2) ** 2
    assert jensen_shannon("cells cell grew", "cell grew x x x") == pytest.approx(expected)
    assert jensen_shannon("", "cell") is None


def test_a_long_sentence_is_traced_in_pieces_to_the_same_result():
    chance = np.random.default_rng(0)
    summary, reference = (" ".join(map(str, chance.integers(0, 60, n))) for n in (700, 3100))
    summary += "\n" + summary[::-1][:900]
    expected = RougeScorer(["rougeLsum"]).score(reference, summary)["rougeLsum"]
    found = fastsumm.rouge(summary, reference, metrics=["rougeLsum"])["rougeLsum"]
    assert found == pytest.approx(tuple(expected))


def test_su4_leaves_out_the_last_word_alone_as_the_perl_script_does():
    assert fastsumm.rouge("oats grew", "rye grew", metrics=["rougeSU4"])["rougeSU4"].f1 == 0
    assert fastsumm.rouge("oats grew", "oats fell", metrics=["rougeSU4"])["rougeSU4"].f1 == 0.5
