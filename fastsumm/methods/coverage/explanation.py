"""The terms that earned each chosen sentence its place, in words."""

import numpy as np

from fastsumm.kernels.coverage import CoverageObjective
from fastsumm.methods.base import Candidates
from fastsumm.text.terms import terms_of_each
from fastsumm.text.tokenized import TokenizedDocument

_TERMS_NAMED = 4


def covered_terms(
    candidates: Candidates, objective: CoverageObjective, picks: np.ndarray, scores: np.ndarray
) -> list[str]:
    remarks, covered = [""] * len(scores), set[int]()
    for pick in picks[np.argsort(-scores[picks], kind="stable")]:
        if named := _new_terms(candidates.document, candidates.rows[pick], objective, covered):
            remarks[pick] = "covers " + ", ".join(f'"{term}"' for term in named)
    return remarks


def _new_terms(
    document: TokenizedDocument, number: int, objective: CoverageObjective, covered: set[int]
) -> list[str]:
    """The sentence's heaviest terms that no better sentence has, as the text spells them."""
    indptr, ids, weights = objective.indptr, objective.terms, objective.weights
    pieces = document.texts(np.array([number]))[0].split()
    piece_of_word = np.repeat(np.arange(len(pieces)), np.diff(terms_of_each(pieces).indptr))
    own, spelled = ids[indptr[number] : indptr[number + 1]].tolist(), {}
    for at, term in enumerate(own):
        if term >= 0 and weights[term] > 0 and term not in covered:
            covered.add(term)
            last = min(at * len(piece_of_word) // len(own), len(piece_of_word) - 1)
            first = last - (term < len(document.terms.bigram_keys))
            text = " ".join(pieces[piece_of_word[first] : piece_of_word[last] + 1])
            text = text.strip(".,;:()[]")[:60]
            spelled[text] = weights[term] * len(text)  # "of the" is heavy but tells nothing
    return sorted(spelled, key=lambda text: -spelled[text])[:_TERMS_NAMED]
