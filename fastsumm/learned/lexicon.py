"""What a corpus says of each term: how common it is, and how readily summaries take it up."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fastsumm.kernels.hashing import build_table
from fastsumm.learned.features import CUE_SHIFT, LEVELS

_MOST_TERMS = 76_000  # with the network, this stays under 1 MB
_LEAST_DOCUMENTS = 3
_COUNT_LEVELS = 12


class Usage(NamedTuple):
    """One document's words and bigrams."""

    keys: np.ndarray
    counts: np.ndarray  # in the body
    taken: np.ndarray  # the share of its summaries that have them


def lexicons(
    usages: Sequence[Usage], folds: int, cue_count: int
) -> tuple[np.ndarray, list[np.ndarray]]:
    """The whole corpus's table, and one without each fold. Document i is in fold i % folds.

    A document is trained on with the table that lacks it, as it would be met in use; otherwise
    the model would learn to read its abstract out of the lexicon.
    """
    keys, counts, taken = (np.concatenate(column) for column in zip(*usages, strict=True))
    fold = np.repeat(np.arange(len(usages)) % folds, [len(usage.keys) for usage in usages])
    keys, ids, spread = np.unique(keys, return_inverse=True, return_counts=True)
    levels = np.minimum(2 * np.log2(np.maximum(counts, 1)), _COUNT_LEVELS).astype(int)
    ranked = np.argsort(-spread, kind="stable")
    cues = np.zeros(len(keys), np.int64)
    common = ranked[: cue_count - 1][spread[ranked[: cue_count - 1]] >= min(20, len(usages) / 2)]
    cues[common] = 1 + np.arange(len(common))
    least = max(_LEAST_DOCUMENTS, spread[ranked[_MOST_TERMS]] + 1 if len(keys) > _MOST_TERMS else 0)

    def table(used: np.ndarray) -> np.ndarray:
        size = max(len(usages) * used.mean(), 1)
        offered = np.maximum(np.bincount(levels[used], minlength=_COUNT_LEVELS + 1), 1)
        chance = np.bincount(levels[used], taken[used], _COUNT_LEVELS + 1) / offered
        bodies, hits, expected = (
            np.bincount(ids[used], weights, len(keys))
            for weights in (None, taken[used], chance[levels[used]])
        )
        kept = bodies >= least * used.mean()
        # Lift: how much more often summaries took the term than its counts alone would predict.
        lift = 64 + 24 * np.log((hits + 1) / (expected + 1))
        common, summarized = (
            LEVELS * np.log1p(x / size * 200) / np.log(201) for x in (bodies, hits)
        )
        values = cues << CUE_SHIFT
        for shift, level in enumerate((np.maximum(common, 1), lift, summarized)):
            values |= np.clip(np.rint(level), 0, LEVELS).astype(np.int64) << (7 * shift)
        return build_table(keys[kept], values[kept])

    return table(fold >= 0), [table(fold != left_out) for left_out in range(folds)]
