"""From a tokenized document to the network's predictions."""

from typing import NamedTuple

import numpy as np

from fastsumm.kernels.jit import embedded, inner, kernel
from fastsumm.kernels.scanner import Terms
from fastsumm.kernels.splitter import SentenceSpans
from fastsumm.learned import operations
from fastsumm.learned.bonuses import sentence_bonuses
from fastsumm.learned.features import Features, Vocabulary, describe
from fastsumm.learned.network import Layers, network

_forward = network(operations, inner)
_describe, _sentence_bonuses = embedded(describe), embedded(sentence_bonuses)


class Predictions(NamedTuple):
    weights: np.ndarray  # (bigrams,) each one's chance of being in a summary
    shares: np.ndarray  # (sentences,) of its bigrams that a summary will have
    finding_logits: np.ndarray  # (sentences,) of being the one that states the finding
    features: Features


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


@kernel
def score_terms(
    codes: np.ndarray,
    spans: SentenceSpans,
    roles: np.ndarray,
    terms: Terms,
    vocabulary: Vocabulary,
    layers: Layers,
) -> Predictions:
    features = _describe(codes, spans, roles, terms, vocabulary)
    outputs = _forward(layers, features, terms, roles)
    weights = _sigmoid(outputs.bigram_logits)
    for term in range(len(weights)):
        weights[term] *= features.bigram_mentions.total[term] > 0
    return Predictions(weights, _sigmoid(outputs.sentence_logits), outputs.finding_logits, features)


_score_terms = embedded(score_terms)


@kernel
def weigh(
    codes: np.ndarray,
    spans: SentenceSpans,
    roles: np.ndarray,
    terms: Terms,
    vocabulary: Vocabulary,
    layers: Layers,
    boosts: np.ndarray,
    pull: float,
) -> tuple[np.ndarray, np.ndarray]:
    """Each bigram's weight, with its boost unless ``boosts`` is empty; each sentence's bonus."""
    found = _score_terms(codes, spans, roles, terms, vocabulary, layers)
    weights, shares, findings = found.weights, found.shares, found.finding_logits
    for term in range(len(boosts)):
        weights[term] += boosts[term]
    return weights, _sentence_bonuses(terms, roles, found.features, weights, shares, findings, pull)
