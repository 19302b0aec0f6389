"""From a tokenized document to term weights and sentence bonuses."""

import functools

import numpy as np

from fastsumm.kernels.jit import inner, kernel
from fastsumm.kernels.scanner import Terms
from fastsumm.kernels.splitter import SentenceSpans
from fastsumm.languages import Language
from fastsumm.learned import operations
from fastsumm.learned.bonuses import sentence_bonuses
from fastsumm.learned.features import COMMONNESS, NUMBER, Features, describe
from fastsumm.learned.network import Layers, network
from fastsumm.text.terms import stem_table

_FAMILIAR = 1.0  # the commonness of a word that about one paper in fifteen uses

_forward = network(operations, inner)
# Compiled without the Python entry that fitting and the tests call them through.
_describe, _bonuses = (inner(getattr(f, "py_func", f)) for f in (describe, sentence_bonuses))


@functools.cache
def signal_table(language: Language) -> np.ndarray:
    return stem_table(language.signals)


@inner
def _sigmoid(logits: np.ndarray) -> np.ndarray:
    """exp by a short series and squaring: it vectorises, and needs no system library."""
    chances = np.empty(len(logits), np.float64)
    for at in range(len(logits)):
        step = logits[at] / -256
        odds = 1 + step * (1 + step * (0.5 + step / 6))
        for _ in range(8):
            odds *= odds
        chances[at] = 1 / (1 + odds)
    return chances


@inner
def _familiarity(features: Features) -> float:
    familiar = spelled = 0
    for word in range(len(features.words)):
        if not features.words[word, NUMBER]:
            spelled += features.word_mentions.total[word]
            if features.words[word, COMMONNESS] > _FAMILIAR:
                familiar += features.word_mentions.total[word]
    return familiar / spelled if spelled else 0.0


@kernel
def score_terms(
    codes: np.ndarray,
    spans: SentenceSpans,
    roles: np.ndarray,
    terms: Terms,
    lexicon: np.ndarray,
    layers: Layers,
    signals: np.ndarray,
    added: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, float]:
    """Each bigram's weight, each sentence's bonus, and the share of words that the model knows.

    ``added`` is a weight to add for each bigram, or empty. This is one call because threads queue
    for the GIL between calls.
    """
    features = _describe(codes, spans, roles, terms, lexicon)
    outputs = _forward(layers, features, terms, roles)
    weights, shares = _sigmoid(outputs.bigram_logits), _sigmoid(outputs.sentence_logits)
    for term in range(len(weights)):
        weights[term] *= features.bigram_mentions.total[term] > 0
    for term in range(len(added)):
        weights[term] += added[term]
    bonuses = _bonuses(codes, spans, roles, terms, features.word_mentions, weights, shares, signals)
    return weights, bonuses, _familiarity(features)
