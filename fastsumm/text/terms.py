"""Sentences as flat arrays of term ids."""

import functools
import itertools
from collections.abc import Sequence

import numpy as np

from fastsumm.kernels.hashing import build_table
from fastsumm.kernels.scanner import Terms, scan
from fastsumm.kernels.splitter import SentenceSpans
from fastsumm.languages import ENGLISH, Language
from fastsumm.text.alphabet import character_table, code_points, word_table
from fastsumm.text.sentences import find_sentences

# glibc hands freed memory back to the system above twice the largest block it has seen freed. One
# large block, never touched, keeps each document's scratch arrays from being faulted in anew.
np.empty(2**23, np.uint8)


_PORTER = np.empty(0, np.int64)
_PORTER.flags.writeable = False  # as tables are


@functools.cache
def _suffixes(language: Language) -> np.ndarray:
    return _PORTER if language.porter_stems else word_table([language.suffixes[::-1]])


def terms_at(codes: np.ndarray, spans: SentenceSpans, language: Language = ENGLISH) -> Terms:
    return scan(codes, character_table(), spans.start, spans.end, 0, _suffixes(language))


def terms_of(text: str, language: Language = ENGLISH) -> Terms:
    codes = code_points(text)
    return terms_at(codes, find_sentences(codes, [0], [len(text)], "rules", language)[0], language)


def terms_of_each(
    pieces: list[str],
    table: np.ndarray | None = None,
    stem_from: int = 0,
    language: Language = ENGLISH,
) -> Terms:
    """The terms of ``pieces``, each taken as one sentence."""
    bounds = np.array([0, *itertools.accumulate(map(len, pieces))], np.int64)
    codes, table = code_points("".join(pieces)), character_table() if table is None else table
    return scan(codes, table, bounds[:-1], bounds[1:], stem_from, _suffixes(language))


def stem_table(lists: Sequence[str], language: Language) -> np.ndarray:
    """A table for ``look_up`` whose value for a stem has bit i set if ``lists[i]`` holds it."""
    terms = terms_of_each(list(lists), language=language)
    bits, owners = np.zeros(len(terms.stem_keys), np.int64), 1 << np.arange(len(lists))
    np.bitwise_or.at(bits, terms.stems, np.repeat(owners, np.diff(terms.indptr)))
    return build_table(terms.stem_keys, bits, load=0.25)
