"""Term weights that the user brings."""

import functools
import hashlib
import numbers
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from fastsumm.errors import OptionError
from fastsumm.kernels.coverage import CoverageObjective
from fastsumm.kernels.hashing import build_table, look_up_all
from fastsumm.methods.base import Candidates
from fastsumm.methods.coverage.weighting import Weighting
from fastsumm.text.background import Background
from fastsumm.text.terms import terms_of_each


@dataclass(frozen=True)
class GivenWeights(Weighting):
    """A word weighs its stem; a phrase shares its weight among its bigrams."""

    phrases: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for phrase, weight in self.phrases.items():
            number = isinstance(weight, numbers.Real) and 0 <= float(weight) < 1e100
            if not (isinstance(phrase, str) and number):
                raise OptionError(f"weights: {phrase!r} must be text with a number from 0 up")

    @functools.cached_property
    def _by_key(self) -> dict[int, float]:
        terms, totals = terms_of_each(list(self.phrases)), dict[int, float]()
        for (phrase, weight), start, end in zip(
            self.phrases.items(), terms.indptr, terms.indptr[1:], strict=False
        ):
            if start == end:
                raise OptionError(f"weights: {phrase!r} holds no word")
            keys = terms.bigram_keys[terms.bigrams[start + 1 : end]].tolist()
            keys = keys or [int(terms.stem_keys[terms.stems[start]])]
            for key in keys:
                totals[key] = totals.get(key, 0) + float(weight) / len(keys)
        return totals

    @functools.cached_property
    def _table(self) -> tuple[np.ndarray, np.ndarray]:
        """Each key's place, and the weight at each place."""
        keys = np.array(list(self._by_key), np.int64)
        weights = np.array([0, *self._by_key.values()], float)
        return build_table(keys, np.arange(1, len(keys) + 1)), weights

    @property
    def fitted(self) -> str:
        digest = hashlib.sha256(repr(sorted(self._by_key.items())).encode())
        return f"given@{digest.hexdigest()[:12]}"

    def objective(self, candidates: Candidates, background: Background) -> CoverageObjective:
        terms, (places, weights) = candidates.document.terms, self._table
        keys = np.concatenate((terms.bigram_keys, terms.stem_keys))
        both = np.column_stack((terms.bigrams, terms.stems + len(terms.bigram_keys))).ravel()
        return CoverageObjective(2 * terms.indptr, both, weights[look_up_all(places, keys)])
