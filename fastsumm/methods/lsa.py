"""Steinberger and Ježek (2004), "Using Latent Semantic Analysis in Text Summarization and Summary
Evaluation": the sentences that are longest in the space of the main topics."""

import math

import numpy as np

from fastsumm.kernels.jit import kernel
from fastsumm.methods.base import Candidates, Method, Selection
from fastsumm.methods.term_matrix import TermMatrix, term_matrix

LEAST_SHARE, MOST_TOPICS = 0.5, 5  # a topic has at least this share of the first singular value
_STEPS = 30  # of Lanczos: enough for that many topics


class Lsa(Method):
    def select(self, candidates: Candidates) -> Selection:
        matrix = term_matrix(candidates)
        basis, tridiagonal = _lanczos(matrix, min(_STEPS, len(matrix.sizes)))
        squares, mixtures = (each[..., -MOST_TOPICS:] for each in np.linalg.eigh(tridiagonal))
        squares = squares * (squares >= LEAST_SHARE**2 * squares[-1])  # of the singular values
        topics = basis.T[matrix.candidates] @ mixtures  # the right singular vectors
        return candidates.best(np.sqrt(topics**2 @ squares))


@kernel
def _lanczos(matrix: TermMatrix, steps: int) -> tuple[np.ndarray, np.ndarray]:
    """An orthonormal basis in which A Aᵀ is tridiagonal, and its lower half in that basis."""
    n, indptr, terms, counts = len(matrix.sizes), matrix.indptr, matrix.terms, matrix.counts
    basis, tridiagonal = np.zeros((steps, n)), np.zeros((steps, steps))
    vector, norm = np.ones(n), math.sqrt(n)
    for step in range(steps):
        by_term = np.zeros(len(matrix.totals))
        for row in range(n):
            basis[step, row] = vector[row] / norm
            for at in range(indptr[row], indptr[row + 1]):
                by_term[np.uint64(terms[at])] += counts[at] * basis[step, row]
        for row in range(n):
            vector[row] = 0
            for at in range(indptr[row], indptr[row + 1]):
                vector[row] += counts[at] * by_term[np.uint64(terms[at])]
        for earlier in range(step, -1, -1):  # against all, or rounding brings topics back
            overlap = 0.0
            for row in range(n):
                overlap += vector[row] * basis[earlier, row]
            for row in range(n):
                vector[row] -= overlap * basis[earlier, row]
            if earlier >= step - 1:
                tridiagonal[step, earlier] = overlap
        norm = 0.0
        for row in range(n):
            norm += vector[row] ** 2
        norm = math.sqrt(norm)
        if norm < 1e-6:  # the matrix has no more to give
            break
    return basis, tridiagonal
