"""Dunning's G statistic (1993), as Conroy and Davis (2015, section 4) use it to keep terms."""

import math

import numpy as np

from fastsumm.kernels.hashing import look_up
from fastsumm.kernels.jit import kernel, leaf

THRESHOLD = 10.827566  # chi-squared with one degree of freedom, at p = 0.001


@leaf
def _cell(observed: float, expected: float) -> float:
    return observed * math.log(observed / expected) if observed > 0 else 0.0


@leaf
def _g(a: float, n: float, b: float, m: float) -> float:
    """G of the table [[a, n - a], [b, m - b]]."""
    rate = (a + b) / (n + m)
    present = _cell(a, n * rate) + _cell(b, m * rate)
    return 2 * (present + _cell(n - a, n * (1 - rate)) + _cell(m - b, m * (1 - rate)))


@kernel
def g_values(a: np.ndarray, n: float, b: np.ndarray, m: float) -> np.ndarray:
    values = np.empty(len(a))
    for term in range(len(a)):
        values[term] = _g(a[term], n, b[term], m)
    return values


@kernel
def surviving_counts(
    bigrams: np.ndarray, keys: np.ndarray, background: np.ndarray, m: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each bigram's count, and whether it is significantly commoner than in the background."""
    counts, kept = np.zeros(len(keys)), np.empty(len(keys), np.bool_)
    n = 0.0
    for term in bigrams:
        if term >= 0:
            counts[term] += 1
            n += 1
    for term in range(len(keys)):
        a, b = counts[term], float(look_up(background, keys[term]))
        kept[term] = a * m > b * n and _g(a, n, b, m) > THRESHOLD
    return counts, kept
