"""A mixture of the parts' language models (Conroy and Davis 2015, section 7)."""

import numpy as np

from fastsumm.methods.counts import occurrences
from fastsumm.text.passages import ROLES, Passages

PARTS = ("abstract", "results", "other", "citance")
EQUAL = np.full(len(PARTS), 1 / len(PARTS))
_PART_OF_ROLE = np.array([PARTS.index(role if role in PARTS else "other") for role in ROLES])


def part_models(passages: Passages, counts: np.ndarray) -> np.ndarray:
    """A row for each part: its distribution over the surviving terms, or zeros if it has none."""
    bigrams, sentences = occurrences(passages)
    parts = _PART_OF_ROLE[passages.roles[passages.rows[:, 2]]][sentences]
    cells = (parts * len(counts) + bigrams)[bigrams >= 0]
    table = np.bincount(cells, minlength=len(PARTS) * len(counts)).reshape(len(PARTS), len(counts))
    table = table * (counts > 0)
    return table / np.maximum(table.sum(axis=1, keepdims=True), 1)


def section_weights(passages: Passages, counts: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """A missing part adds nothing. Renormalising the rest would only change the scale."""
    return (alpha[:, None] * part_models(passages, counts)).sum(axis=0)
