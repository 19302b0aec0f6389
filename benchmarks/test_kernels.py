"""Each kernel beside the library that one would otherwise use."""

import tracemalloc

import numpy as np
import pytest
from scipy import sparse, stats
from scipy.spatial.distance import squareform
from sklearn.decomposition import non_negative_factorization
from sklearn.metrics import pairwise_distances

import fastsumm
from fastsumm import kernels
from fastsumm.kernels.hashing import look_up_all
from fastsumm.methods.coverage.tf import tf_weights
from fastsumm.text.background import load_background
from fastsumm.text.tokenized import TextOptions, tokenize
from tests.naive import coverage

SIZES = pytest.mark.parametrize(("n", "rounds"), [(200, 101), (2000, 7), (10000, 3)])


def points(n):
    """Loose topics around a common direction, as sentence vectors lie."""
    random = np.random.default_rng(n)
    topics = random.normal(size=(30, 768))[random.integers(0, 30, n)]
    return (1 + 0.5 * topics + random.normal(size=(n, 768))).astype(np.float32)


def term_matrix(text):
    """Sentences by bigrams, the bigrams' weights, and the terms."""
    document = tokenize(fastsumm.Document(text), TextOptions())
    terms, weights = document.terms, tf_weights(document, load_background())
    kept = (terms.bigrams >= 0) & (weights[terms.bigrams] > 0)
    matrix = sparse.csr_array((kept * 1.0, np.maximum(terms.bigrams, 0), terms.indptr), copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return matrix, weights, terms


def ours_clustered(vectors):
    return kernels.average_linkage(kernels.distances(vectors), overwrite=True)


@SIZES
def test_linkage(race, record, needs, n, rounds):
    fastcluster = needs("fastcluster")
    condensed = kernels.distances(points(n)).astype(float)
    kernels.average_linkage(condensed[:3])
    ours, peer = race(
        lambda: kernels.average_linkage(condensed),
        lambda: fastcluster.linkage(condensed, "average"),
        rounds=rounds,
    )
    record(f"linkage-{n}", peer / ours, ours, peer)


@SIZES
def test_distances_and_linkage(race, record, needs, n, rounds):
    fastcluster, vectors = needs("fastcluster"), points(n)

    def theirs():
        condensed = squareform(pairwise_distances(vectors), checks=False)
        return fastcluster.linkage(condensed, "average", preserve_input=False)

    def peak(work):
        tracemalloc.start()
        work()
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    ours_clustered(vectors[:9])
    record(f"clustering-memory-{n}", peak(lambda: ours_clustered(vectors)) / peak(theirs))
    ours, peer = race(lambda: ours_clustered(vectors), theirs, rounds=rounds)
    record(f"clustering-{n}", peer / ours, ours, peer)


@pytest.mark.parametrize("rank", [4, 35])
def test_nnmf(race, record, usual, rank):
    matrix = term_matrix(usual)[0]
    matrix = matrix[matrix.sum(axis=1) > 0][:, matrix.sum(axis=0) > 0]
    a = sparse.csr_array(
        (matrix / matrix.sum(axis=1)[:, None]).T
    )  # scikit-learn overflows in float32

    def ours(seed=0):
        return kernels.nnmf(a, rank, iterations=200, tolerance=0, seed=seed)

    def theirs(seed=0):
        settings = {"solver": "mu", "init": "random", "max_iter": 200, "tol": 0}
        return non_negative_factorization(a, n_components=rank, random_state=seed, **settings)[:2]

    # With no tolerance scikit-learn sometimes underflows to NaN; those runs are left out.
    errors = [
        [np.linalg.norm(a.toarray() - np.dot(*f(s))) for s in range(10)] for f in (ours, theirs)
    ]
    record(f"nnmf-error-{rank}", np.mean(errors[0]) / np.nanmean(errors[1]))
    seconds, peer = race(ours, theirs, rounds=9)
    record(f"nnmf-{rank}", peer / seconds, seconds, peer)


def test_g_statistic(race, record, usual):
    terms, background = term_matrix(usual)[2], load_background()
    a, b = (
        np.bincount(terms.bigrams[terms.bigrams >= 0]),
        look_up_all(background.table, terms.bigram_keys),
    )
    n, m = a.sum(), background.bigrams

    def theirs():
        rate = (a + b) / (n + m)
        expected = [n * rate, n * (1 - rate), m * rate, m * (1 - rate)]
        return stats.power_divergence([a, n - a, b, m - b], expected, lambda_="log-likelihood")[0]

    np.testing.assert_allclose(kernels.g_statistic(a, n, b, m), theirs(), atol=1e-6)
    ours, peer = race(lambda: kernels.g_statistic(a, n, b, m), theirs, rounds=51)
    record("g", peer / ours, ours, peer)


def test_occams(race, record, timed, texts):
    cases, found = [], {}
    for matrix, weights, terms in map(term_matrix, texts[:: -(-len(texts) // 20)]):
        sets = [set(row.tolist()) for row in np.split(matrix.indices, matrix.indptr[1:-1])]
        cases.append((matrix, sets, weights, np.maximum(terms.word_counts, 1)))

    def ours():
        found["ours"] = [kernels.occams(m.indptr, m.indices, w, n, 250) for m, _, w, n in cases]

    def theirs():
        found["best"] = [coverage.optimum(sets, w, n, 250) for _, sets, w, n in cases]

    ours()
    seconds, peer = race(ours, theirs, rounds=1)
    record("occams", peer / seconds, seconds / len(cases), peer / len(cases))
    if timed:
        values = [coverage.value(c[1], c[2], p) for c, p in zip(cases, found["ours"], strict=True)]
        record("occams-optimum", np.mean(np.divide(values, found["best"])))
