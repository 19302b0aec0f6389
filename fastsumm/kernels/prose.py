"""How much of a text reads like prose."""

import numpy as np

from fastsumm.kernels.characters import (
    CASELESS,
    CLOSE,
    DIGIT,
    HYPHEN,
    IDEOGRAPH,
    INVISIBLE,
    LAST,
    LOWER,
    MARK,
    NEWLINE,
    OPEN,
    QUOTE,
    STOP,
    SYMBOL,
    UPPER,
    WIDE_STOP,
)
from fastsumm.kernels.jit import kernel

_PUNCTUATION = 1 << STOP | 1 << WIDE_STOP | 1 << OPEN | 1 << CLOSE | 1 << QUOTE | 1 << HYPHEN
_PUNCTUATION |= 1 << INVISIBLE | 1 << MARK
_LETTERS = 1 << LOWER | 1 << UPPER | 1 << CASELESS
_COMMA, _COLON, _SEMICOLON = b",:;"
SAMPLES, SAMPLE_SIZE = 10, 256  # a long text is judged by so many stretches of so many characters


@kernel(nogil=False)  # it ends sooner than another thread would wake
def plain_words(codes: np.ndarray, table: np.ndarray, start: int, end: int) -> tuple[int, int]:
    """In samples of ``codes[start:end]``: the plain words, and all runs between white space.

    A plain word is mostly letters, with nothing else but punctuation. Names and titles come in
    runs of capitalised words, so such a word is plain only after a plain word in lower case.
    """
    plain = runs = 0
    step = max(SAMPLE_SIZE, (end - start) // SAMPLES + 1)
    for first in range(start, end, step):
        kinds = letters = capitals = length = 0
        after_lower, last = False, min(first + SAMPLE_SIZE, end)
        for at in range(first, last + 1):
            code = codes[at] if at < last else 32
            kind = table[code if code < LAST else LAST] & 0xFF
            if kind == IDEOGRAPH:
                plain, runs = plain + 1, runs + 1
            elif kind > NEWLINE:
                pause = (
                    (code == _COMMA) | (code == _COLON) | (code == _SEMICOLON) | (code == 0xFF0C)
                )
                kinds |= 1 << (QUOTE if pause else kind)
                joins = letters > 0 and (kind == OPEN or (kind > DIGIT and kinds >> STOP & 1))
                kinds |= joins << SYMBOL  # f(x) and self.name are no words
                letters, capitals = letters + (kind > DIGIT), capitals + (kind == UPPER)
                length += 1
            else:
                if kinds & ~_PUNCTUATION or length > 2:  # tokenized text sets punctuation apart
                    word = letters > 0 and not kinds & ~(_PUNCTUATION | _LETTERS)
                    word = word and 2 * letters > length
                    shouted = capitals == letters and letters > 2
                    plain += word and (capitals == 0 or shouted or after_lower)
                    runs, after_lower = runs + 1, word and capitals == 0
                kinds = letters = capitals = length = 0
    return plain, runs
