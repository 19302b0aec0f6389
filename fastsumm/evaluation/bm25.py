"""The baseline for queries: Okapi BM25, with each sentence as a document."""

from dataclasses import dataclass

import numpy as np

from fastsumm.methods.base import Candidates, Method, Selection
from fastsumm.ranker.features import K1, B
from fastsumm.text.terms import terms_of_each


@dataclass(frozen=True)
class Bm25(Method):
    takes_query = True

    @property
    def signature(self) -> str:
        return f"k1={K1} b={B}"

    def select(self, candidates: Candidates) -> Selection:
        document, terms, n = (
            candidates.document,
            candidates.document.terms,
            candidates.document.count,
        )
        lengths, owners = np.diff(terms.indptr)[:n], document.sentence_of_word()
        damping, scores = K1 * (1 - B + B * lengths / (lengths.mean() or 1)), np.zeros(n)
        asked = terms_of_each([candidates.query or ""], language=document.language).stem_keys
        for stem in np.flatnonzero(np.isin(terms.stem_keys, asked)):
            counts = np.bincount(owners[terms.stems == stem], minlength=n)[:n]
            holders = np.count_nonzero(counts)
            idf = np.log(1 + (n - holders + 0.5) / (holders + 0.5))
            scores += idf * counts * (K1 + 1) / (counts + damping)
        return candidates.best(scores[candidates.rows])
