"""Conroy and Davis (2015): weigh the terms, then cover as much weight as the budget allows."""

import functools
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from fastsumm.kernels.coverage import cover
from fastsumm.methods.base import Candidates, Method, Selection, Treatment
from fastsumm.methods.coverage.explanation import covered_terms
from fastsumm.methods.coverage.given import GivenWeights
from fastsumm.methods.coverage.weighting import WEIGHTINGS, Weighting
from fastsumm.methods.query import focused
from fastsumm.methods.ranking import ranked
from fastsumm.option_fields import Option, must_be, option
from fastsumm.ranker.network import shipped_ranker
from fastsumm.storage import arrays
from fastsumm.text.background import Background, load_background

_NAMES = ", ".join(WEIGHTINGS)


def _is_weighting(value: object) -> bool:
    is_file = isinstance(value, str) and os.path.isfile(value)
    return value in WEIGHTINGS or is_file or isinstance(value, Mapping)


@dataclass(frozen=True)
class Occams(Method):
    weights: str | Mapping[str, float] = option(
        "learned",
        f"{_NAMES} or a fitted model's file",
        must_be(f"one of {_NAMES} or the path of a fitted model", _is_weighting),
        metavar="W",
        choices=WEIGHTINGS,
        is_path=True,
    )
    background: str | None = option(
        None,
        "a file made by `fastsumm background`",
        must_be("a file's path", lambda value: isinstance(value, str)),
        metavar="FILE",
        is_path=True,
    )
    weighting_options: Mapping[str, Any] = field(default_factory=dict)

    takes_query = True

    @classmethod
    def declared(cls) -> dict[str, Option]:
        """With the options of every weighting."""
        others = (each for kind in WEIGHTINGS.values() for each in kind.declared().items())
        return super().declared() | dict(others)

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> Self:
        return super().from_values({**values, "weighting_options": values})

    def uses(self, name: str) -> bool:
        return super().uses(name) or self.weighting.uses(name)

    @functools.cached_property
    def weighting(self) -> Weighting:
        if not isinstance(self.weights, str):
            return GivenWeights(phrases=self.weights)
        if self.weights in WEIGHTINGS:
            return WEIGHTINGS[self.weights].from_values(self.weighting_options)
        readers = {kind.file_kind: kind for kind in WEIGHTINGS.values() if kind.file_kind}
        reader = readers[arrays.load(self.weights, *readers).kind]
        return reader.from_values({**self.weighting_options, "path": self.weights})

    @functools.cached_property
    def _background(self) -> Background:
        return load_background(self.background)

    @property
    def treatment(self) -> Treatment:
        return self.weighting.treatment

    @property
    def slow(self) -> bool:
        return self.weighting.slow

    @property
    def signature(self) -> str:
        weights = f"weights={self.weighting.fitted or self.weights} {self.weighting.signature}"
        return f"{weights.strip()} background={self._background.digest}"

    @property
    def query_signature(self) -> str:
        return f"ranker={shipped_ranker().digest}" if self.weighting.ranks_queries else ""

    def select(self, candidates: Candidates) -> Selection:
        if candidates.query and self.weighting.ranks_queries:
            return ranked(candidates, shipped_ranker()) or self._cover(
                candidates._replace(query=None)
            )
        return self._cover(candidates)

    def _cover(self, candidates: Candidates) -> Selection:
        """A score is weight per word, under a count of sentences too: length earns nothing."""
        objective = self.weighting.objective(candidates, self._background)
        if candidates.query:
            objective = focused(objective, candidates)
        costs, limit, counted = budget = candidates.budget
        sizes = candidates.word_counts if counted else costs
        chosen, scores = cover(objective, candidates.rows, sizes, costs, limit, not counted)
        picks = chosen.nonzero()[0]
        if not len(picks):
            warning = "no term has any weight, so the first sentences were taken"
            candidates.document.warnings.append(warning)
        if not len(picks) or (counted and len(picks) < limit):
            picks = budget.fill(np.lexsort((-scores, 1 - chosen)))
        return Selection(picks, scores, lambda: covered_terms(candidates, objective, picks, scores))
