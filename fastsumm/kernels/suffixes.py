"""A light stemmer: take off the longest of a language's endings."""

import numpy as np

from fastsumm.kernels.hashing import SEED, extend, finish, look_up
from fastsumm.kernels.jit import leaf

LONGEST, SHORTEST_STEM = 7, 3


@leaf
def strip_suffix(letters: np.ndarray, start: int, end: int, suffixes: np.ndarray) -> int:
    """The end of the stem of ``letters[start:end]``. The table's keys spell endings backwards."""
    key, stem_end = SEED, end
    for at in range(end - 1, end - LONGEST - 1, -1):
        if at - start < SHORTEST_STEM:
            break
        key = extend(key, letters[at])
        stem_end = at if look_up(suffixes, finish(key)) else stem_end
    return stem_end
