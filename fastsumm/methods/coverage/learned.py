"""Term weights from a model of what human summaries take from a paper."""

import functools

import numpy as np

from fastsumm.kernels.coverage import CoverageObjective
from fastsumm.learned import weights_file
from fastsumm.learned.features import UNSEEN, model_roles
from fastsumm.learned.scoring import score_terms, signal_table
from fastsumm.methods.base import Candidates
from fastsumm.methods.coverage.tf import TermFrequency, occurrences
from fastsumm.methods.coverage.weighting import Weighting
from fastsumm.text.background import Background
from fastsumm.text.tokenized import ROLES, TokenizedDocument

_REPEAT_WEIGHT = 0.5  # a summary may repeat a key phrase, and ROUGE counts it again
_NOVELTY = 0.45  # a sentence that mostly repeats the chosen ones is worth nothing
_LEAST_FAMILIAR = 0.5  # papers have 0.65 and more, even outside biomedicine
# The most that a part adds to a bigram's chance, and the mentions that earn half of that.
_BOOSTS = {"abstract": (0.3, 0.5), "citance": (0.6, 3.0)}
_NOTHING = np.empty(0)


class Learned(Weighting):
    file_kind = weights_file.KIND

    @functools.cached_property
    def _model(self) -> weights_file.Model:
        return weights_file.load_model(self.path) if self.path else weights_file.shipped_model()

    @property
    def fitted(self) -> str:
        return f"learned@{self._model.digest}"

    def objective(self, candidates: Candidates, background: Background) -> CoverageObjective:
        document, model = candidates.document, self._model
        roles, terms, signals = (
            model_roles(document),
            document.terms,
            signal_table(document.language),
        )
        added = _boosts(document, roles) if roles.min() == UNSEEN else _NOTHING
        weights, bonuses, familiar = score_terms(
            document.codes,
            document.spans,
            roles,
            terms,
            model.lexicon,
            model.layers,
            signals,
            added,
        )
        if familiar < _LEAST_FAMILIAR:
            document.warnings.append(
                "the text is far from the model's vocabulary (another language?), "
                "so count weights were used"
            )
            return TermFrequency().objective(candidates, background)
        return CoverageObjective(
            terms.indptr, terms.bigrams, weights, _REPEAT_WEIGHT, bonuses, _NOVELTY
        )


def _boosts(document: TokenizedDocument, roles: np.ndarray) -> np.ndarray:
    """The weight that the abstract and the citing sentences add to their own bigrams."""
    bigrams, sentences = occurrences(document)
    parts = np.where(roles == UNSEEN, document.roles, -1)[sentences]
    added = np.zeros(len(document.terms.bigram_keys))
    for part, (most, half) in _BOOSTS.items():
        counts = np.bincount(bigrams[(parts == ROLES[part]) & (bigrams >= 0)], minlength=len(added))
        added += most * counts / (counts + half)
    return added
