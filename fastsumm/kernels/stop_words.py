"""The evidence for a text's language: whose stop words it has, and its script."""

from typing import NamedTuple

import numpy as np

from fastsumm.kernels.characters import DIGIT, IDEOGRAPH, INVISIBLE, LAST, MARK
from fastsumm.kernels.hashing import SEED, extend, finish, look_up
from fastsumm.kernels.jit import kernel

SAMPLES, SAMPLE_SIZE = 5, 200  # a long text is judged by so many stretches of so many characters
_LAST_LATIN = 0x24F


class Evidence(NamedTuple):
    hits: np.ndarray  # (languages,) words that are among each one's stop words
    words: int
    not_latin: int  # words that end in another script
    ideographs: int


@kernel(nogil=False)  # it ends sooner than another thread would wake
def count_stop_words(
    codes: np.ndarray,
    table: np.ndarray,
    stop_words: np.ndarray,
    languages: int,
    start: int,
    end: int,
) -> Evidence:
    """In samples of ``codes[start:end]``. ``stop_words`` has a bit for each language."""
    hits, words, not_latin, ideographs = np.empty(languages, np.int64), 0, 0, 0
    for language in range(languages):
        hits[language] = 0
    for first in range(start, end, max(SAMPLE_SIZE, (end - start) // SAMPLES + 1)):
        key, last, letter = SEED, min(first + SAMPLE_SIZE, end), 0
        for at in range(first, last + 1):
            entry = table[min(codes[at], LAST) if at < last else 32]
            kind, folded = entry & 0xFF, entry >> 8
            if kind > DIGIT or kind == IDEOGRAPH:
                letter = folded & LAST
                while folded:
                    key, folded = extend(key, folded & LAST), folded >> 16
            if letter and kind <= DIGIT and not INVISIBLE <= kind <= MARK:
                bits = look_up(stop_words, finish(key))
                for language in range(languages if bits else 0):
                    hits[language] += bits >> language & 1
                words, ideographs = words + 1, ideographs + (kind == IDEOGRAPH)
                key, letter, not_latin = SEED, 0, not_latin + (letter > _LAST_LATIN)
    return Evidence(hits, words, not_latin, ideographs)
