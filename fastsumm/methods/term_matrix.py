"""The sentence-by-word counts on which the classic methods work."""

import functools
from typing import NamedTuple

import numpy as np

from fastsumm.kernels.hashing import look_up
from fastsumm.kernels.jit import kernel
from fastsumm.kernels.scanner import Terms
from fastsumm.languages import Language
from fastsumm.methods.base import Candidates
from fastsumm.text.terms import stem_table


class TermMatrix(NamedTuple):
    """A sparse row for each distinct sentence, candidate or not. No stop words and no numbers."""

    indptr: np.ndarray  # (rows + 1,) row i has the entries indptr[i]:indptr[i + 1]
    terms: np.ndarray  # (entries,) stem ids, distinct within a row
    counts: np.ndarray  # (entries,) float64
    sizes: np.ndarray  # (rows,) each row's sum
    totals: np.ndarray  # (stems,) each stem's count in all rows
    holders: np.ndarray  # (stems,) the number of rows that have it
    candidates: np.ndarray  # (candidates,) each one's row

    def tf_idf(self) -> np.ndarray:
        """For each entry. Sentences stand in for the documents of idf."""
        return self.counts * np.log(len(self.sizes) / np.maximum(self.holders, 1))[self.terms]


@functools.cache
def _stop_words(language: Language) -> np.ndarray:
    return stem_table([language.stop_words], language)


def term_matrix(candidates: Candidates) -> TermMatrix:
    document = candidates.document
    return _count(document.terms, document.count, _stop_words(document.language), candidates.rows)


@kernel
def _count(text: Terms, count: int, stop_words: np.ndarray, offered: np.ndarray) -> TermMatrix:
    stems = len(text.stem_keys)
    kept, entry_of = np.empty(stems, np.bool_), np.full(stems, -1)
    for stem in range(stems):
        kept[stem] = text.letter_counts[stem] > 0 and not look_up(stop_words, text.stem_keys[stem])
    indptr, sizes, row_of = (
        np.zeros(count + 1, np.int64),
        np.zeros(count),
        np.empty(count, np.int64),
    )
    terms, counts = np.empty(len(text.stems), np.int64), np.zeros(len(text.stems))
    totals, holders, rows, filled = np.zeros(stems), np.zeros(stems), 0, 0
    for sentence in range(count):
        if text.originals[sentence] != sentence:
            continue
        for stem in text.stems[text.indptr[sentence] : text.indptr[sentence + 1]]:
            if kept[stem]:
                if entry_of[stem] < indptr[rows]:
                    entry_of[stem], terms[filled], filled = filled, stem, filled + 1
                    holders[stem] += 1
                counts[entry_of[stem]] += 1
                totals[stem] += 1
                sizes[rows] += 1
        row_of[sentence], indptr[rows + 1], rows = rows, filled, rows + 1
    places = np.empty(len(offered), np.int64)
    for at in range(len(offered)):
        places[at] = row_of[offered[at]]
    return TermMatrix(
        indptr[: rows + 1], terms[:filled], counts[:filled], sizes[:rows], totals, holders, places
    )
