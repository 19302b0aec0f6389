"""Random sentences: a baseline."""

import zlib
from dataclasses import dataclass

import numpy as np

from fastsumm.methods.base import Candidates, Method, Selection, Treatment
from fastsumm.option_fields import SEED


@dataclass(frozen=True)
class Random(Method):
    seed: int = SEED.field()

    skips_short = False
    treatment = Treatment(every_source=False)

    def select(self, candidates: Candidates) -> Selection:
        """The draw depends on the seed and the document's words, and on nothing else."""
        terms = candidates.document.terms
        words = terms.stem_keys[terms.stems[: terms.indptr[candidates.document.count]]]
        random = np.random.default_rng([self.seed, zlib.crc32(words.tobytes())])
        scores = random.random(len(candidates.rows))
        return Selection(candidates.budget.fill_by(scores), scores)
