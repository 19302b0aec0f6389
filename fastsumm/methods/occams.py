"""Conroy and Davis (2015): weigh the terms, then cover as much weight as the budget allows."""

import numpy as np

from fastsumm import storage
from fastsumm.kernels.coverage import cover
from fastsumm.methods.candidates import Choice, Task, fill
from fastsumm.methods.counts import tf_weights
from fastsumm.methods.sections import EQUAL, section_weights
from fastsumm.options import WEIGHTS, Options
from fastsumm.text.background import load_background
from fastsumm.text.passages import Passages


class Occams:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._background = load_background(options.background)
        self._alpha = EQUAL
        self.signature = f"weights={options.weights}"
        if options.weights == "nnmf":
            from fastsumm.kernels.factorization import RESTARTS

            restarts = options.restarts or RESTARTS[options.solver]
            self.signature += f" rank={options.rank} solver={options.solver}"
            self.signature += f" restarts={restarts} seed={options.seed}"
        elif options.weights not in WEIGHTS:
            stored = storage.load(options.weights, "mixture")
            self._alpha = stored.arrays["alpha"]
            self.signature = f"weights=mixture@{stored.digest}"
        self.signature += f" background={self._background.digest}"

    def choose(self, passages: Passages, task: Task) -> Choice:
        terms = passages.terms
        weights = self._weights(passages, task)
        chosen, scores = cover(
            terms.indptr,
            terms.bigrams,
            weights,
            terms.lengths,
            task.rows,
            task.budget,
            task.in_words,
        )
        picks = np.flatnonzero(chosen)
        if not len(picks):
            passages.warnings.append("no term has any weight, so the first sentences were taken")
        if not len(picks) or (not task.in_words and len(picks) < task.budget):
            picks = fill(np.lexsort((-scores, 1 - chosen)), task)
        return Choice(picks, scores)

    def _weights(self, passages: Passages, task: Task) -> np.ndarray:
        counts = tf_weights(passages, self._background, task)
        if self._options.weights == "tf":
            return counts
        if self._options.weights == "nnmf":
            from fastsumm.methods.nnmf import nnmf_weights

            return nnmf_weights(passages, counts, self._options)
        return section_weights(passages, counts, self._alpha)
