"""The running text of an element."""

import numpy as np

from fastsumm.kernels.jit import leaf
from fastsumm.kernels.xml.buffers import Buffer
from fastsumm.kernels.xml.formulas import add_math, add_tex
from fastsumm.kernels.xml.letters import (
    BEFORE_LINK,
    BREAK,
    LT,
    OPENING,
    SPACE,
    UNTIDY,
    copy_text,
    span_end,
    strip,
)
from fastsumm.kernels.xml.raised import cite, link_type, shift
from fastsumm.kernels.xml.scanner import (
    AFTER,
    EARLIER,
    END,
    INSIDE,
    MARK,
    PARENT,
    STATE,
    TAG,
    VALUES,
)
from fastsumm.kernels.xml.vectors import STEP, copy_words, move
from fastsumm.kernels.xml.vocabulary import (
    BIBR,
    BLOCK,
    CODE,
    FN,
    GRAPHIC,
    INLINE_FORMULA,
    MATH,
    NUMBER,
    SKIPPED,
    SUB,
    SUP,
    TEX_MATH,
    XREF,
)

_SPACE, _NEWLINE, _CLOSE = b" \n]"
_MARKS = OPENING | BEFORE_LINK


@leaf
def find(rows: Buffer, row: int, after: int, tag: int, deep: bool) -> int:
    """The first element of that name from ``row`` on, among siblings unless ``deep``; else 0."""
    while row < after:
        if rows[row, TAG] & NUMBER == tag:
            return row
        row = row + 1 if deep else rows[row, AFTER]
    return 0


@leaf
def _is_inline(
    data: Buffer,
    rows: Buffer,
    row: int,
    classes: Buffer,
    codes: Buffer,
    gap: int,
    size: int,
) -> bool:
    """Whether code is a name within a sentence. The text before it is ``codes[gap:size]``."""
    end = copy_text(data, rows[row, END], LT, codes, size)
    inline = span_end(codes, gap, end, classes, np.int64(SPACE)) < end
    end = size
    for each in range(row, rows[row, AFTER]):
        end = copy_text(data, rows[each, INSIDE], LT, codes, end)
        end = copy_text(data, rows[each, END], LT, codes, end) if each > row else end
    while size < end:
        inline, size = inline & (codes[size] != _NEWLINE), size + 1
    return inline


@leaf
def _close_shifted(
    data: Buffer,
    rows: Buffer,
    row: int,
    names: Buffer,
    classes: Buffer,
    codes: Buffer,
    size: int,
) -> tuple[int, int]:
    """Typesetters split an exponent into its sign and its digits. Gives the last, and the size."""
    parent, last = rows[row, PARENT], row
    link = parent if rows[row, AFTER] == row + 1 else row + 1
    lowered = rows[row, TAG] & NUMBER == SUB
    while (link == parent) & (not lowered) & (last + 1 < rows[parent, AFTER]):
        same = (rows[last + 1, TAG] & NUMBER == SUP) & (rows[last + 1, AFTER] == last + 2)
        if (not same) | (copy_text(data, rows[last, END], LT, codes, size) > size):
            break
        last += 1
        size = copy_text(data, rows[last, INSIDE], LT, codes, size)
    cites = rows[link, TAG] & NUMBER == XREF
    cites &= link_type(data, rows[link, VALUES] * cites, names, codes, size) & NUMBER == BIBR
    return last, shift(
        codes, rows[row, EARLIER], rows[row, MARK], size, lowered, cites, names, classes
    )


@leaf
def _as_line(codes: Buffer, start: int, size: int, classes: Buffer) -> int:
    at = start
    while at < size:
        codes[at], at = codes[at] + _SPACE * (codes[at] == BREAK), at + 1
    first, end = strip(codes, start, size, classes)
    return move(codes, first, end, start)


@leaf
def gather(
    data: Buffer,
    rows: Buffer,
    root: int,
    names: Buffer,
    classes: Buffer,
    codes: Buffer,
) -> int:
    """Write the text within ``root`` to ``codes``, with a BREAK around each block; gives its size.

    It grows piece by piece, and the last two pieces start at ``prior`` and ``last``. For an open
    element, MARK is where its text starts, EARLIER where the piece before it does, and STATE holds
    the classes after which a link needs no look.
    """
    size = last = prior = previous = np.int64(0)  # ``previous`` is the name of the sibling before
    owner, row, at = root, root + 1, rows[root, INSIDE]
    rows[root, STATE] = _MARKS
    while True:
        gap, size = size, copy_text(data, at, LT, codes, size)
        if size > gap:
            prior, last = last, gap
        start, closes = size, row == rows[owner, AFTER]
        if closes & (owner == root):
            return size
        element = owner if closes else row
        entry, after = rows[element, TAG], rows[element, AFTER]
        tag = entry & NUMBER
        formula = (tag >= INLINE_FORMULA) & (tag <= TEX_MATH)
        shifted = (tag == SUP) | (tag == SUB)
        enters, piece = False, True  # a piece may be empty, and then hides the one before it
        if closes:
            owner = rows[element, PARENT]
            if entry & BLOCK:
                codes[size], size = BREAK, size + 1
            elif shifted:
                last, start = rows[element, EARLIER], rows[element, MARK]
                final, size = _close_shifted(data, rows, element, names, classes, codes, size)
                start = size if final > element else start
                element, after = final, rows[final, AFTER]
            elif formula | (entry & SKIPPED != 0):
                last, start = rows[element, EARLIER], rows[element, MARK]
                size = _as_line(codes, start, size, classes)
            else:
                piece = False
        elif entry & SKIPPED:
            enters = tag == CODE and _is_inline(data, rows, row, classes, codes, gap, size)
            codes[size], size = _SPACE, size + 1 - enters
        elif entry & BLOCK:
            codes[size], size, enters = BREAK, size + 1, True
        elif (tag == XREF) & (after == row + 1):
            size = copy_text(data, rows[row, INSIDE], LT, codes, size)
            piece = size > start
            if piece & (start > last) and not classes[codes[start - 1]] & rows[owner, STATE]:
                kind = link_type(data, rows[row, VALUES], names, codes, size) & NUMBER
                adjacent, cites = (previous == XREF) & (gap == start), (kind >= BIBR) & (kind <= FN)
                start, size = cite(codes, prior, last, start, size, adjacent, cites, classes)
                if (size == start + 1) & (codes[start] == _CLOSE):
                    rows[owner, STATE] = OPENING
        elif formula | (tag == MATH):  # once: publishers give MathML, TeX and a picture of it
            math = find(rows, row, after, np.int64(MATH), np.bool_(True))
            tex = find(rows, row, after, np.int64(TEX_MATH), np.bool_(True))
            if math:
                size = add_math(data, rows, math, classes, codes, size)
            elif tex:
                size = add_tex(data, rows[tex, INSIDE], codes, size)
            enters = math + tex == 0
        else:
            enters, piece = tag != GRAPHIC, shifted
        if enters:
            rows[row, MARK], rows[row, EARLIER], rows[row, STATE] = size, last, _MARKS
            owner, previous, at, row = row, 0, rows[row, INSIDE], row + 1
        else:
            previous, at, row = tag, rows[element, END], after
        if piece:
            prior, last = last, start


@leaf
def tidy(
    codes: Buffer,
    size: int,
    line: bool,
    classes: Buffer,
    out: Buffer,
    begun: int,
    to: int,
) -> tuple[int, int]:
    """Add ``codes`` to the text ``out[begun:to]``: one space between words, and unless it is a
    ``line``, an empty line between paragraphs. Gives its new end, and UNTIDY if a character is so.
    """
    at = seen = 0
    gap, codes[size] = 2, BREAK
    while at < size:
        code, at = codes[at], at + 1
        if (code == BREAK) | (classes[code] & SPACE != 0):
            gap = 2 if (gap == 2) | (code == BREAK) & (not line) else 1
            continue
        out[to] = out[to + 1] = _NEWLINE if gap == 2 else _SPACE
        to += gap * (to > begun)
        out[to], to, gap, seen, step = code, to + 1, 0, seen | classes[code], STEP
        while step >= STEP - 1:
            step = copy_words(codes, at, out, to)
            at, to = at + step, to + step
    return to, seen & UNTIDY
