"""Zheng and Lapata (2019), "Sentence Centrality Revisited for Unsupervised Summarization": PacSum,
in which a link to an earlier sentence counts otherwise than a link to a later one."""

from dataclasses import dataclass

import numpy as np

from fastsumm.encoder.base import EncoderOptions
from fastsumm.kernels.jit import kernel
from fastsumm.methods.base import Candidates, Method, Selection
from fastsumm.methods.graph import cosines
from fastsumm.methods.term_matrix import term_matrix

# The paper tunes λ1, λ2 and β for each corpus. On biomedical papers these did best, with β = 0.
BACKWARD, FORWARD = 0.3, 0.7


@dataclass(frozen=True)
class PacSum(Method, EncoderOptions):
    """On tf-idf, unless a model or an encoder is named."""

    @property
    def encoder_options(self) -> EncoderOptions | None:
        return self if self.model or self.encoder is not None else None

    def uses(self, name: str) -> bool:
        return super().uses(name) and self.encoder_options is not None

    def select(self, candidates: Candidates) -> Selection:
        if self.encoder_options:
            return candidates.best(_centrality(candidates.vectors @ candidates.vectors.T))
        matrix = term_matrix(candidates)
        return candidates.best(_centrality(cosines(matrix, matrix.tf_idf()))[matrix.candidates])


@kernel
def _centrality(similarities: np.ndarray) -> np.ndarray:
    n, least, centrality = len(similarities), np.inf, np.zeros(len(similarities))
    for i in range(n):
        for j in range(i):
            least = min(least, similarities[i, j])
    for later in range(n):
        for earlier in range(later):
            edge = similarities[later, earlier] - least
            centrality[later] += BACKWARD * edge
            centrality[earlier] += FORWARD * edge
    return centrality
