"""The documented kernels. Compiled code does not check bounds, so arguments are checked here."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fastsumm.errors import OptionError
from fastsumm.option_fields import check_choice, check_integer


def _floats(name: str, values: ArrayLike, ndim: int, signed: bool = False) -> np.ndarray:
    array = np.asarray(values)
    if array.ndim != ndim or array.dtype.kind not in "biuf":
        raise OptionError(f"{name} must be a {ndim}-dimensional array of numbers")
    array = np.ascontiguousarray(array, np.float32 if array.dtype == np.float32 else np.float64)
    low, high = array.min(initial=0), array.max(initial=0)
    if not (np.isfinite(low) and np.isfinite(high) and (signed or low >= 0)):
        raise OptionError(f"{name} must be finite{'' if signed else ' and not negative'}")
    return array


def _integers(name: str, values: ArrayLike, low: int, high: float) -> np.ndarray:
    array = np.asarray(values)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
        raise OptionError(f"{name} must be a 1-dimensional array of integers")
    if array.size and not low <= array.min() <= array.max() <= high:
        raise OptionError(f"{name} must lie between {low} and {high}")
    return array.astype(np.int64)


def distances(vectors: ArrayLike, metric: str = "euclidean") -> np.ndarray:
    """Euclidean or cosine distances between rows, condensed as by SciPy's ``pdist``.

    float32 vectors give float32 distances; any others give float64.
    """
    from fastsumm.kernels.distance import METRICS, condensed_distances

    check_choice("metric", metric, METRICS)
    points = _floats("vectors", vectors, 2, signed=True)
    limit = math.sqrt(float(np.finfo(points.dtype).max) / (16 * max(points.shape[1], 1)))
    if max(points.max(initial=0), -points.min(initial=0)) > limit:
        raise OptionError(f"vectors are too large to square in {points.dtype}; scale them down")
    return condensed_distances(points, metric == "cosine")


def average_linkage(condensed: ArrayLike, *, overwrite: bool = False) -> np.ndarray:
    """The linkage matrix of condensed distances, as by SciPy's ``linkage(d, "average")``.

    With ``overwrite`` the distances may be used as working space, which saves a copy.
    """
    from fastsumm.kernels.linkage import link

    values = _floats("condensed", condensed, 1)
    n = (1 + math.isqrt(1 + 8 * len(values))) // 2
    if n * (n - 1) // 2 != len(values):
        raise OptionError(f"{len(values)} distances are not those of all pairs of some points")
    return link(values if overwrite and values.flags.writeable else values.copy(), n)


def g_statistic(a: ArrayLike, n: float, b: ArrayLike, m: float) -> np.ndarray:
    """G for terms seen ``a`` times in ``n`` in a document and ``b`` in ``m`` in a background."""
    from fastsumm.kernels.gstat import g_values

    own, other = (_floats("counts", np.atleast_1d(x), 1).astype(float) for x in (a, b))
    if own.shape != other.shape:
        raise OptionError("a and b must have the same length")
    if not (own.max(initial=0) <= n < math.inf and other.max(initial=0) <= m < math.inf):
        raise OptionError("no count may exceed its total, n for a and m for b")
    return g_values(own, float(n), other, float(m))


def nnmf(
    matrix: Any,
    rank: int,
    *,
    solver: str = "mu",
    restarts: int | None = None,
    iterations: int | None = None,
    tolerance: float = 1e-4,
    seed: int = 0,
) -> tuple[np.ndarray, np.ndarray]:
    """Non-negative float32 W and H with ``matrix ≈ W @ H``; the matrix is dense or SciPy-sparse.

    ``mu`` is multiplicative updates (1 restart, 200 iterations at most) and ``als`` alternating
    least squares (100 and 100). A run stops once its error falls by less than ``tolerance`` of
    itself. The restart with the lowest error wins.
    """
    import scipy.sparse

    from fastsumm.kernels.factorization import ITERATIONS, RESTARTS, SOLVERS, factorize

    check_choice("solver", solver, SOLVERS)
    restarts = RESTARTS[solver] if restarts is None else restarts
    iterations = ITERATIONS[solver] if iterations is None else iterations
    for name, value in (("rank", rank), ("restarts", restarts), ("iterations", iterations)):
        check_integer(name, value)
    check_integer("seed", seed, 0)
    if not scipy.sparse.issparse(matrix):
        matrix = _floats("matrix", matrix, 2)
    if len(matrix.shape) != 2 or 0 in matrix.shape:
        raise OptionError("matrix must have rows and columns")
    sparse = scipy.sparse.coo_array(matrix, copy=True)
    sparse.sum_duplicates()
    entries = (sparse.row, sparse.col, _floats("matrix", sparse.data, 1))
    found = factorize(entries, sparse.shape, rank, solver, restarts, iterations, tolerance, seed)
    return found.w, found.h


def occams(
    indptr: ArrayLike, indices: ArrayLike, weights: ArrayLike, lengths: ArrayLike, budget: int
) -> np.ndarray:
    """Sentences, in order, that cover a great weight of distinct terms within ``budget`` words.

    Sentence i has the terms ``indices[indptr[i]:indptr[i + 1]]`` and ``lengths[i]`` words.
    """
    from fastsumm.kernels.coverage import CoverageObjective, cover

    check_integer("budget", budget, 0)
    values = _floats("weights", weights, 1).astype(float)
    terms = _integers("indices", indices, 0, len(values) - 1).astype(np.int32)
    bounds = _integers("indptr", indptr, 0, len(terms))
    sizes = _integers("lengths", lengths, 1, 2**31)
    if len(bounds) != len(sizes) + 1 or (np.diff(bounds) < 0).any():
        raise OptionError("indptr must never fall, and have one entry more than lengths")
    objective, limit = CoverageObjective(bounds, terms, values), int(min(budget, sizes.sum()))
    chosen, _ = cover(objective, np.arange(len(sizes)), sizes, sizes, limit, True)
    return np.flatnonzero(chosen)
