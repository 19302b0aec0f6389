import itertools
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import fastsumm
from fastsumm.methods.budget import Budget
from fastsumm.methods.cluster import Cluster
from fastsumm.methods.coverage.nnmf import Nnmf
from fastsumm.methods.coverage.sections import EQUAL, section_weights
from fastsumm.methods.coverage.tf import tf_weights
from fastsumm.text.background import build_background, load_background
from fastsumm.text.tokenized import TextOptions, tokenize
from tests.naive import clustering
from tests.naive.words import stems
from tests.samples import SENTENCES, TEXT

PARTS = {"Results": ["Zib qux zib qux vop.", "Vop zib."], "Methods": ["Zib qux wug."]}
DOCUMENT = fastsumm.Document.from_sections(PARTS, title="Zib qux", citances=["Qux wug."])
TOKENIZED = tokenize(DOCUMENT, TextOptions())
ROWS = [list(itertools.pairwise(stems(s))) for s in [*itertools.chain(*PARTS.values()), "Qux wug"]]
COUNTS = Counter(itertools.chain(*ROWS))


def distribution(rows):
    counts = Counter(itertools.chain(*rows))
    return np.array([counts[term] for term in COUNTS]) / counts.total()


def test_tf_counts_body_and_citances_but_not_the_title():
    assert tf_weights(TOKENIZED, load_background()).tolist() == list(COUNTS.values())


def test_sections_mix_the_parts_that_exist_equally():
    weights = section_weights(TOKENIZED, tf_weights(TOKENIZED, load_background()), EQUAL)
    expected = (distribution(ROWS[:2]) + distribution(ROWS[2:3]) + distribution(ROWS[3:])) / 3
    np.testing.assert_allclose(weights / weights.sum(), expected)


def test_nnmf_at_full_rank_gives_the_row_sums_of_the_scaled_matrix():
    weights = Nnmf(restarts=5).weights(TOKENIZED, tf_weights(TOKENIZED, load_background()))
    np.testing.assert_allclose(weights, sum(distribution([row]) for row in ROWS), atol=0.02)


@pytest.mark.parametrize("weights", ["sections", "learned"])
def test_citances_steer_the_summary_and_are_never_in_it(weights):
    cited = ["They found that water temperature had no clear effect on growth in any pond."] * 3
    assert fastsumm.summarize(TEXT, weights=weights, sentences=1).text != SENTENCES[3]
    assert (
        fastsumm.summarize(TEXT, weights=weights, sentences=1, citances=cited).text == SENTENCES[3]
    )


@pytest.mark.parametrize("weights", ["tf", "nnmf", "sections"])
def test_the_g_filter_relaxes_when_no_term_survives(tmp_path, weights):
    build_background([TEXT], tmp_path / "same", 1)
    summary = fastsumm.summarize(TEXT, weights=weights, background=tmp_path / "same", words=30)
    assert summary.text and "G test" in summary.warnings[0]


@pytest.mark.parametrize("weights", ["tf", "nnmf", "sections"])
def test_without_any_weight_the_first_sentences_are_taken(weights):
    summary = fastsumm.summarize("Yes! Maybe! Never!", weights=weights, words=2, min_words=1)
    assert summary.text == "Yes!\nMaybe!" and "no term has any weight" in summary.warnings[0]


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize("seed", range(5))
def test_clustering_chooses_as_the_twin_does(metric, seed):
    vectors = np.random.default_rng(seed).normal(size=(22, 4))
    budget = Budget(np.ones(22, int), 7, counts_sentences=True)
    expected = clustering.choose(squareform(pdist(vectors, metric)), 4, 7)
    assert Cluster(metric=metric).most_central(vectors, budget)[0].tolist() == expected


def test_clusters_share_a_word_budget_in_proportion():
    vectors = np.random.default_rng(0).normal(size=(40, 3)) + 50 * (np.arange(40) >= 30)[:, None]
    method = Cluster(clusters=2, metric="euclidean")
    picks, _, _ = method.most_central(vectors, Budget(np.full(40, 10), 85, False))
    assert [(picks < 30).sum(), (picks >= 30).sum()] == [6, 2]
