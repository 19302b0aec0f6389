"""Term weights from a model of what human summaries take from a paper."""

import functools
import itertools
from typing import Any

import numpy as np

from fastsumm.kernels.coverage import CoverageObjective
from fastsumm.languages import ENGLISH
from fastsumm.learned import bonuses_v1, weights_file
from fastsumm.learned.features import NO_LEXICON, UNSEEN, Vocabulary, model_roles
from fastsumm.learned.scoring import score_terms, weigh
from fastsumm.learned.signals import signal_table
from fastsumm.methods.base import Candidates, Treatment
from fastsumm.methods.coverage.tf import TermFrequency, occurrences
from fastsumm.methods.coverage.weighting import Weighting
from fastsumm.text.background import Background
from fastsumm.text.tokenized import ROLES, TokenizedDocument

_REPEAT_WEIGHT = 0.7  # a summary may repeat a key phrase, and ROUGE counts it again
_NOVELTY = 0.38  # a sentence that mostly repeats the chosen ones is worth nothing
_LEAST_PULL = 0.1
# The most that a part adds to a bigram's chance, and the mentions that earn half of that.
_BOOSTS = {"abstract": (0.3, 0.5), "citance": (0.6, 3.0)}
_NO_BOOSTS = np.empty(0)
_MOST_SENTENCES = 4096  # that the network reads at once, which bounds its memory


class Learned(Weighting):
    file_kind = weights_file.KIND
    _shipped = "papers"

    @functools.cached_property
    def _model(self) -> weights_file.Model:
        path = self.path
        return weights_file.load_model(path) if path else weights_file.shipped_model(self._shipped)

    @property
    def fitted(self) -> str:
        return f"learned@{self._model.digest}"

    @property
    def treatment(self) -> Treatment:
        """Version 1 gives the summaries that it always gave."""
        if self._model.version > 1:
            return Treatment(short_answers=True)
        return Treatment(porter_stems=True, language=ENGLISH.code, every_source=False)

    @property
    def ranks_queries(self) -> bool:
        return self._model.version > 1

    def objective(self, candidates: Candidates, background: Background) -> CoverageObjective:
        document, terms = candidates.document, candidates.document.terms
        if self._model.version == 1:
            return self._version_1(candidates, background)
        in_parts = document.merged or document.count > _MOST_SENTENCES
        weights, bonuses = (self._score_parts if in_parts else self._score)(
            document, _pull(candidates)
        )
        return CoverageObjective(
            terms.indptr, terms.bigrams, weights, _REPEAT_WEIGHT, bonuses, _NOVELTY
        )

    def _inputs(self, document: TokenizedDocument, roles: np.ndarray) -> tuple[Any, ...]:
        """Of the network."""
        model = self._model
        known = model.version == 1 or document.language.code in model.languages
        lexicon = model.lexicon if known else NO_LEXICON
        vocabulary = Vocabulary(lexicon, signal_table(document.language), model.version)
        return document.codes, document.spans, roles, document.terms, vocabulary, model.layers

    def _score(self, document: TokenizedDocument, pull: float) -> tuple[np.ndarray, np.ndarray]:
        roles = model_roles(document)
        boosts = _boosts(document, roles) if UNSEEN in roles.tolist() else _NO_BOOSTS
        return weigh(*self._inputs(document, roles), boosts, pull)

    def _score_parts(
        self, document: TokenizedDocument, pull: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each paper is read alone, a very long one in stretches. A bigram has its best weight."""
        terms, cuts = document.terms, np.flatnonzero(np.diff(document.papers())) + 1
        weights, bonuses = np.zeros(len(terms.bigram_keys)), np.zeros(len(document.roles))
        for first, last in itertools.pairwise([0, *cuts.tolist(), document.count]):
            bounds = np.linspace(first, last, 2 + (last - first - 1) // _MOST_SENTENCES, dtype=int)
            for start, end in itertools.pairwise(bounds.tolist()):
                own, gains = self._score(part := document.part(start, end), pull)
                ids = terms.bigrams[terms.indptr[start] : terms.indptr[end]]
                np.maximum.at(weights, ids[ids >= 0], own[part.terms.bigrams[: len(ids)][ids >= 0]])
                bonuses[start:end] = gains[: part.count]
        if (document.roles == ROLES["citance"]).any():
            weights += _boosts(document, np.where(document.roles == ROLES["citance"], UNSEEN, 0))
        return weights, bonuses

    def _version_1(self, candidates: Candidates, background: Background) -> CoverageObjective:
        document, terms = candidates.document, candidates.document.terms
        roles = model_roles(document)
        weights, shares, _, features = score_terms(*self._inputs(document, roles))
        if UNSEEN in roles:
            weights += _boosts(document, roles)
        if bonuses_v1.familiarity(features) < bonuses_v1.LEAST_FAMILIAR:
            document.warnings.append(
                "the text is far from the model's vocabulary (another language?), "
                "so count weights were used"
            )
            return TermFrequency().objective(candidates, background)
        rest = (features.word_mentions, weights, shares, signal_table(document.language))
        bonuses = bonuses_v1.sentence_bonuses(document.codes, document.spans, roles, terms, *rest)
        repeat_weight, novelty = bonuses_v1.REPEAT_WEIGHT, bonuses_v1.NOVELTY
        return CoverageObjective(
            terms.indptr, terms.bigrams, weights, repeat_weight, bonuses, novelty
        )


class FirstLearned(Learned):
    """The default of the first release."""

    name, _shipped = "learned-1", "biomedical"


def _pull(candidates: Candidates) -> float:
    """Towards the finding: slight at 250 words, strong at 60, and decisive for one sentence."""
    if candidates.document.source.citances:  # they say what matters instead
        return 0.0
    budget = candidates.budget
    words = budget.limit * sum(candidates.word_counts.tolist()) / sum(budget.costs.tolist())
    return _LEAST_PULL + (70 / max(words, 10)) ** 4


def _boosts(document: TokenizedDocument, roles: np.ndarray) -> np.ndarray:
    """The weight that the abstract and the citing sentences add to their own bigrams."""
    bigrams, sentences = occurrences(document)
    parts = np.where(roles == UNSEEN, document.roles, -1)[sentences]
    added = np.zeros(len(document.terms.bigram_keys))
    for part, (most, half) in _BOOSTS.items():
        counts = np.bincount(bigrams[(parts == ROLES[part]) & (bigrams >= 0)], minlength=len(added))
        added += most * counts / (counts + half)
    return added
