"""Evidence recall: how much of the passages that answer a question a summary holds."""

import itertools
from collections.abc import Sequence

from fastsumm.evaluation.rouge import tokens

ORDER = 4


def grams(texts: Sequence[str], unicode: bool = False, order: int = ORDER) -> set[tuple[int, ...]]:
    """The distinct n-grams of stems. None runs from one text into the next."""
    terms = tokens(list(texts), unicode=unicode)
    keys, bounds = terms.stem_keys[terms.stems].tolist(), terms.indptr.tolist()
    return {
        tuple(keys[at : at + order])
        for start, end in itertools.pairwise(bounds)
        for at in range(start, end - order + 1)
    }


def evidence_recall(summary: str, evidence: Sequence[str], unicode: bool = False) -> float | None:
    """The share of the evidence's 4-grams that the summary has. None if it has no word.

    Evidence of fewer than four words is looked for whole.
    """
    for order in range(ORDER, 0, -1):
        if wanted := grams(evidence, unicode, order):
            return len(wanted & grams([summary], unicode, order)) / len(wanted)
    return None
