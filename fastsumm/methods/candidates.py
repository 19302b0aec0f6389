"""Which sentences a method may choose from, and how much it may take."""

import numpy as np

from fastsumm.kernels.eligibility import eligible
from fastsumm.methods.base import Candidates
from fastsumm.methods.budget import Budget, Length
from fastsumm.text.tokenized import TokenizedDocument

_FEW = 32  # so few sentences are all cleaned to be counted; more would take longer than the method


def find_candidates(
    document: TokenizedDocument,
    length: Length,
    min_words: int,
    query: str | None = None,
    clean: bool = False,
) -> Candidates:
    """Distinct sentences of at least ``min_words`` words; shorter ones too if those are too few.

    When no sentence fits the length, the budget is one sentence, which is then cut short.
    """
    count, limit, counted = document.count, length.limit(document.count), length.counts_sentences
    if counted:
        costs = np.ones(count, np.int64)
    elif clean:
        costs, limit = _cleaned_costs(document, length)
    elif length.unit == "words":
        costs = document.terms.word_counts[:count]
    else:
        costs, limit = _line_costs(document.texts(np.arange(count)), length)
    needed = limit if counted else 1
    rows, relaxed = eligible(document.terms, costs, limit, min(min_words, 2**31), needed)
    if not len(rows) and not counted:
        return find_candidates(document, Length("sentences", 1), min_words, query)
    if relaxed:
        document.warnings.append(
            "too few sentences have min_words words and fit, so shorter ones were allowed"
        )
    costs = costs[rows]
    return Candidates(
        document, rows, Budget(costs, min(limit, sum(costs.tolist())), counted), query
    )


def _cleaned_costs(document: TokenizedDocument, length: Length) -> tuple[np.ndarray, int]:
    from fastsumm.text.cleaning import cleaner_of

    cleaner, in_words = cleaner_of(document), length.unit == "words"
    if in_words and document.count > _FEW:
        costs, limit = cleaner.estimated_words(), length.limit(0)
    else:
        costs, limit = _line_costs(list(map(cleaner.alone, range(document.count))), length)
    return cleaner.with_long_forms(costs, limit, None if in_words else length.size), limit


def _line_costs(lines: list[str], length: Length) -> tuple[np.ndarray, int]:
    """Each line pays for a line break, so the limit gains the one that the last line lacks."""
    around = length.size("")  # a tokenizer's special tokens
    line_break = max(0, length.size("a\na") - 2 * length.size("a") + around)
    sizes = np.fromiter(map(length.size, lines), np.int64, len(lines))
    return np.maximum(sizes - around + line_break, 1), length.limit(0) - around + line_break
