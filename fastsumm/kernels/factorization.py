"""Non-negative factorization A ≈ WH of a sparse matrix, by squared error.

H is held transposed, so both factors have a row of length k for each row or column of A. Dense
products go to BLAS; WH is never formed.
"""

from typing import NamedTuple

import numpy as np

from fastsumm.kernels.jit import VECTOR_MATH, kernel

Sparse = tuple[np.ndarray, np.ndarray, np.ndarray]  # CSR: indptr, indices, values
RESTARTS = {"mu": 1, "als": 100}  # the paper restarts its ALS 100 times
ITERATIONS = {"mu": 200, "als": 100}
# Entries stop shrinking here: their products would be subnormal, which is many times slower.
_FLOOR = np.float32(1e-12)
_CHECK_EVERY = 10


class Factors(NamedTuple):
    w: np.ndarray
    h: np.ndarray
    error: float  # the Frobenius norm of A - WH


def compress(rows: np.ndarray, columns: np.ndarray, values: np.ndarray, height: int) -> Sparse:
    order = np.argsort(rows, kind="stable")
    indptr = np.concatenate(([0], np.cumsum(np.bincount(rows, minlength=height))))
    return indptr, columns[order].astype(np.uint32), values[order].astype(np.float32)


def factorize(
    entries: tuple[np.ndarray, np.ndarray, np.ndarray],
    shape: tuple[int, int],
    rank: int,
    solver: str,
    restarts: int,
    iterations: int,
    tolerance: float,
    seed: int,
) -> Factors:
    """The best of seeded restarts. ``entries`` are (row, column, value) without repeats."""
    rows, columns, values = entries
    scale = float(values.max(initial=0)) or 1.0  # _FLOOR assumes entries of about one
    a = compress(rows, columns, values / scale, shape[0])
    at = compress(columns, rows, values / scale, shape[1])
    spread = np.float32(2 * np.sqrt(a[2].sum() / (shape[0] * shape[1] * rank)))
    solve = _multiplicative if solver == "mu" else _alternating
    random = np.random.default_rng(seed)
    best = None
    for _ in range(restarts):
        w, ht = (spread * random.random((size, rank), np.float32) for size in shape)
        found = solve(a, at, w, ht, iterations, tolerance)
        if best is None or found.error < best.error:
            best = found
    assert best is not None
    return Factors(best.w * np.float32(scale), best.h, best.error * scale)


@kernel(fastmath=VECTOR_MATH)
def sparse_product(a: Sparse, x: np.ndarray, out: np.ndarray) -> None:
    indptr, indices, values = a
    for i in range(len(out)):
        for k in range(out.shape[1]):
            out[i, k] = 0
        for at in range(indptr[i], indptr[i + 1]):
            j, value = indices[at], values[at]
            for k in range(out.shape[1]):
                out[i, k] += value * x[j, k]


@kernel(fastmath=VECTOR_MATH)
def _rescale(x: np.ndarray, above: np.ndarray, below: np.ndarray) -> None:
    x, above, below = x.ravel(), above.ravel(), below.ravel()
    for at in range(len(x)):
        value = x[at] * above[at] / (below[at] + _FLOOR * _FLOOR)
        x[at] = value if value > _FLOOR else _FLOOR


def _error(a: Sparse, w: np.ndarray, ht: np.ndarray, atw: np.ndarray) -> float:
    """|A - WH|² = |A|² - 2 <A'W, H'> + <W'W, HH'>."""
    square = np.sum(a[2] ** 2, dtype=float) - 2 * np.sum(atw * ht, dtype=float)
    return float(np.sqrt(max(square + np.sum((w.T @ w) * (ht.T @ ht), dtype=float), 0)))


def _multiplicative(
    a: Sparse, at: Sparse, w: np.ndarray, ht: np.ndarray, iterations: int, tolerance: float
) -> Factors:
    """Lee and Seung (2001): W <- W * AH' / WHH', then H <- H * W'A / W'WH."""
    ah, wg, atw, hg = np.empty_like(w), np.empty_like(w), np.empty_like(ht), np.empty_like(ht)
    last = np.inf
    for iteration in range(1, iterations + 1):
        sparse_product(a, ht, ah)
        _rescale(w, ah, np.dot(w, np.dot(ht.T, ht), out=wg))
        sparse_product(at, w, atw)
        _rescale(ht, atw, np.dot(ht, np.dot(w.T, w), out=hg))
        if tolerance and iteration % _CHECK_EVERY == 0:
            error = _error(a, w, ht, atw)
            if last - error <= tolerance * error:
                break
            last = error
    return Factors(w, ht.T, _error(a, w, ht, atw))


def _alternating(
    a: Sparse, at: Sparse, w: np.ndarray, ht: np.ndarray, iterations: int, tolerance: float
) -> Factors:
    """MATLAB's ``nnmf`` with ``als``: solve for H, then W, by least squares; clip negatives."""

    def solve(product: np.ndarray, other: np.ndarray) -> np.ndarray:
        gram = (other.T @ other).astype(float)
        gram += np.eye(len(gram)) * (1e-7 * gram.trace() / len(gram) + 1e-30)  # may be singular
        return np.maximum(product @ np.linalg.inv(gram).astype(np.float32), 0)

    ah, atw = np.empty_like(w), np.empty_like(ht)
    sparse_product(at, w, atw)
    best = Factors(w, ht.T, np.inf)
    for _ in range(iterations):
        ht = solve(atw, w)
        sparse_product(a, ht, ah)
        w = solve(ah, ht)
        sparse_product(at, w, atw)
        error, last = _error(a, w, ht, atw), best.error
        if error < last:
            best = Factors(w, ht.T, error)
        if last - error <= tolerance * error:  # clipping can raise the error: that stops it too
            break
    return best
