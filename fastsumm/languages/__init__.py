"""Every word list and rule that depends on a language, as data."""

import operator

from fastsumm.languages.base import Language
from fastsumm.languages.english import ENGLISH

__all__ = ["ENGLISH", "LANGUAGES", "Language", "in_any_language"]
LANGUAGES = {language.code: language for language in (ENGLISH,)}


def in_any_language(name: str) -> str:
    """A pattern, such as ``headings.results``, for readers: they do not know the language yet."""
    return f"(?:{'|'.join(filter(None, map(operator.attrgetter(name), LANGUAGES.values())))})"
