import itertools
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import fastsumm
from fastsumm.methods import cluster
from fastsumm.methods.candidates import Task
from fastsumm.methods.counts import tf_weights
from fastsumm.methods.nnmf import nnmf_weights
from fastsumm.methods.sections import EQUAL, section_weights
from fastsumm.options import Options
from fastsumm.text.background import build_background, load_background
from fastsumm.text.passages import lay_out
from tests.naive import clustering
from tests.naive.words import stems
from tests.samples import SENTENCES, TEXT

PARTS = {"Results": ["Zib qux zib qux vop.", "Vop zib."], "Methods": ["Zib qux wug."]}
DOCUMENT = fastsumm.Document.from_sections(PARTS, title="Zib qux", citances=["Qux wug."])
PASSAGES = lay_out(DOCUMENT, Options())
ROWS = [list(itertools.pairwise(stems(s))) for s in [*itertools.chain(*PARTS.values()), "Qux wug"]]
COUNTS = Counter(itertools.chain(*ROWS))


def distribution(rows):
    counts = Counter(itertools.chain(*rows))
    return np.array([counts[term] for term in COUNTS]) / counts.total()


def test_tf_counts_body_and_citances_but_not_the_title():
    assert tf_weights(PASSAGES, load_background()).tolist() == list(COUNTS.values())


def test_sections_mix_the_parts_that_exist_equally():
    weights = section_weights(PASSAGES, tf_weights(PASSAGES, load_background()), EQUAL)
    expected = (distribution(ROWS[:2]) + distribution(ROWS[2:3]) + distribution(ROWS[3:])) / 3
    np.testing.assert_allclose(weights / weights.sum(), expected)


def test_nnmf_at_full_rank_gives_the_row_sums_of_the_scaled_matrix():
    weights = nnmf_weights(PASSAGES, tf_weights(PASSAGES, load_background()), Options(restarts=5))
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
    task = Task(np.arange(22), np.ones(22, int), 7, in_words=False)
    expected = clustering.choose(squareform(pdist(vectors, metric)), 4, 7)
    assert cluster.choose(vectors, task, 4, metric).picks.tolist() == expected


def test_clusters_share_a_word_budget_in_proportion():
    vectors = np.random.default_rng(0).normal(size=(40, 3)) + 50 * (np.arange(40) >= 30)[:, None]
    picks = cluster.choose(
        vectors, Task(np.arange(40), np.full(40, 10), 85, True), 2, "euclidean"
    ).picks
    assert [(picks < 30).sum(), (picks >= 30).sum()] == [6, 2]
