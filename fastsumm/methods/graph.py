"""Sentences as a graph: the products of all their pairs, and PageRank."""

import numpy as np

from fastsumm import limits
from fastsumm.kernels.jit import kernel
from fastsumm.methods.term_matrix import TermMatrix

DAMPING = 0.85
_TOLERANCE, _MOST_STEPS = 1e-5, 100


def products(matrix: TermMatrix, values: np.ndarray) -> np.ndarray:
    """The rows' dot products as a float32 square, with ``values`` in place of the counts."""
    limits.PAIRED_SENTENCES.check(len(matrix.sizes))
    return _products(matrix, values)


def cosines(matrix: TermMatrix, values: np.ndarray) -> np.ndarray:
    rows = np.repeat(np.arange(len(matrix.sizes)), np.diff(matrix.indptr))
    norms = np.sqrt(np.bincount(rows, values**2, len(matrix.sizes)))
    return products(matrix, values / np.maximum(norms, 1e-30)[rows])


@kernel
def _products(matrix: TermMatrix, values: np.ndarray) -> np.ndarray:
    """Each entry meets only the earlier entries of its own term, along a linked list."""
    n = len(matrix.sizes)
    square, latest = np.zeros((n, n), np.float32), np.full(len(matrix.totals), -1)
    earlier, row_of = np.empty(len(values), np.int64), np.empty(len(values), np.int64)
    for row in range(n):
        for at in range(matrix.indptr[row], matrix.indptr[row + 1]):
            earlier[at], row_of[at] = latest[matrix.terms[at]], row
            latest[matrix.terms[at]] = other = at
            while other >= 0:
                square[row, row_of[other]] += values[at] * values[other]
                other = earlier[other]
        for before in range(row):
            square[before, row] = square[row, before]
    return square


@kernel
def pagerank(edges: np.ndarray) -> np.ndarray:
    """Brin and Page (1998), on a square of weights. A node without edges passes nothing on."""
    n = len(edges)
    degrees, ranks, passed = np.zeros(n), np.full(n, 1 / n), np.empty(n)
    for i in range(n):
        for j in range(n):
            degrees[j] += edges[i, j]  # the square is symmetric, and this order vectorises
    for _ in range(_MOST_STEPS):
        for j in range(n):
            passed[j] = (1 - DAMPING) / n
        for i in range(n):
            share = DAMPING * ranks[i] / degrees[i] if degrees[i] > 0 else 0.0
            for j in range(n):
                passed[j] += share * edges[i, j]
        change = 0.0
        for j in range(n):
            change, ranks[j] = change + abs(passed[j] - ranks[j]), passed[j]
        if change < _TOLERANCE:
            break
    return ranks
