"""Non-negative factorization A ≈ WH of a sparse matrix, by squared error.

H is held transposed, so both factors have a row of length k for each row or column of A, padded
with zeros to whole SIMD vectors and blocks. WH is never formed. The products are too small for
BLAS: its threads cost more than they save, and stall when other workers hold the cores.
"""

from typing import NamedTuple

import numpy as np

from fastsumm.kernels.jit import kernel, leaf
from fastsumm.kernels.simd import WIDTH, add, broadcast, divide, load, maximum, multiply, store

Sparse = tuple[np.ndarray, np.ndarray, np.ndarray]  # rows, columns, values
SOLVERS = ("mu", "als")
RESTARTS = {"mu": 1, "als": 100}  # the paper restarts its ALS 100 times
ITERATIONS = {"mu": 200, "als": 100}
# Entries stop shrinking here: their products would be subnormal, which is many times slower.
_FLOOR = np.float32(1e-12)
_CHECK_EVERY = 10
_BLOCK = 8  # rows of a product worked on together


class Factors(NamedTuple):
    w: np.ndarray
    h: np.ndarray
    error: float  # the Frobenius norm of A - WH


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
    a = rows.astype(np.uint32), columns.astype(np.uint32), (values / scale).astype(np.float32)
    at = a[1], a[0], a[2]
    typical = np.float32(np.sqrt(a[2].sum() / (shape[0] * shape[1] * rank)))
    solve = _multiplicative if solver == "mu" else _alternating
    random = np.random.default_rng(seed)
    best = None
    for _ in range(restarts):
        w, ht = (
            _padded(typical * random.standard_exponential((size, rank), np.float32))
            for size in shape
        )
        found = solve(a, at, w, ht, rank, iterations, tolerance)
        if best is None or found.error < best.error:
            best = found
    assert best is not None
    w, h = best.w[: shape[0], :rank] * np.float32(scale), best.h[:rank, : shape[1]]
    return Factors(w, h, best.error * scale)


def _padded(x: np.ndarray) -> np.ndarray:
    padded = np.zeros((len(x) + -len(x) % _BLOCK, x.shape[1] + -x.shape[1] % WIDTH), np.float32)
    padded[: len(x), : x.shape[1]] = x
    return padded


@kernel
def _sparse_product(a: Sparse, x: np.ndarray, out: np.ndarray) -> None:
    rows, columns, values = a
    cells = out.flat
    for cell in range(out.size):
        cells[cell] = 0
    for at in range(len(values)):
        row, column, value = rows[at], columns[at], broadcast(values[at])
        for block in range(out.shape[1] // WIDTH):
            term = multiply(value, load(x, column, block * WIDTH))
            store(out, row, block * WIDTH, add(load(out, row, block * WIDTH), term))


@leaf(forceinline=True)
def _block(
    left: np.ndarray, i: int, right: np.ndarray, column: int, depth: int, out: np.ndarray
) -> None:
    """Eight rows and one lane of ``left[:, :depth] @ right[:depth]``, held in registers."""
    a = b = c = d = e = f = g = h = broadcast(0)
    rows = left[i : i + _BLOCK]
    for k in range(depth):
        v = load(right, k, column)
        a, b = (
            add(a, multiply(broadcast(rows[0, k]), v)),
            add(b, multiply(broadcast(rows[1, k]), v)),
        )
        c, d = (
            add(c, multiply(broadcast(rows[2, k]), v)),
            add(d, multiply(broadcast(rows[3, k]), v)),
        )
        e, f = (
            add(e, multiply(broadcast(rows[4, k]), v)),
            add(f, multiply(broadcast(rows[5, k]), v)),
        )
        g, h = (
            add(g, multiply(broadcast(rows[6, k]), v)),
            add(h, multiply(broadcast(rows[7, k]), v)),
        )
    for row, total in enumerate((a, b, c, d, e, f, g, h)):
        store(out, i + row, column, total)


@kernel
def _product(x: np.ndarray, square: np.ndarray, rank: int, out: np.ndarray) -> None:
    for i in range(len(x) // _BLOCK):
        for block in range(x.shape[1] // WIDTH):
            _block(x, i * _BLOCK, square, block * WIDTH, rank, out)


@kernel
def _gram(x: np.ndarray, rank: int) -> np.ndarray:
    """X'X. Only the upper half is multiplied out."""
    gram = np.zeros((x.shape[1], x.shape[1]), np.float32)
    for i in range(0, rank, _BLOCK):
        for block in range(i // WIDTH, x.shape[1] // WIDTH):
            _block(x.T, i, x, block * WIDTH, len(x), gram)
    for i in range(rank):
        for j in range(i):
            gram[i, j] = gram[j, i]
    return gram


@kernel
def _update(a: Sparse, x: np.ndarray, other: np.ndarray, rank: int, work: np.ndarray) -> None:
    """X <- X * AY / XY'Y. The padding columns stay zero."""
    above, below, square = (
        work[: len(x)],
        np.empty((_BLOCK, x.shape[1]), np.float32),
        _gram(other, rank),
    )
    _sparse_product(a, other, above)
    floors = np.zeros((1, x.shape[1]), np.float32)
    for k in range(rank):
        floors[0, k] = _FLOOR
    for first in range(0, len(x), _BLOCK):  # a block is rescaled while it is in the nearest cache
        rows = x[first : first + _BLOCK]
        for block in range(x.shape[1] // WIDTH):
            _block(rows, 0, square, block * WIDTH, rank, below)
        for block in range(x.shape[1] // WIDTH):
            k = block * WIDTH
            for i in range(_BLOCK):
                ratio = divide(
                    load(above, first + i, k), add(load(below, i, k), broadcast(_FLOOR * _FLOOR))
                )
                store(rows, i, k, maximum(multiply(load(rows, i, k), ratio), load(floors, 0, k)))


def _error(at: Sparse, w: np.ndarray, ht: np.ndarray, rank: int) -> float:
    """|A - WH|² = |A|² - 2 <A'W, H'> + <W'W, HH'>."""
    atw = np.zeros_like(ht)
    _sparse_product(at, w, atw)
    square = np.sum(at[2] ** 2, dtype=float) - 2 * np.sum(atw * ht, dtype=float)
    return float(np.sqrt(max(square + np.sum(_gram(w, rank) * _gram(ht, rank), dtype=float), 0)))


def _multiplicative(
    a: Sparse,
    at: Sparse,
    w: np.ndarray,
    ht: np.ndarray,
    rank: int,
    iterations: int,
    tolerance: float,
) -> Factors:
    """Lee and Seung (2001): W <- W * AH' / WHH', then H <- H * W'A / W'WH."""
    work, last = np.empty((max(len(w), len(ht)), w.shape[1]), np.float32), np.inf
    for iteration in range(1, iterations + 1):
        _update(a, w, ht, rank, work)
        _update(at, ht, w, rank, work)
        if tolerance and iteration % _CHECK_EVERY == 0:
            error = _error(at, w, ht, rank)
            if last - error <= tolerance * error:
                break
            last = error
    return Factors(w, ht.T, _error(at, w, ht, rank))


def _alternating(
    a: Sparse,
    at: Sparse,
    w: np.ndarray,
    ht: np.ndarray,
    rank: int,
    iterations: int,
    tolerance: float,
) -> Factors:
    """MATLAB's ``nnmf`` with ``als``: solve for H, then W, by least squares; clip negatives."""

    def solve(matrix: Sparse, other: np.ndarray, like: np.ndarray) -> np.ndarray:
        gram = _gram(other, rank)[:rank, :rank].astype(float)
        gram += np.eye(rank) * (1e-7 * gram.trace() / rank + 1e-30)  # it may be singular
        product, solved = np.zeros_like(like), np.empty_like(like)
        _sparse_product(matrix, other, product)
        _product(product, _padded(np.linalg.inv(gram)), rank, solved)
        return np.maximum(solved, 0)

    best = Factors(w, ht.T, np.inf)
    for _ in range(iterations):
        ht = solve(at, w, ht)
        w = solve(a, ht, w)
        error, last = _error(at, w, ht, rank), best.error
        if error < last:
            best = Factors(w, ht.T, error)
        if last - error <= tolerance * error:  # clipping can raise the error: that stops it too
            break
    return best
