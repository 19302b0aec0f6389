"""Holds a selection to its length where the costs were only estimates.

Tokens merge across line breaks, and a cleaned sentence depends on the sentences before it.
"""

from typing import TYPE_CHECKING

import numpy as np

from fastsumm.methods.base import Candidates, Selection
from fastsumm.methods.budget import Length

if TYPE_CHECKING:
    from fastsumm.text.cleaning import Cleaner

_TRIES = 3  # runners-up that are written out in vain before the search ends
_MOST_POLISHED = 100  # sentences; each exchange writes the whole summary again
_MOST_REPEATED = 0.5  # of a runner-up's bigrams


def fitted(
    candidates: Candidates, selection: Selection, length: Length, cleaner: "Cleaner | None"
) -> tuple[Selection, list[str]]:
    """The selection and its lines. They are too long only if a single sentence is left."""
    draft = _Draft(candidates, selection, length, cleaner)
    count = len(draft.picks)
    is_lead = count == 0 or draft.picks[-1] == count - 1  # the first sentences stay a run
    if cleaner:
        draft.drop_repeats(cleaner)
        if not is_lead and not candidates.query:
            draft.drop_pointing(cleaner)
    draft.shorten()
    if len(draft.picks) < count and (length.counts_sentences or not is_lead):
        draft.refill()
    return selection._replace(picks=np.array(draft.picks, np.int64)), draft.lines


class _Draft:
    def __init__(
        self,
        candidates: Candidates,
        selection: Selection,
        length: Length,
        cleaner: "Cleaner | None",
    ) -> None:
        self._document, self._rows, self._budget = candidates[:3]
        self._scores, self._cleaner = selection.scores, cleaner
        counted = length.counts_sentences
        self._length = Length("sentences", self._budget.limit) if counted else length
        self.picks: list[int] = selection.picks.tolist()
        self.lines: list[str] = []
        self._room = 0

    def drop_repeats(self, cleaner: "Cleaner") -> None:
        """Sentences may differ only in what cleaning takes out."""
        firsts: dict[str, int] = {}
        for place, number in zip(self.picks, self._rows[self.picks].tolist(), strict=True):
            firsts.setdefault(cleaner.alone(number).lower(), place)
        self.picks = list(firsts.values())

    def drop_pointing(self, cleaner: "Cleaner") -> None:
        """Those about a figure or table give way, if the document has plenty of others."""
        if len(self.picks) <= min(len(self._rows) // 2, _MOST_POLISHED):
            for place, number in zip(self.picks[:], self._rows[self.picks].tolist(), strict=True):
                if cleaner.points_elsewhere(number) and place in self._dispensable():
                    self.picks.remove(place)

    def shorten(self) -> None:
        self.lines, self._room = self._written(self.picks)
        while self._room < 0 and len(self.picks) > 1:
            while self._room < 0 and len(self.picks) > 1:
                offered = (self._dispensable() or self.picks)[::-1]
                self.picks.remove(weakest := offered[self._scores[offered].argmin()])
                self._room += self._budget.costs[weakest]
            self.lines, self._room = self._written(self.picks)

    def refill(self) -> None:
        """Add the best runners-up that fit and say something new. A count is always reached."""
        costs, scores, tries = self._budget.costs, self._scores, _TRIES
        counted = self._length.counts_sentences
        offers = np.flatnonzero((costs <= self._room) & (counted | (scores > scores.min())))
        if not len(offers):
            return
        said = set().union(*map(self._bigrams, self.picks))
        offers = offers[np.argsort(-scores[offers], kind="stable")]
        for place, cost in zip(offers.tolist(), costs[offers].tolist(), strict=True):
            if cost > self._room or place in self.picks or not self._stands_alone(place):
                continue
            own = self._bigrams(place)
            if not counted and len(said & own) > _MOST_REPEATED * len(own):
                continue
            lines, room = self._written(more := sorted([*self.picks, place]))
            if room >= 0:
                self.picks, self.lines, self._room, said = more, lines, room, said | own
            elif not (tries := tries - 1):
                break
        for place in offers.tolist() if counted else ():
            if self._room > 0 and place not in self.picks and not self._repeats(place):
                self.picks = sorted([*self.picks, place])
                self.lines, self._room = self._written(self.picks)

    def _written(self, picks: list[int]) -> tuple[list[str], int]:
        numbers = self._rows[picks]
        cleaner = self._cleaner
        lines = cleaner.lines(numbers.tolist()) if cleaner else self._document.texts(numbers)
        return lines, self._length.room(lines)

    def _dispensable(self) -> list[int]:
        """Not a paper's only sentence."""
        if not self._document.merged:
            return self.picks if len(self.picks) > 1 else []
        papers = self._document.papers()[self._rows[self.picks]]
        return np.array(self.picks)[np.bincount(papers)[papers] > 1].tolist()

    def _stands_alone(self, place: int) -> bool:
        pointing = self._cleaner and self._cleaner.points_elsewhere(self._rows.item(place))
        return not pointing and not self._repeats(place)

    def _repeats(self, place: int) -> bool:
        if self._cleaner is None:
            return False
        own, *others = map(self._cleaner.alone, self._rows[[place, *self.picks]].tolist())
        return own.lower() in map(str.lower, others)

    def _bigrams(self, place: int) -> set[int]:
        terms, row = self._document.terms, self._rows.item(place)
        return set(terms.bigrams[terms.indptr.item(row) + 1 : terms.indptr.item(row + 1)].tolist())
