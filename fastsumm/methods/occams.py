"""Conroy and Davis (2015): weigh the terms, then cover as much weight as the budget allows."""

import numpy as np

from fastsumm import storage
from fastsumm.kernels.coverage import cover
from fastsumm.methods import learned
from fastsumm.methods.candidates import Choice, Task, Worth, fill
from fastsumm.methods.counts import tf_weights
from fastsumm.methods.focus import focused_worth
from fastsumm.methods.given import GivenWeights
from fastsumm.methods.sections import EQUAL, section_weights
from fastsumm.options import WEIGHTS, Options
from fastsumm.text.background import load_background
from fastsumm.text.passages import Passages


class Occams:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._background = load_background(options.background)
        self._alpha = EQUAL
        self._model = learned.shipped_model() if options.weights == "learned" else None
        self._given: GivenWeights | None = None
        name = options.weights
        if not isinstance(name, str):
            self._given = GivenWeights(name)
            name = f"given@{self._given.digest}"
        elif name == "nnmf":
            from fastsumm.kernels.factorization import RESTARTS

            name += f" rank={options.rank} solver={options.solver}"
            name += f" restarts={options.restarts or RESTARTS[options.solver]} seed={options.seed}"
        elif name not in WEIGHTS:
            stored = storage.load(name, "learned", "mixture")
            if stored.kind == "learned":
                self._model = learned.model_from(stored)
            else:
                self._alpha, name = stored.arrays["alpha"], f"mixture@{stored.digest}"
        if self._model:
            name = f"learned@{self._model.digest}"
        self.signature = f"weights={name} background={self._background.digest}"

    def choose(self, passages: Passages, task: Task, query: str | None) -> Choice:
        terms, worth = passages.terms, self._worth(passages, task)
        if query:
            worth = focused_worth(worth, passages, task, query)
        text = (*(worth.terms or (terms.indptr, terms.bigrams)), terms.lengths)
        chosen, scores = cover(text, task.rows, worth[:4], task.budget, task.in_words)
        picks = chosen.nonzero()[0]
        if not len(picks):
            passages.warnings.append("no term has any weight, so the first sentences were taken")
        if not len(picks) or (not task.in_words and len(picks) < task.budget):
            picks = fill(np.lexsort((-scores, 1 - chosen)), task)
        return Choice(picks, scores, worth)

    def _worth(self, passages: Passages, task: Task) -> Worth:
        if self._given:
            return self._given.worth(passages)
        if self._model:
            if worth := learned.learned_worth(passages, self._model):
                return worth
            passages.warnings.append(
                "the text is far from the model's vocabulary (another language?), "
                "so count weights were used"
            )
        counts = tf_weights(passages, self._background, task)
        if self._model or self._options.weights == "tf":
            return Worth(counts)
        if self._options.weights == "nnmf":
            from fastsumm.methods.nnmf import nnmf_weights

            return Worth(nnmf_weights(passages, counts, self._options))
        return Worth(section_weights(passages, counts, self._alpha))
