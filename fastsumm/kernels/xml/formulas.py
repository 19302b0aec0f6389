"""A formula on one line, from MathML or TeX. Each function adds to ``codes`` and gives its size."""

import numpy as np

from fastsumm.kernels.jit import leaf
from fastsumm.kernels.xml.buffers import Buffer
from fastsumm.kernels.xml.letters import ALPHANUMERIC, LT, copy_text, copy_value, span_end, strip
from fastsumm.kernels.xml.scanner import AFTER, INSIDE, MARK, PARENT, STATE, TAG, VALUES
from fastsumm.kernels.xml.vectors import move
from fastsumm.kernels.xml.vocabulary import (
    ANNOTATION,
    ANNOTATION_XML,
    MFENCED,
    MSQRT,
    MSUBSUP,
    MSUP,
    NUMBER,
)

_OPEN, _CLOSE, _COMMA, _DOLLAR, _ROOT = map(ord, "(),$√")
_JOINS = np.array([*map(ord, "^_/_^")])  # of msup, msub, mfrac and msubsup, and the second of that
_APPLICATION, _TIMES = 0x2061, 0x2062  # invisible operators
_BEGIN, _END = (np.array([*map(ord, rf"\{word}{{document}}")]) for word in ("begin", "end"))
_LONGEST_TEX = 200


@leaf
def _add_fence(data: Buffer, quote: int, usual: int, codes: Buffer, size: int) -> int:
    codes[size] = usual
    return copy_value(data, quote, codes, size) + (quote == 0)


@leaf
def add_math(
    data: Buffer, rows: Buffer, root: int, classes: Buffer, codes: Buffer, size: int
) -> int:
    """STATE is 1 for an element whose parts have signs between them, as in a^b."""
    row = root
    while True:
        tag, after = rows[row, TAG] & NUMBER, rows[row, AFTER]
        rows[row, MARK] = size
        shown = (tag != ANNOTATION) & (tag != ANNOTATION_XML)
        if shown & (after > row + 1):
            parts, child = 0, row + 1
            while child < after:
                parts, child = parts + 1, rows[child, AFTER]
            rows[row, STATE] = (tag >= MSUP) & (tag <= MSUBSUP) & (parts == 2 + (tag == MSUBSUP))
            if tag == MFENCED:
                size = _add_fence(data, rows[row, VALUES], np.int64(_OPEN), codes, size)
            elif tag == MSQRT:
                codes[size], codes[size + 1], size = _ROOT, _OPEN, size + 2
            row += 1
            continue
        if shown:
            end = copy_text(data, rows[row, INSIDE], LT, codes, size)
            at, end = strip(codes, size, end, classes)
            while at < end:
                codes[size] = codes[at]
                size, at = size + ((codes[at] != _APPLICATION) & (codes[at] != _TIMES)), at + 1
        while row != root:  # close it, and each element that ends with it
            parent, start = rows[row, PARENT], rows[row, MARK]
            tag, joined = rows[parent, TAG] & NUMBER, rows[parent, STATE]
            whole = span_end(codes, start, size, classes, np.int64(ALPHANUMERIC)) == size
            if joined & (size - start > 1) & (not whole):
                size = move(codes, start, size, start + 1) + 1
                codes[start], codes[size - 1] = _OPEN, _CLOSE
            if after < rows[parent, AFTER]:
                codes[size] = _JOINS[tag - MSUP + (row > parent + 1)] if joined else _COMMA
                size += joined | (tag == MFENCED)
                break
            if (tag == MFENCED) | (tag == MSQRT):
                size = _add_fence(data, rows[parent, VALUES + 1], np.int64(_CLOSE), codes, size)
            row = parent
        if row == root:
            return size
        row = after


@leaf
def _find(codes: Buffer, at: int, end: int, word: np.ndarray) -> int:
    """Where ``word`` first starts, or ``end``."""
    matched = 0
    while (at < end) & (matched < len(word)):  # its first letter does not recur in it
        matched = matched + 1 if codes[at] == word[matched] else np.int64(codes[at] == word[0])
        at += 1
    return at - matched if matched == len(word) else end


@leaf
def add_tex(data: Buffer, inside: int, codes: Buffer, size: int) -> int:
    """What stands between dollar signs, or else the whole of the document that it is wrapped in."""
    start, end = size, copy_text(data, inside, LT, codes, size)
    while True:
        found = _find(codes, start, end, _BEGIN)
        if found == end:
            break
        start = found + len(_BEGIN)
    at, opened = start, -_LONGEST_TEX - 1
    while at < end:
        if codes[at] == _DOLLAR:
            if (at > opened) & (at - opened <= _LONGEST_TEX):
                return move(codes, opened, at, size)
            opened = at + 1
        at += 1
    return move(codes, start, _find(codes, start, end, _END), size)
