"""A text's language, from its stop words."""

import functools

import numpy as np

from fastsumm.kernels.stop_words import count_stop_words
from fastsumm.languages import ENGLISH, LANGUAGES, NEUTRAL
from fastsumm.metadata import stated
from fastsumm.option_fields import must_be
from fastsumm.text.alphabet import character_table, word_table

_CODES = list(LANGUAGES)
_ENOUGH_WORDS = 30  # fewer may well hold no stop word
_LEAST_SHARE = 0.12  # prose has a quarter and more of its own language's
_MARGIN = 1.5  # over English, which short or doubtful text is taken to be
_CONTRADICTION = 2.5  # over the stated language: converters and web pages often state a wrong one


def iso_code(name: object) -> str:
    """ "fr" for "fr", "FR", "fr-CA" or "French"; else nothing."""
    if not isinstance(name, str):
        return ""
    return name if name in LANGUAGES else str(stated(language=name).get("language", ""))


check_language = must_be("an ISO 639-1 code, such as fr", iso_code)


@functools.cache
def _stop_words() -> np.ndarray:
    return word_table([language.stop_words for language in LANGUAGES.values()])


def detect_language(codes: np.ndarray, start: int, end: int, claimed: str = "") -> str:
    """The code of the language that is ``claimed``, unless the text plainly has another."""
    found = count_stop_words(codes, character_table(), _stop_words(), len(_CODES), start, end)
    hits = dict(zip(_CODES, found.hits.tolist(), strict=True))
    best = max(hits, key=hits.__getitem__)
    plain = hits[best] >= max(2, _LEAST_SHARE * found.words)
    if claimed and not (
        plain
        and found.words >= _ENOUGH_WORDS
        and hits[best] > _CONTRADICTION * hits.get(claimed, np.inf)
    ):
        return claimed
    if 2 * found.ideographs > found.words:
        return "ja" if hits["ja"] > _LEAST_SHARE * found.words else "zh"
    if plain and hits[best] > _MARGIN * hits[ENGLISH.code]:
        return best
    foreign = found.words >= _ENOUGH_WORDS and hits[ENGLISH.code] < _LEAST_SHARE * found.words
    return NEUTRAL.code if foreign or 2 * found.not_latin > found.words else ENGLISH.code
