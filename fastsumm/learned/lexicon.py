"""What a corpus says of each term: how common it is, and how readily summaries take it up."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from fastsumm.kernels.hashing import build_table, look_up_all
from fastsumm.learned.features import VERSION, cue_shift, level_bits
from fastsumm.text.background import KeyCounter

_MOST_TERMS = 170_000  # with the network, this stays under 3 MB
_MOST_HELD = 12_000_000  # distinct terms while counting
_LEAST_DOCUMENTS, _LEAST_FOR_CUE = 3, 20
_COUNT_LEVELS = 12


class Usage(NamedTuple):
    """One document's words and bigrams."""

    keys: np.ndarray
    counts: np.ndarray  # in the body
    taken: np.ndarray  # the share of its summaries that have them

    @property
    def levels(self) -> np.ndarray:
        return np.minimum(2 * np.log2(np.maximum(self.counts, 1)), _COUNT_LEVELS).astype(int)


def lexicons(
    usages: Callable[[], Iterable[Usage]], folds: int, cue_count: int
) -> tuple[np.ndarray, list[np.ndarray]]:
    """The whole corpus's table, and one without each fold. Document i is in fold i % folds.

    A document is trained on with the table that lacks it, as it would be met in use; otherwise
    the model would learn to read its abstract out of the lexicon. ``usages`` is read twice.
    """
    counter, documents = KeyCounter(_MOST_HELD), np.zeros(folds)
    offered, accepted = np.zeros((2, _COUNT_LEVELS + 1))
    for number, usage in enumerate(usages()):
        counter.add(usage.keys, np.ones(len(usage.keys), np.int64))
        documents[number % folds] += 1
        offered += np.bincount(usage.levels, minlength=len(offered))
        accepted += np.bincount(usage.levels, usage.taken, len(offered))
    keys, spread, least = counter.commonest(_MOST_TERMS)
    least, chances = max(least, _LEAST_DOCUMENTS), accepted / np.maximum(offered, 1)
    ranked, cues = np.argsort(-spread, kind="stable")[: cue_count - 1], np.zeros_like(keys)
    ranked = ranked[spread[ranked] >= min(_LEAST_FOR_CUE, documents.sum() / 2)]
    cues[ranked] = 1 + np.arange(len(ranked))

    places = build_table(keys, np.arange(1, len(keys) + 1))
    sums = np.zeros((folds, 3, len(keys) + 1))  # place 0 takes the terms that were dropped
    for number, usage in enumerate(usages()):
        found = look_up_all(places, usage.keys)
        sums[number % folds][:, found] += [np.ones(len(found)), usage.taken, chances[usage.levels]]

    def table(used: np.ndarray) -> np.ndarray:
        size, (bodies, hits, expected) = max(documents[used].sum(), 1), sums[used].sum(0)[:, 1:]
        bits, values = level_bits(VERSION), cues << cue_shift(VERSION)
        most = 2**bits - 1
        # Lift: how much more often summaries took the term than its counts alone would predict.
        lift = 2**bits * (0.5 + np.log((hits + 1) / (expected + 1)) * 3 / 16)
        common, summarized = (
            most * np.log1p(x / size * 1000) / np.log(1001) for x in (bodies, hits)
        )
        for place, level in enumerate((np.maximum(common, 1), lift, summarized)):
            values |= np.clip(np.rint(level), 0, most).astype(np.int64) << (bits * place)
        kept = bodies >= least * size / documents.sum()
        return build_table(keys[kept], values[kept])

    every = np.arange(folds)
    return table(every >= 0), [table(every != left_out) for left_out in every]
