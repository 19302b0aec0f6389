"""Erkan and Radev (2004), "LexRank: Graph-based Lexical Centrality as Salience in Text
Summarization": PageRank on the graph of sentences that resemble one another."""

import numpy as np

from fastsumm.methods.base import Candidates, Method, Selection
from fastsumm.methods.graph import cosines, pagerank
from fastsumm.methods.term_matrix import term_matrix

THRESHOLD = 0.1  # the paper's best


class LexRank(Method):
    def select(self, candidates: Candidates) -> Selection:
        matrix = term_matrix(candidates)
        edges = cosines(matrix, matrix.tf_idf())  # the idf-modified cosine
        np.greater(edges, THRESHOLD, out=edges)
        return candidates.best(pagerank(edges)[matrix.candidates])
