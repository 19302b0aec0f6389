"""A quick estimate of what cleaning does to each sentence's length."""

import numpy as np

from fastsumm.kernels.characters import DIGIT, INVISIBLE, LAST, UPPER
from fastsumm.kernels.jit import kernel, leaf

_ROUND, _ROUND_END, _SQUARE, _SQUARE_END, _SEMICOLON, _DOT, _EQUALS = map(ord, "()[];.=")


@leaf
def _item(
    codes: np.ndarray, table: np.ndarray, start: int, end: int, stems: np.ndarray
) -> tuple[int, int]:
    """Where the bracket's item from ``start`` ends, and its words if it looks like a mark."""
    words = letters = stem = digits = 0
    at, capital, year, value = start, False, False, False
    while at < end and codes[at] not in (_ROUND_END, _SQUARE_END, _SEMICOLON, _ROUND, _SQUARE):
        entry = table[codes[at] if codes[at] < LAST else LAST]
        kind = entry & 0xFF
        words += kind < INVISIBLE and at > start
        if kind > DIGIT:
            stem = stem << 16 | (entry >> 8 & LAST) if letters < 3 else stem
            letters, capital = letters + 1, capital or kind == UPPER
        value |= codes[at] == _EQUALS or (digits > 0 and codes[at] == _DOT)
        digits = digits + 1 if kind == DIGIT else 0
        year |= digits == 4 and capital
        at += 1
    is_mark = year or (letters == 0 and codes[start - 1] == _SQUARE)
    for known in range(len(stems)):
        is_mark |= stem == stems[known]
    return at, words + 1 if is_mark and not value else 0


@kernel(nogil=False)
def unmarked_words(
    codes: np.ndarray,
    table: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    words: np.ndarray,
    brackets: np.ndarray,
    stems: np.ndarray,
) -> np.ndarray:
    """Each sentence's ``words``, less those in ``brackets`` that look like citations or pointers.

    ``stems`` has the first three letters of each pointer's label, in 16 bits each.
    """
    left, n = np.empty(len(starts), np.int64), 0
    for sentence in range(len(starts)):
        count, end = words[sentence], ends[sentence]
        while n < len(brackets) and brackets[n] < end:
            at, goes_on = brackets[n], brackets[n] >= starts[sentence]
            while goes_on:
                at, marked = _item(codes, table, at + 1, end, stems)
                count, goes_on = count - marked, at < end and codes[at] == _SEMICOLON
            n += 1
        left[sentence] = count if count > 0 else 1
    return left


@kernel(nogil=False)
def with_long_forms(
    costs: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    uses: np.ndarray,
    extras: np.ndarray,
    limit: int,
) -> np.ndarray:
    """``costs`` with each sentence's likely share of ``extras``, the costs of the long forms.

    A long form is written once, so the more often its abbreviation is likely to occur in a summary
    of ``limit``, the less each use pays. A sentence that fits without long forms still fits.
    """
    counts, total = np.zeros(len(extras), np.int64), 1
    for use in range(len(uses)):
        counts[uses[use, 2]] += 1
    for cost in costs:
        total += cost
    result, last, use = costs.copy(), np.zeros(len(extras), np.int64), 0
    for sentence in range(len(costs)):
        added = 0.0
        while use < len(uses) and uses[use, 0] < ends[sentence]:
            number = uses[use, 2]
            if uses[use, 0] >= starts[sentence] and last[number] <= sentence:
                last[number] = sentence + 1
                others = (counts[number] - 1) * min(1.0, max(0, limit - costs[sentence]) / total)
                added += 0.0 if uses[use, 3] else extras[number] / (1 + others)
            use += 1
        if costs[sentence] <= limit:
            result[sentence] = min(costs[sentence] + int(added + 0.5), limit)
    return result
