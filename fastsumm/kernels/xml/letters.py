"""Characters: their classes, and how UTF-8 and references spell them."""

import unicodedata

import numpy as np

from fastsumm.kernels.jit import leaf
from fastsumm.kernels.xml.buffers import Buffer
from fastsumm.kernels.xml.vectors import STEP, copy_plain, digest, key_of, name_length

BREAK = 0  # between paragraphs; XML cannot hold it
BLOCK_BITS, BLOCKS = 7, 0x110000 >> 7
(
    KNOWN,  # set by ``learn_block``
    ILLEGAL,  # in XML
    BLANK,  # XML's own white space
    SPACE,
    DIGIT,
    DECIMAL,
    ALPHANUMERIC,
    WORD,
    UNTIDY,  # ``readable`` may drop it or join it to the letter before
    SIGN,  # raised, but no exponent
    OPENING,
    BEFORE_LINK,  # a link after it needs no look, until citations prove to be bare
    JOINER,  # of citation numbers
    PAUSE,
    BASE,  # an exponent may follow it
    NAME_START,
    NAME_END,
) = (1 << bit for bit in range(17))
_LISTED = {
    BLANK: " \t\r\n",
    WORD: "_",
    SIGN: "®™©°*†‡§+−–/-",
    OPENING: "[(",
    BEFORE_LINK: " \xa0,-–",
    JOINER: ",-–−",
    PAUSE: ".,;:",
    BASE: ")].,",
    NAME_START: "_",
    NAME_END: "\0 \t\r\n/=>",
}
LT = np.int64(ord("<"))  # a plain int would have each helper compiled once more, for that value
GT, _AMPERSAND, _HASH, _X, _SEMICOLON, _BRACKET, _BANG, _QUESTION = b">&#x;]!?"
_DASH, _M, _CR, _LF = b"-m\r\n"
_BAD = 0xFFFF
_HEX = np.array([int(chr(b), 16) if chr(b) in "0123456789abcdefABCDEF" else 16 for b in range(256)])
_ENTITIES = np.array([*b"&<>\"'"])
_ENTITY_KEYS = np.array([*map(key_of, ("amp", "lt", "gt", "quot", "apos"))])
_LEAST = np.array([0, 0x80, 0x800, 0x10000])  # that takes so many more bytes


def learn_block(classes: np.ndarray, block: int) -> None:
    """All of Unicode would take a second, and a paper has letters from a few blocks."""
    points = range(block << BLOCK_BITS, (block + 1) << BLOCK_BITS)
    classes[points.start : points.stop] = [_class_of(chr(point)) for point in points]


def _class_of(letter: str) -> int:
    found = KNOWN | sum(flag for flag, listed in _LISTED.items() if letter in listed)
    category = unicodedata.category(letter)
    if (letter < " " and not found & BLANK) or category == "Cs" or letter in "\ufffe\uffff":
        return found | ILLEGAL
    if letter.isspace():
        return found | SPACE
    if letter.isalnum():
        found |= (
            ALPHANUMERIC | WORD | BASE | DIGIT * letter.isdigit() | DECIMAL * letter.isdecimal()
        )
        found |= NAME_START * (letter.isascii() and letter.isalpha())
    joins = category[0] == "M" or "\u1100" <= letter <= "\u11ff" or letter >= "\ufb00"
    stays = letter.isprintable() and not joins and unicodedata.is_normalized("NFC", letter)
    return found if stays else found | UNTIDY


@leaf
def _reference(data: Buffer, at: int) -> tuple[int, int]:
    """What follows an ampersand."""
    code = 0
    if data[at] == _HASH:
        base = 16 if data[at + 1] == _X else 10
        at += base >> 3
        while (_HEX[data[at]] < base) & (code < 0x110000):
            code, at = code * base + _HEX[data[at]], at + 1
    else:
        length = name_length(data, at)
        key, at = digest(data, at, length), at + length
        for each in range(len(_ENTITIES)):
            code += _ENTITIES[each] * (_ENTITY_KEYS[each] == key)
    closed = data[at] == _SEMICOLON
    return code * closed, at + closed


@leaf
def decode(data: Buffer, at: int) -> tuple[int, int]:
    """A character and its end. Whatever XML does not allow gives an ILLEGAL one."""
    code = first = data[at]
    end = at + 1
    if first == _AMPERSAND:
        code, end = _reference(data, end)
    elif first >= 0x80:
        more = 1 + (first >= 0xE0) + (first >= 0xF0)
        code &= 0x7F >> more  # a fifth leading 1 stays, and makes it too large
        while (end <= at + more) & (data[end] >> 6 == 2):
            code, end = code << 6 | data[end] & 0x3F, end + 1
        code *= (code >= _LEAST[more]) & (end > at + more) & (first >= 0xC0)
    elif first == _CR:
        code, end = _LF, end + (data[end] == _LF)
    elif (first == _BRACKET) & (data[end] == _BRACKET) & (data[end + 1] == GT):
        code = 0
    return code if (code > 0) & (code < 0x110000) else _BAD, end


@leaf
def aside_end(data: Buffer, at: int) -> int:
    """The end of the comment or processing instruction at ``at``, if it is plain ASCII; else 0."""
    if data[at + 1] == _BANG:
        closing, good, at = _DASH, (data[at + 2] == _DASH) & (data[at + 3] == _DASH), at + 4
    else:
        first = data[at + 2] | 0x20
        good = (first >= 0x61) & (first <= 0x7A) & ((first != _X) | (data[at + 3] | 0x20 != _M))
        closing, at = _QUESTION, at + 2 + name_length(data, at + 2)
        good &= (data[at] <= 0x20) | ((data[at] == _QUESTION) & (data[at + 1] == GT))
    second = _DASH if closing == _DASH else GT
    while good & ((data[at] != closing) | (data[at + 1] != second)):
        byte, at = data[at], at + 1
        good = (byte < 0x80) & ((byte >= 0x20) | (byte == _LF) | (byte == _CR) | (byte == 9))
    at += 2 + (closing == _DASH)
    return at * (good & (data[at - 1] == GT))


@leaf
def copy_text(data: Buffer, at: int, until: int, codes: Buffer, size: int) -> int:
    """Add the characters before the next tag, or before the byte ``until``; gives the new size."""
    while True:
        step = copy_plain(data, at, until, codes, size)
        at, size = at + step, size + step
        if step == STEP:
            continue
        if (data[at] != until) & (data[at] != LT):
            codes[size], at = decode(data, at)
            size += 1
        elif (data[at] == LT) & ((data[at + 1] == _BANG) | (data[at + 1] == _QUESTION)):
            at = aside_end(data, at)
        else:
            return size


@leaf
def copy_value(data: Buffer, quote: int, codes: Buffer, size: int) -> int:
    """The same for the attribute that opens at ``quote``, which is 0 if there is none."""
    return copy_text(data, quote + 1, data[quote], codes, size) if quote else size


@leaf
def span_end(codes: Buffer, at: int, end: int, classes: Buffer, flag: int) -> int:
    """The first place from ``at`` on whose character lacks ``flag``, or ``end``."""
    while at < end and classes[codes[at]] & flag:
        at += 1
    return at


@leaf
def strip(codes: Buffer, start: int, end: int, classes: Buffer) -> tuple[int, int]:
    """The bounds without white space at either end."""
    while end > start and classes[codes[end - 1]] & SPACE:
        end -= 1
    return span_end(codes, start, end, classes, np.int64(SPACE)), end
