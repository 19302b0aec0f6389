"""Sentences as flat arrays of term ids."""

import itertools
from collections.abc import Sequence

import numpy as np

from fastsumm.kernels.hashing import build_table
from fastsumm.kernels.scanner import Terms, scan
from fastsumm.kernels.splitter import SentenceSpans
from fastsumm.text.alphabet import character_table, code_points
from fastsumm.text.sentences import find_sentences

# glibc hands freed memory back to the system above twice the largest block it has seen freed. One
# large block, never touched, keeps each document's scratch arrays from being faulted in anew.
np.empty(2**23, np.uint8)


def terms_at(codes: np.ndarray, spans: SentenceSpans) -> Terms:
    return scan(codes, character_table(), spans.start, spans.end, 0)


def terms_of(text: str) -> Terms:
    codes = code_points(text)
    return terms_at(codes, find_sentences(codes, [0], [len(text)])[0])


def terms_of_each(pieces: list[str], table: np.ndarray | None = None, stem_from: int = 0) -> Terms:
    """The terms of ``pieces``, each taken as one sentence."""
    bounds = np.array([0, *itertools.accumulate(map(len, pieces))], np.int64)
    table = character_table() if table is None else table
    return scan(code_points("".join(pieces)), table, bounds[:-1], bounds[1:], stem_from)


def stem_table(lists: Sequence[str]) -> np.ndarray:
    """A table for ``look_up`` whose value for a stem has bit i set if ``lists[i]`` holds it."""
    terms = terms_of_each(list(lists))
    bits = np.zeros(len(terms.stem_keys), np.int64)
    np.bitwise_or.at(
        bits, terms.stems, np.repeat(1 << np.arange(len(lists)), np.diff(terms.indptr))
    )
    return build_table(terms.stem_keys, bits, load=0.25)
