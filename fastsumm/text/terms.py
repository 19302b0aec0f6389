"""Sentences as flat arrays of term ids."""

import itertools
from typing import NamedTuple

import numpy as np

from fastsumm.kernels.scanner import scan
from fastsumm.text.alphabet import character_table, code_points
from fastsumm.text.sentences import sentence_rows

# glibc hands freed memory back to the system above twice the largest block it has seen freed. One
# large block, never touched, keeps each document's scratch arrays from being faulted in anew.
np.empty(2**23, np.uint8)


class Terms(NamedTuple):
    """Sentence i has the words ``indptr[i]:indptr[i + 1]``. Ids follow first appearance."""

    indptr: np.ndarray
    stems: np.ndarray  # each word's stem id
    bigrams: np.ndarray  # the id of the bigram that each word ends; -1 at a sentence's start
    stem_keys: np.ndarray  # each id's 64-bit key, which is the same in every document
    bigram_keys: np.ndarray
    lengths: np.ndarray  # each sentence's words as the budget counts them: between white space
    originals: np.ndarray  # the first sentence that reads the same as each sentence
    shapes: np.ndarray  # the letters of each stem's first word; negative if it starts with a digit


def terms_at(codes: np.ndarray, rows: np.ndarray) -> Terms:
    """The terms of the sentences whose start and end are the first two columns of ``rows``."""
    return Terms(*scan(codes, character_table(), rows, 0))


def terms_of(text: str) -> Terms:
    codes = code_points(text)
    return terms_at(codes, sentence_rows(codes, np.array([[0, len(text)]]), "rules")[0])


def terms_of_each(pieces: list[str], table: np.ndarray | None = None, stem_from: int = 0) -> Terms:
    """The terms of ``pieces``, each taken as one sentence."""
    ends = itertools.accumulate(map(len, pieces), initial=0)
    spans = np.array(list(itertools.pairwise(ends)), np.int64).reshape(-1, 2)
    table = character_table() if table is None else table
    return Terms(*scan(code_points("".join(pieces)), table, spans, stem_from))
