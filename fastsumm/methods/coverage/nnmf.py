"""Term weights from a low-rank factorization (Conroy and Davis 2015, section 6)."""

from dataclasses import dataclass

import numpy as np

from fastsumm.kernels.coverage import CoverageObjective
from fastsumm.kernels.factorization import ITERATIONS, RESTARTS, SOLVERS, factorize
from fastsumm.methods.base import Candidates
from fastsumm.methods.coverage.tf import occurrences, tf_weights
from fastsumm.methods.coverage.weighting import Weighting, bigram_objective
from fastsumm.option_fields import SEED, choice, integer
from fastsumm.text.background import Background
from fastsumm.text.tokenized import TokenizedDocument

_TOLERANCE = 1e-4


@dataclass(frozen=True)
class Nnmf(Weighting):
    rank: int = integer(35, "for nnmf")
    solver: str = choice("mu", "for nnmf", SOLVERS)
    restarts: int = integer(None, "for nnmf (default: 1 for mu, 100 for als)")
    seed: int = SEED.field()

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "restarts", self.restarts or RESTARTS[self.solver])

    @property
    def slow(self) -> bool:
        return self.solver == "als"

    def objective(self, candidates: Candidates, background: Background) -> CoverageObjective:
        document = candidates.document
        counts = tf_weights(document, background, candidates.rows)
        return bigram_objective(document, self.weights(document, counts))

    def weights(self, document: TokenizedDocument, counts: np.ndarray) -> np.ndarray:
        """The row sums of WH ≈ A, the term-by-sentence matrix with columns scaled to sum 1."""
        kept = np.flatnonzero(counts)
        if not len(kept):
            return counts
        bigrams, sentences = occurrences(document)
        used = (bigrams >= 0) & (counts[bigrams] > 0)
        _, columns, totals = np.unique(sentences[used], return_inverse=True, return_counts=True)
        shape = (len(kept), len(totals))
        cells = np.searchsorted(kept, bigrams[used]) * len(totals) + columns
        cells, frequencies = np.unique(cells, return_counts=True)
        rows, columns = np.divmod(cells, len(totals))
        factors = factorize(
            (rows, columns, frequencies / totals[columns]),
            shape,
            min(self.rank, *shape),
            self.solver,
            self.restarts,
            ITERATIONS[self.solver],
            _TOLERANCE,
            self.seed,
        )
        weights = np.zeros(len(counts))
        weights[kept] = (factors.w * factors.h.sum(axis=1)).sum(axis=1)
        return weights
