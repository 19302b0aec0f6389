"""Mihalcea and Tarau (2004), "TextRank: Bringing Order into Texts": PageRank on shared words."""

import numpy as np

from fastsumm.kernels.jit import kernel
from fastsumm.methods.base import Candidates, Method, Selection
from fastsumm.methods.graph import pagerank, products
from fastsumm.methods.term_matrix import term_matrix


class TextRank(Method):
    def select(self, candidates: Candidates) -> Selection:
        matrix = term_matrix(candidates)
        edges = products(matrix, np.ones(len(matrix.terms)))
        _normalise(edges, np.log(np.maximum(matrix.sizes, 1)))
        return candidates.best(pagerank(edges)[matrix.candidates])


@kernel
def _normalise(shared: np.ndarray, logs: np.ndarray) -> None:
    """The similarity of section 4.1: words in common, over log |Si| + log |Sj|."""
    for i in range(len(shared)):
        for j in range(len(shared)):
            total = logs[i] + logs[j]  # 0 between two sentences of one word
            shared[i, j] /= total if total > 0 else 1.0
        shared[i, i] = 0
