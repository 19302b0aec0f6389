"""A field's term counts, against which a paper's own terms stand out."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from fastsumm.errors import InputError
from fastsumm.kernels.hashing import build_table
from fastsumm.storage import arrays
from fastsumm.storage.atomic import StrPath
from fastsumm.text.terms import terms_of

_LOAD = 0.7
_MERGE_AFTER = 4_000_000  # keys gathered between merges
_MOST_HELD = 40_000_000  # distinct keys held while counting: 640 MB


@dataclass(frozen=True)
class Background:
    table: np.ndarray  # counts by key, of stems and of bigrams
    bigrams: int  # all that were counted, pruned ones too
    digest: str


def load_background(path: StrPath | None = None) -> Background:
    if path is None:
        return _shipped()
    stored = arrays.load(path, "background")
    return Background(stored.arrays["table"], stored.meta["bigrams"], stored.digest)


@functools.cache
def _shipped() -> Background:
    return load_background(arrays.SHIPPED / "biomedical.background")


def build_background(texts: Iterable[str], path: StrPath, megabytes: float) -> dict[str, int]:
    """Count ``texts`` and write the commonest terms that fit. Returns the file's statistics."""
    counter, documents, bigrams = KeyCounter(_MOST_HELD), 0, 0
    for text in texts:
        terms = terms_of(text)
        pairs = terms.bigrams[terms.bigrams >= 0]
        counter.add(terms.stem_keys, np.bincount(terms.stems))
        counter.add(terms.bigram_keys, np.bincount(pairs))
        documents, bigrams = documents + 1, bigrams + len(pairs)
    if bigrams == 0:
        raise InputError("the inputs hold no sentences to count")
    merged, sums, least = counter.commonest(int(megabytes * 1e6 / 8 * _LOAD * 0.99))
    meta = {"documents": documents, "bigrams": bigrams, "terms": len(merged), "least_count": least}
    arrays.save(path, "background", meta, {"table": build_table(merged, sums, _LOAD)})
    return meta


class KeyCounter:
    """Sums counts by key. Past ``most_held`` distinct keys, the rarest are forgotten."""

    def __init__(self, most_held: int) -> None:
        self._keys, self._counts = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
        self._most_held, self._waiting = most_held, 0

    def add(self, keys: np.ndarray, counts: np.ndarray) -> None:
        self._keys.append(keys)
        self._counts.append(counts)
        self._waiting += len(keys)
        if self._waiting > max(_MERGE_AFTER, len(self._keys[0]) // 2):
            merged, sums, _ = self.commonest(self._most_held)
            self._keys, self._counts, self._waiting = [merged], [sums], 0

    def commonest(self, most: int) -> tuple[np.ndarray, np.ndarray, int]:
        """Keys, counts and the least count: whole levels go until ``most`` or fewer remain."""
        merged, ids = np.unique(np.concatenate(self._keys), return_inverse=True)
        sums = np.bincount(ids, np.concatenate(self._counts)).astype(np.int64)
        least = int(np.partition(sums, -most - 1)[-most - 1]) + 1 if len(sums) > most else 1
        return merged[sums >= least], sums[sums >= least], least
