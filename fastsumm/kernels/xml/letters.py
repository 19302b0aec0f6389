"""Characters: their classes, and how UTF-8 and references spell them."""

import unicodedata

import numpy as np

from fastsumm.kernels.jit import leaf
from fastsumm.kernels.xml.vectors import STEP, copy_plain, name_length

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
) = (1 << bit for bit in range(16))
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
}
LT, GT, _AMPERSAND, _HASH, _X, _SEMICOLON, _BRACKET, _BANG, _QUESTION = b"<>&#x;]!?"
_DASH, _M, _CR, _LF = b"-m\r\n"
_BAD = 0xFFFF
_HEX = np.array([int(chr(b), 16) if chr(b) in "0123456789abcdefABCDEF" else 16 for b in range(256)])
_NAMES = {b"amp": "&", b"lt": "<", b"gt": ">", b"quot": '"', b"apos": "'"}
_ENTITIES = np.array([(int.from_bytes(name), ord(letter)) for name, letter in _NAMES.items()])
_LEAST = np.array([0, 0x80, 0x800, 0x10000])  # that takes so many more bytes


def learn_block(classes: np.ndarray, block: int) -> None:
    """All of Unicode would take a second, and a paper has letters from a few blocks."""
    points = range(block << BLOCK_BITS, (block + 1) << BLOCK_BITS)
    classes[points.start : points.stop] = [_class_of(chr(point)) for point in points]


def _class_of(letter: str) -> int:
    found = KNOWN | sum(flag for flag, listed in _LISTED.items() if letter in listed)
    category = unicodedata.category(letter)
    if (letter < " " and not found & BLANK) or category == "Cs" or letter in "\ufffe\uffff":
        return KNOWN | ILLEGAL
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
def decode(data: np.ndarray, at: int) -> tuple[int, int]:
    """A character and its end. Whatever XML does not allow gives an ILLEGAL one."""
    code, end = np.int64(data[at]), at + 1
    if code == _AMPERSAND:
        code = 0
        if data[end] == _HASH:
            base = 16 if data[end + 1] == _X else 10
            end += base >> 3
            while (_HEX[data[end]] < base) & (code < 0x110000):
                code, end = code * base + _HEX[data[end]], end + 1
        else:
            name = code
            for _ in range(min(name_length(data, end), 5)):
                name, end = name << 8 | data[end], end + 1
            for each in range(len(_ENTITIES)):
                code += _ENTITIES[each, 1] * (_ENTITIES[each, 0] == name)
        code *= data[end] == _SEMICOLON
        end += data[end] == _SEMICOLON
    elif code >= 0x80:
        more = 1 + (code >= 0xE0) + (code >= 0xF0)
        code = (code & 0x7F >> more) * (code >= 0xC0)
        while (end <= at + more) & (data[end] >> 6 == 2):
            code, end = code << 6 | data[end] & 0x3F, end + 1
        code *= (
            (code >= _LEAST[more])
            & (end > at + more)
            & (data[at] - 0xC0 < 0x35)
            & (data[at] >= 0xC0)
        )
    elif code == _CR:
        code, end = _LF, end + (data[end] == _LF)
    elif (code == _BRACKET) & (data[end] == _BRACKET) & (data[end + 1] == GT):
        code = 0
    return int(code) if (code > 0) & (code < 0x110000) else _BAD, end


@leaf
def aside_end(data: np.ndarray, at: int) -> int:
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
def copy_text(data: np.ndarray, at: int, until: int, codes: np.ndarray, size: int) -> int:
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
def copy_value(data: np.ndarray, quote: int, codes: np.ndarray, size: int) -> int:
    """The same for the attribute that opens at ``quote``, which is 0 if there is none."""
    return copy_text(data, quote + 1, np.int64(data[quote]), codes, size) if quote else size


@leaf
def span_end(codes: np.ndarray, at: int, end: int, classes: np.ndarray, flag: int) -> int:
    """The first place from ``at`` on whose character lacks ``flag``, or ``end``."""
    while at < end and classes[codes[at]] & flag:
        at += 1
    return at


@leaf
def strip(codes: np.ndarray, start: int, end: int, classes: np.ndarray) -> tuple[int, int]:
    """The bounds without white space at either end."""
    while end > start and classes[codes[end - 1]] & SPACE:
        end -= 1
    return span_end(codes, start, end, classes, np.int64(SPACE)), end
