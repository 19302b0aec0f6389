"""Which sentences may be chosen."""

import numpy as np

from fastsumm.kernels.jit import kernel, leaf


@leaf
def _size(arrays: tuple[np.ndarray, ...], count: int, sentence: int) -> int:
    """A sentence's words for the minimum length; 0 for one that is never chosen."""
    indptr, lengths, originals = arrays
    spoken = indptr[sentence + 1] - indptr[sentence]
    # Bare punctuation is no sentence, unless there is nothing else.
    if originals[sentence] != sentence or (spoken == 0 and indptr[count] > 0):
        return 0
    # Scripts written without spaces have one "word" a sentence, so terms count as well.
    return spoken if spoken > 3 * lengths[sentence] else lengths[sentence]


@kernel(nogil=False)  # it ends sooner than another thread would wake
def eligible(
    arrays: tuple[np.ndarray, ...], count: int, min_words: int, budget: int, in_words: bool
) -> tuple[np.ndarray, np.ndarray, int, bool, bool]:
    """Candidates, their lengths, the budget and its unit, and whether the minimum was lowered."""
    lengths, usable, fitting, longest = arrays[1], 0, 0, 0
    sizes, rows = np.empty(count, np.int64), np.empty(count, np.int64)
    for sentence in range(count):
        sizes[sentence] = size = _size(arrays, count, sentence)
        usable, fitting = (
            usable + (size > 0),
            fitting + ((size > 0) & (lengths[sentence] <= budget)),
        )
        longest = size if size > longest else longest
    if in_words and not fitting:
        in_words, budget = False, 1
    budget = budget if in_words or budget < usable else usable
    least, found, total = min_words if min_words <= longest else longest + 1, 0, 0
    while least > 0:
        found = total = 0
        for sentence in range(count):
            if sizes[sentence] >= least and (lengths[sentence] <= budget or not in_words):
                rows[found], found, total = sentence, found + 1, total + lengths[sentence]
        if found >= (1 if in_words else budget):
            break
        least -= 1
    for at in range(found):
        sizes[at] = lengths[rows[at]]
    budget = total if in_words and total < budget else budget
    return rows[:found], sizes[:found], budget, in_words, found > 0 and least < min_words
