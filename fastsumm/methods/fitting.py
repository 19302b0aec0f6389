"""Holds a selection to its length where the costs were only estimates.

Tokens merge across line breaks, and a cleaned sentence depends on the sentences before it.
"""

from collections.abc import Callable

import numpy as np

from fastsumm.methods.base import Candidates, Selection
from fastsumm.methods.budget import Length

Writer = Callable[[list[int]], list[str]]  # from sentence numbers, rising, to the summary's lines
_TRIES = 4  # runners-up that are written out in vain before the search ends
_MOST_REPEATED = 0.5  # of a runner-up's bigrams


def fitted(
    candidates: Candidates, selection: Selection, length: Length, write: Writer
) -> tuple[Selection, list[str]]:
    """The selection and its lines. They are too long only if a single sentence is left."""
    rows, scores, picks = candidates.rows, selection.scores, selection.picks.tolist()
    lines = write(rows[selection.picks].tolist())
    if length.counts_sentences or len(picks) < 2 or length.room(lines) >= 0:
        return selection, lines
    is_lead = picks[-1] == len(picks) - 1  # the first sentences stay an unbroken run
    while len(picks) > 1 and (room := length.room(lines)) < 0:
        while room < 0 and len(picks) > 1:
            weakest = _weakest(candidates, scores, picks)
            picks.remove(weakest)
            room += candidates.budget.costs[weakest]
        lines = write(rows[picks].tolist())
    if not is_lead:
        picks, lines = _refilled(candidates, scores, picks, lines, length, write)
    return selection._replace(picks=np.array(picks, np.int64)), lines


def _weakest(candidates: Candidates, scores: np.ndarray, picks: list[int]) -> int:
    """In a merged document, a paper's only sentence goes last."""
    if candidates.document.merged:
        papers = candidates.document.papers()[candidates.rows[picks]]
        picks = np.array(picks)[np.bincount(papers)[papers] > 1].tolist() or picks
    return picks[::-1][scores[picks[::-1]].argmin()]


def _refilled(
    candidates: Candidates,
    scores: np.ndarray,
    picks: list[int],
    lines: list[str],
    length: Length,
    write: Writer,
) -> tuple[list[int], list[str]]:
    """Add the best runners-up that fit and say something new."""
    rows, terms, costs = candidates.rows, candidates.document.terms, candidates.budget.costs

    def bigrams(place: int) -> list[int]:
        return terms.bigrams[terms.indptr[rows[place]] + 1 : terms.indptr[rows[place] + 1]].tolist()

    room, tries = length.room(lines), _TRIES
    offers = np.flatnonzero((costs <= room) & (scores > scores.min()))
    said = {bigram for place in picks for bigram in bigrams(place)}
    for place in offers[np.argsort(-scores[offers], kind="stable")].tolist():
        if costs[place] > room or place in picks:
            continue
        own = bigrams(place)
        if len(said.intersection(own)) > _MOST_REPEATED * len(own):
            continue
        longer = write(rows[more := sorted([*picks, place])].tolist())
        if (left := length.room(longer)) >= 0:
            picks, lines, room = more, longer, left
            said.update(own)
        elif not (tries := tries - 1):
            break
    return picks, lines
