"""Where the words of sentences stand, and their letters in lower case and without accents.

Text is first folded into 16-bit cells: a letter, BLANK or SIGN. Words are then runs of letters.
"""

import numpy as np

from fastsumm.kernels.characters import DIGIT, HYPHEN, IDEOGRAPH, INVISIBLE, LAST, MARK, NEWLINE
from fastsumm.kernels.hashing import extend, finish, mix
from fastsumm.kernels.jit import leaf
from fastsumm.kernels.windows import (
    between,
    bit_count,
    eight_bytes,
    lowest_bit,
    mapped,
    window32,
    write,
)

BLANK, SIGN = 0, 1
MARGIN = 32  # cells that must be free before and after the text, since a window is written whole
_GREEK_FIRST, _GREEK_LAST = 0x391, 0x3C9
# By a word's length up to 16, the bits of its letters in each four cells.
_LETTER_BITS = np.where(np.arange(16) < np.arange(17)[:, None], LAST, 0).astype(np.uint16).view(int)
# Each holds a SIGN, so no four letters cancel it.
_A, _B, _C, _D = 0x5851F42D00017F2D, 0x2545F4910001DD1D, 0x369DEA0F00013F85, 0x27BB2EE60001B0FD


@leaf
def _folded(code: int, table: np.ndarray) -> tuple[int, int]:
    """A character's class and folded form."""
    entry = table[code if code < LAST else LAST]
    return entry & 0xFF, entry >> 8 if code < LAST else code & LAST | 0x8000


@leaf
def _joins(codes: np.ndarray, table: np.ndarray, at: int) -> bool:
    """Whether a hyphen at ``at`` stands before a Greek letter: TNF-α is the same word as TNFα."""
    return _GREEK_FIRST <= codes[at + 1] <= _GREEK_LAST and _folded(codes[at], table)[0] == HYPHEN


@leaf
def fold(
    codes: np.ndarray, table: np.ndarray, start: int, end: int, cells: np.ndarray, filled: int
) -> int:
    """Write ``codes[start:end]`` from ``cells[filled]`` on, three cells at most for each.

    Returns where the writing ended. Printable ASCII is folded without the table.
    """
    at = start
    while at < end:
        window = window32(codes, at)
        signs = mapped(window, 32, 32, BLANK - 32, SIGN)
        letters = mapped(window, 97, 122, 0, mapped(window, 65, 90, 32, signs))
        write(cells, filled, mapped(window, 48, 57, 0, letters))
        plain = between(window, 32, 126)
        if (plain == 0xFFFFFFFF) & (at + 32 <= end):  # the next step need not wait for the count
            at, filled = at + 32, filled + 32
            continue
        count = min(lowest_bit(~plain), end - at)
        at, filled = at + count, filled + count
        while at < end and not 32 <= codes[at] <= 126:
            filled -= at > start and _joins(codes, table, at - 1) and cells[filled - 2] != BLANK
            kind, folded = _folded(codes[at], table)
            at += 1
            if kind == IDEOGRAPH:
                cells[filled], cells[filled + 1], cells[filled + 2] = BLANK, folded, BLANK
                filled += 3
            elif kind >= DIGIT:
                while folded:
                    cells[filled], filled, folded = folded & LAST, filled + 1, folded >> 16
            elif kind != INVISIBLE and (kind != MARK or cells[filled - 1] == BLANK):
                cells[filled], filled = SIGN if kind > NEWLINE else BLANK, filled + 1
    return filled


@leaf
def find_edges(
    cells: np.ndarray, start: int, end: int, edges: np.ndarray, count: int
) -> tuple[int, int]:
    """Write each word's start and end from ``edges[count]`` on, which needs MARGIN to spare.

    Returns where the writing ended, and the number of runs between blanks.
    """
    runs = in_word = in_run = 0
    for at in range(start, end + 1, 32):
        window, inside = window32(cells, at), (1 << min(end - at, 32)) - 1
        letters, marked = between(window, 2, LAST) & inside, between(window, SIGN, LAST) & inside
        changes = (letters ^ (letters << 1 | in_word)) & 0xFFFFFFFF
        runs += bit_count(marked & ~(marked << 1 | in_run))
        in_word, in_run, stop = letters >> 31, marked >> 31, count + bit_count(changes)
        while count < stop:  # a fixed number at a time, or the branch would be a guess
            for place in range(14):
                edges[np.uint64(count + place)] = at + lowest_bit(changes)
                changes &= changes - 1
            count += 14
        count = stop
    return count, runs


@leaf(forceinline=True)
def spelling_key(cells: np.ndarray, start: int, end: int) -> int:
    """A hash of a word, 16 letters at a time. Unlike a stem's key, it is never stored."""
    key = 0
    while True:
        size = np.uint64(min(end - start, 16))
        a = eight_bytes(cells, start) & _LETTER_BITS[size, 0]
        b = eight_bytes(cells, start + 4) & _LETTER_BITS[size, 1]
        c = eight_bytes(cells, start + 8) & _LETTER_BITS[size, 2]
        d = eight_bytes(cells, start + 12) & _LETTER_BITS[size, 3]
        key = mix(a ^ _A, b ^ _B ^ key) ^ mix(c ^ _C, d ^ _D)
        start += 16
        if start >= end:
            return key


@leaf
def with_signs(codes: np.ndarray, table: np.ndarray, start: int, end: int, key: int) -> int:
    """``key`` carried on over the letters and signs of ``codes[start:end]``."""
    for at in range(start, end):
        kind, folded = _folded(codes[at], table)
        while folded and kind > MARK and not (at + 1 < end and _joins(codes, table, at)):
            key, folded = extend(key, folded & LAST), folded >> 16
    return finish(key)
