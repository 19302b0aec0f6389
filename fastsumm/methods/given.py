"""Term weights that the user brings."""

import hashlib
from collections.abc import Mapping

import numpy as np

from fastsumm.errors import OptionError
from fastsumm.kernels.hashing import build_table, look_up_all
from fastsumm.methods.candidates import Worth
from fastsumm.text.passages import Passages
from fastsumm.text.terms import terms_of_each


class GivenWeights:
    """A word weighs its stem; a phrase shares its weight among its bigrams."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        terms, totals = terms_of_each(list(weights)), dict[int, float]()
        for (phrase, weight), start, end in zip(
            weights.items(), terms.indptr, terms.indptr[1:], strict=False
        ):
            if start == end:
                raise OptionError(f"weights: {phrase!r} holds no word")
            keys = terms.bigram_keys[terms.bigrams[start + 1 : end]].tolist()
            keys = keys or [int(terms.stem_keys[terms.stems[start]])]
            for key in keys:
                totals[key] = totals.get(key, 0) + float(weight) / len(keys)
        self._values = np.array([0, *totals.values()], float)
        self._table = build_table(np.array(list(totals), np.int64), np.arange(1, len(totals) + 1))
        self.digest = hashlib.sha256(repr(sorted(totals.items())).encode()).hexdigest()[:12]

    def worth(self, passages: Passages) -> Worth:
        terms = passages.terms
        keys = np.concatenate((terms.bigram_keys, terms.stem_keys))
        both = np.column_stack((terms.bigrams, terms.stems + len(terms.bigram_keys))).ravel()
        return Worth(self._values[look_up_all(self._table, keys)], terms=(2 * terms.indptr, both))
