"""Which sentences a method may choose from, and how much it may take."""

import numpy as np

from fastsumm.kernels.eligibility import eligible
from fastsumm.methods.base import Candidates
from fastsumm.methods.budget import Budget, Length
from fastsumm.text.tokenized import TokenizedDocument


def find_candidates(
    document: TokenizedDocument, length: Length, min_words: int, query: str | None = None
) -> Candidates:
    """Distinct sentences of at least ``min_words`` words; shorter ones too if those are too few.

    When no sentence fits the length, the budget is one sentence, which is then cut short.
    """
    count, limit, counted = document.count, length.limit(document.count), length.counts_sentences
    costs = np.ones(count, np.int64) if counted else document.terms.word_counts[:count]
    needed = limit if counted else 1
    rows, relaxed = eligible(document.terms, costs, limit, min(min_words, 2**31), needed)
    if not len(rows) and not counted:
        return find_candidates(document, Length("sentences", 1), min_words, query)
    if relaxed:
        document.warnings.append(
            "too few sentences have min_words words and fit, so shorter ones were allowed"
        )
    costs = costs[rows]
    return Candidates(document, rows, Budget(costs, min(limit, int(costs.sum())), counted), query)
