"""Haghighi and Vanderwende (2009), "Exploring Content Models for Multi-Document Summarization":
KLSum, which brings the summary's distribution of words near to the document's."""

import math

import numpy as np

from fastsumm.kernels.jit import kernel
from fastsumm.methods.base import Candidates, Method, Selection
from fastsumm.methods.budget import Budget
from fastsumm.methods.term_matrix import TermMatrix, term_matrix

SMOOTHING = 0.5  # added to each word's count in the summary, or the divergence would be infinite


class KlSum(Method):
    def select(self, candidates: Candidates) -> Selection:
        """A score is how far the sentence alone lowers the divergence from an empty summary's."""
        matrix = term_matrix(candidates)
        chances = matrix.totals / max(matrix.totals.sum(), 1)
        size = SMOOTHING * max(int(np.count_nonzero(chances)), 1)
        taken, scores = _select(matrix, chances, size, candidates.budget)
        return Selection(np.flatnonzero(taken), scores)


@kernel
def _select(
    matrix: TermMatrix, chances: np.ndarray, size: float, budget: Budget
) -> tuple[np.ndarray, np.ndarray]:
    """KL(P ‖ Q) is a constant, plus log(size), minus the sum of P(w) log(count of w)."""
    n, room, counts = len(budget.costs), budget.limit, np.full(len(chances), SMOOTHING)
    taken, scores = np.zeros(n, np.bool_), np.zeros(n)
    while True:
        best, most = -1, -np.inf
        for candidate in range(n):
            if taken[candidate] or budget.costs[candidate] > room:
                continue
            row = matrix.candidates[candidate]
            fall = -math.log(1 + matrix.sizes[row] / size)
            for at in range(matrix.indptr[row], matrix.indptr[row + 1]):
                term = matrix.terms[at]
                fall += chances[term] * math.log(1 + matrix.counts[at] / counts[term])
            if room == budget.limit:
                scores[candidate] = fall
            if fall > most:
                best, most = candidate, fall
        if best < 0:
            return taken, scores
        taken[best], room, row = True, room - budget.costs[best], matrix.candidates[best]
        size += matrix.sizes[row]
        for at in range(matrix.indptr[row], matrix.indptr[row + 1]):
            counts[matrix.terms[at]] += matrix.counts[at]
