"""Every word list and rule that depends on a language, as data."""

import dataclasses
import functools
import operator

from fastsumm.languages.base import Language
from fastsumm.languages.chinese import CHINESE
from fastsumm.languages.english import ENGLISH
from fastsumm.languages.french import FRENCH
from fastsumm.languages.german import GERMAN
from fastsumm.languages.others import OTHERS
from fastsumm.languages.portuguese import PORTUGUESE
from fastsumm.languages.russian import RUSSIAN
from fastsumm.languages.spanish import SPANISH

__all__ = ["ENGLISH", "LANGUAGES", "NEUTRAL", "Language", "in_any_language", "language_of"]
LANGUAGES = {
    language.code: language
    for language in (ENGLISH, GERMAN, SPANISH, FRENCH, PORTUGUESE, RUSSIAN, CHINESE, *OTHERS)
}


@functools.cache
def language_of(code: str, porter_stems: bool = False) -> Language:
    """An unknown language gets the neutral rules. Stored tables of terms need Porter's stems."""
    language = LANGUAGES.get(code) or Language(code)
    if porter_stems and not language.porter_stems:
        return dataclasses.replace(language, porter_stems=True)
    return language


NEUTRAL = language_of("und", False)  # ISO 639's code for a language that is not known


def in_any_language(name: str) -> str:
    """A pattern, such as ``headings.results``, for readers: they do not know the language yet."""
    return f"(?:{'|'.join(filter(None, map(operator.attrgetter(name), LANGUAGES.values())))})"
