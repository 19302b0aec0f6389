"""Bigrams that pass the G test, weighted by their counts (Conroy and Davis 2015, section 4)."""

import numpy as np

from fastsumm.kernels.coverage import CoverageObjective
from fastsumm.kernels.gstat import surviving_counts
from fastsumm.methods.base import Candidates
from fastsumm.methods.coverage.weighting import Weighting, bigram_objective
from fastsumm.text.background import Background
from fastsumm.text.tokenized import ROLES, TokenizedDocument


class TermFrequency(Weighting):
    def objective(self, candidates: Candidates, background: Background) -> CoverageObjective:
        document = candidates.document
        return bigram_objective(document, tf_weights(document, background, candidates.rows))


def occurrences(document: TokenizedDocument) -> tuple[np.ndarray, np.ndarray]:
    """Each word's bigram (-1 for none) and sentence. The paper's parts hold no title."""
    sentences = document.sentence_of_word()
    in_title = (document.roles == ROLES["title"])[sentences]
    return np.where(in_title, np.int32(-1), document.terms.bigrams), sentences


def tf_weights(
    document: TokenizedDocument, background: Background, rows: np.ndarray | None = None
) -> np.ndarray:
    """Counts of the bigrams that survive; of all, if none in the sentences ``rows`` does."""
    bigrams, sentences = occurrences(document)
    keys = document.terms.bigram_keys
    counts, kept = surviving_counts(bigrams, keys, background.table, float(background.bigrams))
    if rows is not None:
        offered = np.zeros(len(document.roles), bool)
        offered[rows] = True
        own = bigrams[offered[sentences] & (bigrams >= 0)]
        if len(own) and not kept[own].any():
            document.warnings.append("no term passed the G test, so all terms were kept")
            return counts
    return counts * kept
