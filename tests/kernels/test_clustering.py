import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from fastsumm import kernels
from fastsumm.kernels.linkage import cut, mean_within, shares
from tests.naive import clustering as naive

METRICS = pytest.mark.parametrize("metric", ["euclidean", "cosine"])


@METRICS
@pytest.mark.parametrize(("dtype", "error"), [(np.float32, 1e-4), (np.float64, 1e-10)])
@pytest.mark.parametrize("n", [1, 2, 3, 4, 17, 66, 700, 800])
def test_distances_equal_scipys(metric, dtype, error, n):
    vectors = np.random.default_rng(n).normal(3, 1, (n, 33)).astype(dtype)
    found = kernels.distances(vectors, metric)
    assert found.dtype == dtype
    np.testing.assert_allclose(found, pdist(vectors.astype(float), metric), rtol=error)


@METRICS
def test_distances_equal_the_twins_with_a_zero_vector(metric):
    vectors = np.random.default_rng(0).normal(size=(9, 5))
    vectors[4] = 0
    np.testing.assert_allclose(kernels.distances(vectors, metric), naive.distances(vectors, metric))


@METRICS
def test_near_duplicates_keep_their_digits_and_duplicates_are_at_zero(metric):
    random = np.random.default_rng(1)
    base = random.normal(10, 1, (20, 768)).astype(np.float32)
    vectors = np.vstack([base, base + random.normal(0, 1e-3, base.shape).astype(np.float32), base])
    expected = pdist(vectors.astype(float), metric)
    np.testing.assert_allclose(kernels.distances(vectors, metric), expected, rtol=1e-3, atol=1e-14)


@pytest.mark.parametrize("n", [2, 3, 40, 400])
def test_linkage_equals_scipys_and_leaves_its_input_alone(n):
    condensed = pdist(np.random.default_rng(n).normal(size=(n, 6)))
    before = condensed.copy()
    np.testing.assert_allclose(
        kernels.average_linkage(condensed), hierarchy.linkage(before, "average")
    )
    assert (condensed == before).all()


@pytest.mark.parametrize("seed", range(8))
def test_clusters_and_their_scores_equal_the_twins(seed):
    condensed = pdist(np.random.default_rng(seed).normal(size=(18, 3)))
    square, count = squareform(condensed), 1 + seed
    labels = cut(kernels.average_linkage(condensed), count)
    groups = [np.flatnonzero(labels == label).tolist() for label in range(count)]
    assert groups == naive.clusters(square, count)
    expected = [naive.mean_within(square, groups[label], i) for i, label in enumerate(labels)]
    np.testing.assert_allclose(mean_within(condensed, labels), expected)


@pytest.mark.parametrize("seed", range(5))
def test_ties_still_give_exactly_k_clusters(seed):
    points = np.random.default_rng(seed).integers(0, 2, (30, 2))
    matrix = kernels.average_linkage(kernels.distances(points))
    assert hierarchy.is_valid_linkage(matrix)
    assert [len(set(cut(matrix, k))) for k in range(1, 31)] == list(range(1, 31))


def test_shares_equal_the_twins_and_sum_exactly():
    random = np.random.default_rng(0)
    for _ in range(200):
        sizes = random.integers(1, 30, random.integers(1, 8))
        total = int(random.integers(0, sizes.sum() + 1))
        found = shares(sizes, total)
        assert found.tolist() == naive.shares(sizes.tolist(), total)
        assert found.sum() == total and (found <= sizes).all()


@pytest.mark.parametrize(
    "call",
    [
        lambda: kernels.distances([[1.0, np.nan]]),
        lambda: kernels.distances([1.0, 2.0]),
        lambda: kernels.distances(np.full((2, 2), 1e30, np.float32)),
        lambda: kernels.distances([[1.0]], "manhattan"),
        lambda: kernels.average_linkage([1.0, 2.0]),
        lambda: kernels.average_linkage([1.0, np.inf, 2.0]),
    ],
)
def test_bad_arrays_are_refused(call):
    with pytest.raises(ValueError, match=r"must|not those|too large"):
        call()
