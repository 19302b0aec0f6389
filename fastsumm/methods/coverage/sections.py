"""A mixture of the parts' language models (Conroy and Davis 2015, section 7)."""

import functools

import numpy as np

from fastsumm.kernels.coverage import CoverageObjective
from fastsumm.methods.base import Candidates
from fastsumm.methods.coverage.tf import occurrences, tf_weights
from fastsumm.methods.coverage.weighting import Weighting, bigram_objective
from fastsumm.storage import arrays
from fastsumm.text.background import Background
from fastsumm.text.tokenized import ROLES, TokenizedDocument

PARTS = ("abstract", "results", "other", "citance")
EQUAL = np.full(len(PARTS), 1 / len(PARTS))
FILE_KIND = "mixture"
_PART_OF_ROLE = np.array([PARTS.index(role if role in PARTS else "other") for role in ROLES])


class Sections(Weighting):
    file_kind = FILE_KIND

    @functools.cached_property
    def _stored(self) -> arrays.Stored | None:
        return arrays.load(self.path, FILE_KIND) if self.path else None

    @property
    def fitted(self) -> str | None:
        return f"mixture@{self._stored.digest}" if self._stored else None

    def objective(self, candidates: Candidates, background: Background) -> CoverageObjective:
        document, alpha = (
            candidates.document,
            self._stored.arrays["alpha"] if self._stored else EQUAL,
        )
        counts = tf_weights(document, background, candidates.rows)
        return bigram_objective(document, section_weights(document, counts, alpha))


def part_models(document: TokenizedDocument, counts: np.ndarray) -> np.ndarray:
    """A row for each part: its distribution over the surviving terms, or zeros if it has none."""
    bigrams, sentences = occurrences(document)
    cells = (_PART_OF_ROLE[document.roles][sentences] * len(counts) + bigrams)[bigrams >= 0]
    table = np.bincount(cells, minlength=len(PARTS) * len(counts)).reshape(len(PARTS), len(counts))
    table = table * (counts > 0)
    return table / np.maximum(table.sum(axis=1, keepdims=True), 1)


def section_weights(
    document: TokenizedDocument, counts: np.ndarray, alpha: np.ndarray
) -> np.ndarray:
    """A missing part adds nothing. Renormalising the rest would only change the scale."""
    return (alpha[:, None] * part_models(document, counts)).sum(axis=0)
