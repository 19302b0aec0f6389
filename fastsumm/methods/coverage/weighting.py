"""What a weighting is, and the list of them."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from fastsumm.kernels.coverage import CoverageObjective
from fastsumm.methods.base import Candidates, Treatment
from fastsumm.option_fields import OptionSet
from fastsumm.registry import Registry
from fastsumm.text.background import Background
from fastsumm.text.tokenized import TokenizedDocument


@dataclass(frozen=True)
class Weighting(OptionSet):
    """A way to weigh terms. Its declared fields are its options."""

    path: str | None = None  # of the fitted file that the user gave in place of a name

    file_kind: ClassVar[str | None] = None  # of the fitted files that it reads

    def objective(self, candidates: Candidates, background: Background) -> CoverageObjective:
        raise NotImplementedError

    @property
    def fitted(self) -> str | None:
        """What stands for its name in the signature, when it has parameters of its own."""
        return None

    @property
    def treatment(self) -> Treatment:
        return Treatment(porter_stems=True)

    @property
    def ranks_queries(self) -> bool:
        """Whether the fitted ranker answers a query in its place."""
        return False

    @property
    def slow(self) -> bool:
        return False


def bigram_objective(document: TokenizedDocument, weights: np.ndarray) -> CoverageObjective:
    return CoverageObjective(document.terms.indptr, document.terms.bigrams, weights)


WEIGHTINGS: Registry[type[Weighting]] = Registry(
    "weights",
    "fastsumm.methods.coverage",
    learned="learned:Learned",
    tf="tf:TermFrequency",
    nnmf="nnmf:Nnmf",
    sections="sections:Sections",
    **{"learned-1": "learned:FirstLearned"},
)
