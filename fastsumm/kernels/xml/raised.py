"""Raised and lowered text, and citations that only a style sheet raised.

The text in question is ``codes[start:size]``, and the piece before it starts at ``last``. Each
function rewrites it in place. ``readers/superscripts.py`` has these rules for other formats.
"""

import numpy as np

from fastsumm.kernels.jit import leaf
from fastsumm.kernels.xml.buffers import Buffer
from fastsumm.kernels.xml.letters import (
    BASE,
    DECIMAL,
    DIGIT,
    JOINER,
    OPENING,
    PAUSE,
    SIGN,
    WORD,
    copy_value,
    span_end,
    strip,
)
from fastsumm.kernels.xml.vectors import digest, move
from fastsumm.kernels.xml.vocabulary import ORDINAL, entry_of

_SPACE, _COMMA, _STOP, _CARET, _UNDERSCORE, _OPEN, _CLOSE, _LEFT, _RIGHT = b" ,.^_[]()"


@leaf
def _entry(codes: Buffer, start: int, end: int, names: Buffer) -> int:
    at = start
    while (at < end) & (codes[at] < 0x80):
        at += 1
    return entry_of(names, digest(codes, start, end - start)) * (at == end)


@leaf
def link_type(data: Buffer, quote: int, names: Buffer, codes: Buffer, size: int) -> int:
    return _entry(codes, size, copy_value(data, quote, codes, size), names)


@leaf
def _bracket(codes: Buffer, start: int, first: int, end: int) -> int:
    size = move(codes, first, end, start + 2)
    codes[start], codes[start + 1], codes[size] = _SPACE, _OPEN, _CLOSE
    return size + 1


@leaf
def shift(
    codes: Buffer,
    last: int,
    start: int,
    size: int,
    lowered: bool,
    cites: bool,
    names: Buffer,
    classes: Buffer,
) -> int:
    """10<sup>6</sup> reads 10^6, CO<sub>2</sub> CO2, and a raised citation [3]. Gives the size."""
    first, end = strip(codes, start, size, classes)
    before = classes[codes[start - 1]] if start > last else 0
    if first == end:
        return size
    if lowered:
        if not before & classes[codes[start]] & DIGIT:
            return size
    elif cites & ((classes[codes[first]] | before) & OPENING == 0):
        return _bracket(codes, start, first, end)
    else:
        opening, closing = codes[start], codes[size - 1]
        plain = (opening == _OPEN) & (closing == _CLOSE) | (opening == _LEFT) & (closing == _RIGHT)
        plain |= span_end(codes, start, size, classes, np.int64(SIGN)) == size
        if plain | (before & BASE == 0) | (_entry(codes, start, size, names) & ORDINAL != 0):
            return size
    size = move(codes, first, size, start + 1)
    codes[start] = _UNDERSCORE if lowered else _CARET
    return size


@leaf
def _are_numbers(codes: Buffer, at: int, end: int, classes: Buffer) -> bool:
    """As in 3, 5-17."""
    while True:
        after = span_end(codes, at, end, classes, np.int64(DECIMAL))
        good = (after > at) & (after <= at + 3)
        if (not good) | (after == end) | (classes[codes[after] * (after < end)] & JOINER == 0):
            return good & (after == end)
        at = after + 1 + (codes[after + 1] == _SPACE)


@leaf
def cite(
    codes: Buffer,
    prior: int,
    last: int,
    start: int,
    size: int,
    adjacent: bool,
    cites: bool,
    classes: Buffer,
) -> tuple[int, int]:
    """1947<xref>1</xref> never reads 19471. Gives the last piece's start, and the size.

    A closing bracket that is added is a piece of its own, so that the next link can reopen it.
    """
    final, length = codes[start - 1], start - last
    before = codes[start - 2] if length > 1 else 0
    if not classes[codes[start]] & DIGIT:
        return start, size
    if adjacent & (classes[final] & DIGIT != 0):
        size = move(codes, start, size, start + 1)
        codes[start] = _COMMA
        return start, size
    joins = (length == 1) & (classes[final] & JOINER != 0)
    joins |= (length == 2) & (before == _COMMA) & (final == _SPACE)
    if adjacent & (length == 1) & (final == _CLOSE):
        codes[last], codes[size] = _COMMA, _CLOSE
        return size, size + 1
    if joins & (last == prior + 1) & (codes[prior] == _CLOSE):
        codes[move(codes, last, size, prior)] = _CLOSE
        return size - 1, size
    pause = classes[final] & PAUSE != 0
    letter = before if pause else final
    ends_word = (letter == _RIGHT) | (classes[letter] & WORD != 0)
    ends_word &= (not pause) | (final == _STOP) | (classes[letter] & DECIMAL == 0)
    if cites & ends_word & _are_numbers(codes, start, size, classes):
        return size + 2, _bracket(codes, start, start, size)
    return start, size
