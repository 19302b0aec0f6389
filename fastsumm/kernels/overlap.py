"""ROUGE's counts (Lin 2004) on token ids.

Text t has the sentences ``texts[t]:texts[t + 1]`` and sentence s the tokens
``indptr[s]:indptr[s + 1]``. Text 0 is the summary; the others are references.
"""

import numpy as np

from fastsumm.kernels.hashing import finish, intern, table_size
from fastsumm.kernels.jit import inner, kernel

NAMES = ("rouge1", "rouge2", "rouge3", "rouge4", "rougeL", "rougeLsum", "rougeSU4")
_L, _LSUM, _SU = 4, 5, 6
_SKIP = 4
_CELLS = 2**20  # of the table of a longest common subsequence, at one time
_HITS, _IN_SUMMARY, _IN_REFERENCE = range(3)


@inner
def _count(keys: np.ndarray, bounds: np.ndarray, out: np.ndarray, metric: int) -> np.ndarray:
    """Add each reference's clipped matches, and both sizes, to ``out``. Returns the keys' ids."""
    size = bounds[-1]
    ids, firsts = np.empty(size, np.int32), np.empty(size, np.int32)
    distinct = intern(keys, size, np.empty(table_size(size), np.int32), ids, firsts)
    for reference in range(len(out)):
        unused = np.zeros(distinct, np.int32)
        for at in range(bounds[1]):
            unused[ids[at]] += 1
        for at in range(bounds[reference + 1], bounds[reference + 2]):
            out[reference, metric, _HITS] += unused[ids[at]] > 0
            unused[ids[at]] -= 1
        out[reference, metric, _IN_SUMMARY] += bounds[1]
        out[reference, metric, _IN_REFERENCE] += bounds[reference + 2] - bounds[reference + 1]
    return ids


@inner
def _advance(row: np.ndarray, token: int, summary: np.ndarray, leftwards: np.ndarray) -> None:
    """The next row of the table of lengths, in place."""
    diagonal = left = 0
    for j in range(len(summary)):
        above = row[j + 1]
        leftwards[j] = left > above
        left = max(left, above, diagonal + (summary[j] == token))
        row[j + 1], diagonal = left, above


@inner
def _lcs(reference: np.ndarray, summary: np.ndarray) -> int:
    """The length of a longest common subsequence."""
    row, unused = np.zeros(len(summary) + 1, np.int32), np.empty(len(summary), np.bool_)
    for token in reference:
        _advance(row, token, summary, unused)
    return row[-1]


@inner
def _mark_lcs(reference: np.ndarray, summary: np.ndarray, marks: np.ndarray) -> None:
    """Mark a longest common subsequence, with ties broken as in rouge-score.

    The way back needs the table's rows in reverse. A long table is halved again and again, and only
    the row at each cut is kept, so memory grows with the width times the logarithm of the height.
    """
    width, end = len(summary), len(reference)
    block = max(1, min(end, _CELLS // max(width, 1)))
    leftwards = np.empty((block, width), np.bool_)
    depth = 2 + int(np.log2(end // block + 1))
    rows, starts = np.empty((depth, width + 1), np.int32), np.zeros(depth, np.int64)
    rows[0], top, j = 0, 0, width - 1
    while top >= 0 and j >= 0:
        start = starts[top]
        if end - start > block:
            top += 1
            starts[top] = (start + end + 1) // 2
            for at in range(j + 2):
                rows[top, at] = rows[top - 1, at]
            for i in range(start, starts[top]):
                _advance(rows[top], reference[i], summary[: j + 1], leftwards[0])
            continue
        for i in range(start, end):
            _advance(rows[top], reference[i], summary[: j + 1], leftwards[i - start])
        i = end - 1
        while i >= start and j >= 0:
            if reference[i] == summary[j]:
                marks[i] = True
                i, j = i - 1, j - 1
            elif leftwards[i - start, j]:
                j -= 1
            else:
                i -= 1
        top, end = top - 1, start


@inner
def _union_lcs(tokens: np.ndarray, indptr: np.ndarray, texts: np.ndarray, text: int) -> int:
    unused, marks = np.zeros(len(tokens), np.int32), np.zeros(len(tokens), np.bool_)
    for at in range(indptr[texts[1]]):
        unused[tokens[at]] += 1
    hits = 0
    for sentence in range(texts[text], texts[text + 1]):
        start, end = indptr[sentence], indptr[sentence + 1]
        for own in range(texts[1]):
            _mark_lcs(tokens[start:end], tokens[indptr[own] : indptr[own + 1]], marks[start:end])
        for at in range(start, end):
            if marks[at] and unused[tokens[at]] > 0:
                unused[tokens[at]] -= 1
                hits += 1
    return hits


@kernel
def overlaps(
    tokens: np.ndarray, indptr: np.ndarray, texts: np.ndarray, wanted: np.ndarray
) -> np.ndarray:
    """(hits, summary's units, reference's units) for each reference and each wanted metric."""
    n, size = len(texts) - 1, len(tokens)
    out = np.zeros((n - 1, len(wanted), 3), np.int64)
    keys = np.empty(size * (_SKIP + 2 if wanted[_SU] else 1), np.int64)
    bounds, grams = np.zeros(n + 1, np.int64), np.zeros(size, np.int64)
    longest = 0
    for order in range(4):
        longest = order + 1 if wanted[order] else longest
    for order in range(longest):  # an n-gram is the (n - 1)-gram at its start, and one token more
        for text in range(n):
            filled = bounds[text]
            for at in range(indptr[texts[text]], indptr[texts[text + 1]] - order):
                keys[filled] = finish(grams[at] * size + tokens[at + order])
                filled += 1
            bounds[text + 1] = filled
        ids = _count(keys, bounds, out, order)
        for text in range(n):
            for at in range(bounds[text], bounds[text + 1]):
                grams[indptr[texts[text]] + at - bounds[text]] = ids[at]
    if wanted[_SU]:
        for text in range(n):
            filled, end = bounds[text], indptr[texts[text + 1]]
            for at in range(indptr[texts[text]], end - 1):  # ROUGE-1.5.5 omits the last word alone
                for other in range(at, min(at + _SKIP + 2, end)):  # alone, then with each later one
                    keys[filled] = finish((tokens[other] + 1) * (other > at) * size + tokens[at])
                    filled += 1
            bounds[text + 1] = filled
        _count(keys, bounds, out, np.int64(_SU))
    summary = tokens[: indptr[texts[1]]]
    for text in range(1, n):
        reference = tokens[indptr[texts[text]] : indptr[texts[text + 1]]]
        for metric in range(_L, _LSUM + 1):
            out[text - 1, metric, _IN_SUMMARY], out[text - 1, metric, _IN_REFERENCE] = (
                len(summary),
                len(reference),
            )
        if wanted[_L]:
            out[text - 1, _L, _HITS] = _lcs(reference, summary)
        if wanted[_LSUM]:
            out[text - 1, _LSUM, _HITS] = _union_lcs(tokens, indptr, texts, text)
    return out
