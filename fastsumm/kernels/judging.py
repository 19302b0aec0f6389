"""The learned model's three steps in one call, since threads queue for the GIL between calls."""

import numpy as np

from fastsumm.kernels.editing import edit
from fastsumm.kernels.features import describe
from fastsumm.kernels.jit import inner, kernel
from fastsumm.kernels.network import predict

# Compiled without the Python entry that fitting and the tests call them through.
_describe, _predict, _edit = (inner(getattr(f, "py_func", f)) for f in (describe, predict, edit))


@kernel
def judge(
    codes: np.ndarray,
    rows: np.ndarray,
    roles: np.ndarray,
    terms: tuple[np.ndarray, ...],
    tables: tuple[np.ndarray, np.ndarray],
    layers: tuple[np.ndarray, ...],
    added: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, float]:
    """Bigram weights with ``added`` (which may be empty), sentence bonuses, and familiarity."""
    lexicon, signals = tables
    described = _describe(codes, rows, roles, terms, lexicon)
    predicted = _predict(described, roles, terms, layers)
    for term in range(len(added)):
        predicted[0][term] += added[term]
    bonuses, familiar = _edit(codes, rows, roles, terms, described, predicted, signals)
    return predicted[0], bonuses, familiar
