import numpy as np
import pytest
from scipy import sparse
from sklearn.decomposition import non_negative_factorization

from fastsumm import kernels
from tests.naive import weights as naive

A = sparse.random_array((60, 25), density=0.2, random_state=0).toarray()
A /= A.max()


def start(rank):
    """The factors that seed 0 starts from."""
    random, spread = np.random.default_rng(0), np.sqrt(A.mean() / rank)
    w, ht = (
        spread * random.standard_exponential((size, rank), np.float32).astype(float)
        for size in A.shape
    )
    return w, np.ascontiguousarray(ht.T)


def error(factors):
    return np.linalg.norm(A - factors[0] @ factors[1])


@pytest.mark.parametrize("rank", [1, 4, 11])
def test_multiplicative_updates_equal_the_twins_and_scikit_learns(rank):
    w, h = kernels.nnmf(sparse.csr_array(A), rank, iterations=30, tolerance=0)
    twin = naive.multiplicative(A, *start(rank), 30)
    oracle = non_negative_factorization(
        A, *start(rank), n_components=rank, init="custom", solver="mu", max_iter=30, tol=0
    )
    np.testing.assert_allclose(w @ h, twin[0] @ twin[1], atol=1e-4)
    np.testing.assert_allclose(w @ h, oracle[0] @ oracle[1], atol=1e-4)


def test_a_step_of_alternating_least_squares_equals_the_twins():
    w, h = kernels.nnmf(A, 4, solver="als", restarts=1, iterations=1)
    twin = naive.alternating_step(A, start(4)[0])
    np.testing.assert_allclose(w @ h, twin[0] @ twin[1], atol=1e-3)


def test_the_error_falls_with_iterations():
    errors = [error(kernels.nnmf(A, 5, iterations=n, tolerance=0)) for n in (1, 2, 5, 20, 80)]
    assert errors == sorted(errors, reverse=True)


@pytest.mark.parametrize("solver", ["mu", "als"])
def test_restarts_are_seeded_and_the_lowest_error_wins(solver):
    one, again, other, many = (
        kernels.nnmf(A, 6, solver=solver, restarts=restarts, seed=seed)
        for restarts, seed in ((1, 1), (1, 1), (1, 4), (30, 1))
    )
    assert (one[0] == again[0]).all() and (one[0] != other[0]).any()
    assert error(many) < error(one)
    assert min(many[0].min(), many[1].min()) >= 0


@pytest.mark.parametrize("solver", ["mu", "als"])
@pytest.mark.parametrize("matrix", [np.zeros((3, 2)), np.ones((3, 2)), np.full((3, 2), 1e-20)])
def test_degenerate_matrices_are_reproduced(solver, matrix):
    w, h = kernels.nnmf(matrix, 5, solver=solver)
    np.testing.assert_allclose(w @ h, matrix, rtol=0.02, atol=1e-22)


def test_a_negative_entry_is_refused():
    with pytest.raises(ValueError, match="negative"):
        kernels.nnmf([[1, -1]], 1)
