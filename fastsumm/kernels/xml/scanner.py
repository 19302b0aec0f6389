"""One pass over the bytes, which checks them and notes where each element lies."""

from typing import Any

import numpy as np

from fastsumm.kernels.jit import leaf
from fastsumm.kernels.xml.buffers import Buffer
from fastsumm.kernels.xml.letters import (
    BLANK,
    BLOCK_BITS,
    BLOCKS,
    GT,
    ILLEGAL,
    LT,
    NAME_END,
    NAME_START,
    aside_end,
    decode,
)
from fastsumm.kernels.xml.vectors import (
    STEP,
    common_length,
    count_visible,
    digest,
    name_length,
    plain_length,
)
from fastsumm.kernels.xml.vocabulary import (
    NAMESPACE,
    NUMBER,
    OWNER_SHIFT,
    PLACE_SHIFT,
    PREFIX,
    RESERVED,
    XMLNS,
    entry_of,
)

# Elements are rows in document order. These columns stay as the scanner leaves them:
(
    TAG,  # the entry of its name, without a prefix
    PARENT,
    INSIDE,  # the byte where its text starts
    END,  # the byte where its tail starts
    AFTER,  # the first row that is not inside it
    VALUES,  # three: the quote that opens each attribute that is kept, or 0
) = range(6)
# The others hold what a step needs to remember about an element that is open.
MARK, EARLIER, STATE, ROLE = range(VALUES + 3, VALUES + 7)
COLUMNS = ROLE + 1
# A report has these entries, room for the names of one tag's attributes, and a bit for each block
# of characters that has no classes yet.
DOUBTED, UNKNOWN, VISIBLE, STOPPED, _SEEN = range(5)
_MOST_ATTRIBUTES = 32
WANTED = _SEEN + _MOST_ATTRIBUTES
REPORT = WANTED + BLOCKS // 64
BROKEN, FULL = -1, -2
_ZERO: Any = np.int64(0)  # a plain 0 would have a helper compiled once more, for that value
_SLASH, _COLON, _EQUALS, _BANG, _QUESTION, _QUOTE, _APOSTROPHE = b"/:=!?\"'"


@leaf(forceinline=True)
def _text_end(
    data: Buffer,
    at: int,
    until: int,
    classes: Buffer,
    report: Buffer,
) -> tuple[int, int]:
    """The next tag, byte ``until`` or zero byte, and how many characters before it are visible."""
    visible = 0
    while True:
        step = plain_length(data, at, until)
        visible, at = visible + count_visible(data, at, step), at + step
        if step == STEP:
            continue
        if (data[at] == until) | (data[at] == LT) | (data[at] == 0):
            return at, visible
        code, at = decode(data, at)
        visible += classes[code] & BLANK == 0
        report[DOUBTED] |= classes[code] & ILLEGAL
        if not classes[code]:
            block, report[UNKNOWN] = code >> BLOCK_BITS, 1
            report[WANTED + (block >> 6)] |= 1 << (block & 63)


@leaf(forceinline=True)
def _name(
    data: Buffer, at: int, names: Buffer, classes: Buffer, report: Buffer
) -> tuple[int, int, int]:
    """The entry of its prefix, or -1; where the rest starts; and its end."""
    prefix, local, end = -1, at, at + name_length(data, at)
    while not classes[data[end]] & NAME_END:
        if data[end] == _COLON:
            prefix = entry_of(names, digest(data, at, end - at)) * (local == at)
            local = end + 1
        else:  # the name is long, not ASCII, or wrong
            report[DOUBTED] = 1
        end += 1 + name_length(data, end + 1)
    report[DOUBTED] |= (classes[data[local]] & NAME_START == 0) | (end - at >= STEP)
    return prefix, local, end


@leaf(forceinline=True)
def _blank_end(data: Buffer, at: int, classes: Buffer) -> int:
    while classes[data[at]] & BLANK:
        at += 1
    return at


@leaf(forceinline=True)
def _attributes_end(
    data: Buffer,
    at: int,
    rows: Buffer,
    row: int,
    names: Buffer,
    classes: Buffer,
    report: Buffer,
) -> int:
    """Where the tag should close, or 0."""
    seen = _SEEN
    while classes[data[at]] & BLANK:
        start = _blank_end(data, at + 1, classes)
        if (data[start] == GT) | (data[start] == _SLASH):
            return start
        prefix, local, at = _name(data, start, names, classes, report)
        key = digest(data, local, at - local)
        entry = own = entry_of(names, key)
        if prefix >= 0:
            entry = entry_of(names, digest(data, start, at - start))
        at = _blank_end(data, at, classes)
        quote = _blank_end(data, at + 1, classes)
        if (data[at] != _EQUALS) | ((data[quote] != _QUOTE) & (data[quote] != _APOSTROPHE)):
            return 0
        at = _text_end(data, quote + 1, data[quote], classes, report)[0]
        if data[at] != data[quote]:
            return 0
        length, at = at - quote - 1, at + 1
        if (entry >> OWNER_SHIFT > 0) & (entry >> OWNER_SHIFT & NUMBER == rows[row, TAG] & NUMBER):
            rows[row, VALUES + (entry >> PLACE_SHIFT)] = quote
        good = (prefix & PREFIX) | (entry & RESERVED) != 0
        if (prefix == XMLNS) | (entry == XMLNS):
            address = digest(data, quote + 1, length)
            address += digest(data, quote + 1 + STEP, length - STEP) * (length > STEP)
            good = entry_of(names, address) & NAMESPACE != 0
            good = good | (length == 0) if prefix < 0 else good & (own & PREFIX != 0)
        for other in range(_SEEN, seen):
            good &= report[other] != key
        report[seen] = key
        seen += seen < WANTED - 1
        report[DOUBTED] |= (not good) | (seen == WANTED - 1)
    return at


@leaf
def scan(
    data: Buffer,
    at: int,
    deepest: int,
    room: int,
    rows: Buffer,
    names: Buffer,
    classes: Buffer,
    report: Buffer,
) -> int:
    """Note the element that opens at ``at`` and all within it. Gives their number, BROKEN or FULL.

    What it can read past, but cannot show to be well-formed, sets ``report[DOUBTED]``. That too is
    BROKEN, unless ``deepest`` is 0.
    """
    count = depth = visible = _ZERO
    parent = -1
    while (data[at] == LT) & (report[DOUBTED] * deepest == 0):
        if data[at + 1] == _SLASH:
            length = rows[parent, EARLIER]
            report[DOUBTED] |= common_length(data, at + 2, rows[parent, MARK]) < length
            at = _blank_end(data, at + 2 + length, classes)
            rows[parent, END], rows[parent, AFTER] = at + 1, count
            parent, depth = rows[parent, PARENT], depth - 1
        elif (data[at + 1] == _BANG) | (data[at + 1] == _QUESTION):
            at = aside_end(data, at) - 1
            if at < 0:
                break
        elif count == room:
            return FULL
        else:
            opening = at
            prefix, local, at = _name(data, at + 1, names, classes, report)
            report[DOUBTED] |= (prefix & PREFIX == 0) | (depth >= deepest)
            rows[count, TAG] = entry_of(names, digest(data, local, at - local))
            rows[count, PARENT], rows[count, AFTER] = parent, count + 1
            rows[count, VALUES] = rows[count, VALUES + 1] = rows[count, VALUES + 2] = 0
            rows[count, MARK], rows[count, EARLIER] = opening + 1, at - opening - 1
            at = _attributes_end(data, at, rows, count, names, classes, report)
            if at == 0:
                break
            if data[at] == _SLASH:
                at += 1
                rows[count, INSIDE], rows[count, END] = opening, at + 1
            else:
                rows[count, INSIDE], parent, depth = at + 1, count, depth + 1
            count += 1
        if data[at] != GT:
            break
        if depth == 0:
            report[VISIBLE], report[STOPPED] = visible, at + 1
            return BROKEN if report[DOUBTED] * deepest else count
        at, more = _text_end(data, at + 1, LT, classes, report)
        visible += more
    return BROKEN
