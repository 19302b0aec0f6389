"""A score that needs no reference (Louis and Nenkova 2009): lower is closer to the source."""

import numpy as np

from fastsumm.text.terms import terms_of_each


def jensen_shannon(summary: str, source: str) -> float | None:
    """In bits, between the two distributions of stemmed words; None if either has no words."""
    terms = terms_of_each([summary, source])
    halves = np.split(terms.stems, [terms.indptr[1]])
    if not all(map(len, halves)):
        return None
    p, q = (np.bincount(half, minlength=len(terms.stem_keys)) / len(half) for half in halves)
    mean = (p + q) / 2
    return float(sum((x[x > 0] * np.log2(x[x > 0] / mean[x > 0])).sum() for x in (p, q)) / 2)
