"""An upper bound on extraction: choose sentences while looking at the references."""

from dataclasses import dataclass

import numpy as np

from fastsumm.evaluation.rouge import tokens
from fastsumm.methods.base import Candidates, Method, Selection, Treatment


@dataclass(frozen=True)
class Oracle(Method):
    references: tuple[str, ...] = ()

    skips_short = False
    treatment = Treatment(every_source=False)

    def select(self, candidates: Candidates) -> Selection:
        return _greedy(candidates, self.references)


def _greedy(candidates: Candidates, references: tuple[str, ...]) -> Selection:
    """Keep adding the sentence that most raises ROUGE-2 F1, pooled over the references."""
    k, n = len(references), len(candidates.rows)
    terms = tokens([*references, *candidates.document.texts(candidates.rows)])
    owners = np.repeat(np.arange(k + n), np.diff(terms.indptr))
    width = terms.bigrams[: terms.indptr[k]].max(initial=0) + 1  # the references' ids come first
    shared = (terms.bigrams >= 0) & (terms.bigrams < width)
    counts = np.zeros((k + n, width), np.int32)
    np.add.at(counts, (owners[shared], terms.bigrams[shared]), 1)
    wanted, offered, sizes = counts[:k], counts[k:], np.diff(terms.indptr)[k:]

    def f1(held: np.ndarray, size: np.ndarray) -> np.ndarray:
        hits = sum(np.minimum(held, row).sum(axis=1) for row in wanted)
        return 2 * hits / np.maximum(wanted.sum() + k * (size - 1), 1)

    costs, limit, counted = candidates.budget
    taken, best = np.zeros(n, bool), -1.0
    while (free := ~taken & (costs <= limit - costs[taken].sum())).any():
        values = np.where(
            free, f1(offered[taken].sum(axis=0) + offered, sizes[taken].sum() + sizes), -1
        )
        if not counted and values.max() <= best:
            break
        taken[values.argmax()], best = True, values.max()
    return Selection(np.flatnonzero(taken), f1(offered, sizes))
