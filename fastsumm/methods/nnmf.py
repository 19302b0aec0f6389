"""Term weights from a low-rank factorization (Conroy and Davis 2015, section 6)."""

import numpy as np

from fastsumm.kernels.factorization import ITERATIONS, RESTARTS, factorize
from fastsumm.methods.counts import occurrences
from fastsumm.options import Options
from fastsumm.text.passages import Passages

_TOLERANCE = 1e-4


def nnmf_weights(passages: Passages, counts: np.ndarray, options: Options) -> np.ndarray:
    """The row sums of WH ≈ A, the term-by-sentence matrix with columns scaled to sum 1."""
    kept = np.flatnonzero(counts)
    if not len(kept):
        return counts
    bigrams, sentences = occurrences(passages)
    used = (bigrams >= 0) & (counts[bigrams] > 0)
    _, columns, totals = np.unique(sentences[used], return_inverse=True, return_counts=True)
    shape = (len(kept), len(totals))
    cells = np.searchsorted(kept, bigrams[used]) * shape[1] + columns
    cells, frequencies = np.unique(cells, return_counts=True)
    rows, columns = np.divmod(cells, shape[1])
    factors = factorize(
        (rows, columns, frequencies / totals[columns]),
        shape,
        min(options.rank, *shape),
        options.solver,
        options.restarts or RESTARTS[options.solver],
        ITERATIONS[options.solver],
        _TOLERANCE,
        options.seed,
    )
    weights = np.zeros(len(counts))
    weights[kept] = (factors.w * factors.h.sum(axis=1)).sum(axis=1)
    return weights
