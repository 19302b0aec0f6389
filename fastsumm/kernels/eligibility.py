"""Which sentences may be chosen."""

import numpy as np

from fastsumm.kernels.jit import kernel, leaf
from fastsumm.kernels.scanner import Terms


@leaf
def _size(terms: Terms, count: int, sentence: int) -> int:
    """A sentence's words for the minimum length; 0 for one that is never chosen."""
    stems, words = terms.indptr[sentence + 1] - terms.indptr[sentence], terms.word_counts[sentence]
    # Bare punctuation is no sentence, unless there is nothing else.
    if terms.originals[sentence] != sentence or (stems == 0 and terms.indptr[count] > 0):
        return 0
    # Scripts written without spaces have one "word" a sentence, so terms count as well.
    return stems if stems > 3 * words else words


@kernel(nogil=False)  # it ends sooner than another thread would wake
def eligible(
    terms: Terms, costs: np.ndarray, most: int, min_words: int, needed: int
) -> tuple[np.ndarray, bool]:
    """The distinct sentences that cost at most ``most`` and have at least ``min_words`` words.

    ``costs`` has an entry for each sentence on offer. The minimum is lowered as far as it takes to
    find ``needed`` sentences; the second result says whether that added any.
    """
    count, usable, longest = len(costs), 0, 0
    sizes, rows = np.empty(count, np.int64), np.empty(count, np.int64)
    for sentence in range(count):
        size = _size(terms, count, sentence) if costs[sentence] <= most else 0
        sizes[sentence], usable = size, usable + (size > 0)
        longest = size if size > longest else longest
    least, found = min_words if min_words <= longest else longest + 1, 0
    while least > 0:
        found = 0
        for sentence in range(count):
            if sizes[sentence] >= least:
                rows[found], found = sentence, found + 1
        if found >= needed or found == usable:
            break
        least -= 1
    return rows[:found], found > 0 and least < min_words
