"""Luhn (1958), "The Automatic Creation of Literature Abstracts": clusters of frequent words."""

import numpy as np

from fastsumm.kernels.jit import kernel
from fastsumm.kernels.scanner import Terms
from fastsumm.methods.base import Candidates, Method, Selection
from fastsumm.methods.term_matrix import term_matrix

MOST_BETWEEN = 4  # other words between two significant ones of a cluster
# A significant word is used twice at least, and makes up this share of the content words.
LEAST_SHARE = 0.004


class Luhn(Method):
    def select(self, candidates: Candidates) -> Selection:
        totals = term_matrix(candidates).totals
        significant = totals >= max(2, LEAST_SHARE * totals.sum())
        return candidates.best(
            _significance(candidates.document.terms, candidates.rows, significant)
        )


@kernel
def _significance(terms: Terms, rows: np.ndarray, significant: np.ndarray) -> np.ndarray:
    """Of each sentence's best cluster: its significant words squared, over all its words."""
    factors = np.zeros(len(rows))
    for place, row in enumerate(rows):
        first = last = count = 0
        for at in range(terms.indptr[row], terms.indptr[row + 1]):
            if significant[terms.stems[at]]:
                if count and at - last - 1 > MOST_BETWEEN:
                    factors[place], count = max(factors[place], count**2 / (last - first + 1)), 0
                first, last, count = first if count else at, at, count + 1
        factors[place] = max(factors[place], count**2 / (last - first + 1))
    return factors
