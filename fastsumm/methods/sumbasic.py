"""Nenkova and Vanderwende (2005), "The Impact of Frequency on Summarization": SumBasic."""

import numpy as np

from fastsumm.kernels.jit import kernel
from fastsumm.methods.base import Candidates, Method, Selection
from fastsumm.methods.budget import Budget
from fastsumm.methods.term_matrix import TermMatrix, term_matrix


class SumBasic(Method):
    def select(self, candidates: Candidates) -> Selection:
        """A score is the mean probability of the sentence's words, before any was taken."""
        matrix = term_matrix(candidates)
        chances = matrix.totals / max(matrix.totals.sum(), 1)
        taken, scores = _select(matrix, chances, candidates.budget)
        return Selection(np.flatnonzero(taken), scores)


@kernel
def _select(
    matrix: TermMatrix, chances: np.ndarray, budget: Budget
) -> tuple[np.ndarray, np.ndarray]:
    """Of the sentences with the likeliest word, take the likeliest; square its words' chances."""
    n, room = len(budget.costs), budget.limit
    taken, scores = np.zeros(n, np.bool_), np.zeros(n)
    while True:
        best, best_peak, best_mean = -1, -1.0, -1.0
        for candidate in range(n):
            if taken[candidate] or budget.costs[candidate] > room:
                continue
            row, peak, total = matrix.candidates[candidate], 0.0, 0.0
            for at in range(matrix.indptr[row], matrix.indptr[row + 1]):
                chance = chances[matrix.terms[at]]
                peak, total = max(peak, chance), total + matrix.counts[at] * chance
            mean = total / max(matrix.sizes[row], 1.0)
            if room == budget.limit:
                scores[candidate] = mean
            if peak > best_peak or (peak == best_peak and mean > best_mean):
                best, best_peak, best_mean = candidate, peak, mean
        if best < 0:
            return taken, scores
        taken[best], room, row = True, room - budget.costs[best], matrix.candidates[best]
        for term in matrix.terms[matrix.indptr[row] : matrix.indptr[row + 1]]:
            chances[term] *= chances[term]
