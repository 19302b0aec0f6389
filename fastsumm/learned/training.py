"""Fit the learned model: Adam on cross-entropy, one document at each step."""

import collections
import logging
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import autograd
import numpy as np

from fastsumm.errors import InputError
from fastsumm.kernels.jit import kernel
from fastsumm.learned.differentiable import Steps, choice_loss, log_loss
from fastsumm.learned.examples import Spool, TrainingExample, shown
from fastsumm.learned.features import TITLE, Features
from fastsumm.learned.lexicon import Usage, lexicons
from fastsumm.learned.network import Layers, Sizes, network
from fastsumm.learned.weights_file import Model

SIZES = Sizes(cues=8192, narrow=16, wide=64)
EPOCHS = 12
LEAST_DOCUMENTS = 20
_LEAST_STEPS = 2000
_LEAST_SHARE = 0.1  # of the documents, for the lexicon to be used on their language
_FOLDS = 10
_RATE, _WARM_STEPS = 1.5e-3, 100
_DECAY, _CUE_DECAY, _CUE_DROPOUT = 0.02, 0.2, 0.3
_WORD_LOSS, _SENTENCE_LOSS, _FINDING_LOSS = 0.3, 0.3, 0.25
# Some classes reach the next sentence alone, and others a whole section.
_DECAYS = np.array([0, 0.5, 0.8, 0.95], np.float32)
_SHARPNESS = 0.08  # a sentence this far below the best in ROUGE-1 is 1/e as much the finding
_log = logging.getLogger("fastsumm")


def _usage(example: TrainingExample) -> Usage:
    terms = example.terms
    body = np.repeat(example.roles > TITLE, np.diff(terms.indptr))
    words = np.bincount(terms.stems[body], minlength=len(example.words))
    pairs = np.bincount(terms.bigrams[body & (terms.bigrams >= 0)], minlength=len(example.bigrams))
    keys, counts = np.concatenate([terms.stem_keys, terms.bigram_keys]), np.append(words, pairs)
    taken = np.minimum(np.concatenate([example.words, example.bigrams]), 1)
    return Usage(keys[counts > 0], counts[counts > 0], taken[counts > 0])


def initial_weights(sizes: Sizes, random: np.random.Generator) -> list[np.ndarray]:
    """The layers to fit, then an output for words, which gives the word layer more to learn."""
    weights = [random.normal(0, 0.02, sizes.shapes().cues)]
    weights[0][0] = 0
    for rows, columns in (*sizes.shapes()[1:-1], (sizes.narrow + 1, 1)):
        weights.append(random.normal(0, rows**-0.5, (rows, columns)))
        weights[-1][-1] = -2.5 if columns == 1 else 0.1
    return [layer.astype(np.float32) for layer in weights]


def layers_of(weights: Sequence[Any]) -> Layers:
    return Layers._make([*weights[:-1], np.resize(_DECAYS, (1, weights[0].shape[1]))])


def loss(weights: Sequence[Any], example: TrainingExample, features: Features, steps: Steps) -> Any:
    """Cross-entropy of the bigrams, the words, the sentences' shares and the finding's place."""
    terms, body = example.terms, example.roles > TITLE
    outputs = network(steps)(layers_of(weights), features, terms, example.roles)
    lengths, totals = np.diff(terms.indptr), features.bigram_mentions.total
    # A sentence's target is the share of its bigrams in the summary; repeated ones are shared out.
    credit = np.minimum(example.bigrams / np.sqrt(np.maximum(totals, 1)), 1)
    credit = np.concatenate(([0], np.append(credit, 0)[terms.bigrams].cumsum()))
    share = np.diff(credit[terms.indptr]) / np.maximum(lengths - 1, 1)
    scale = 0.1 / np.sqrt(np.count_nonzero(example.bigrams) + 20)  # a long summary is no louder
    word_logits, total = steps.logits(outputs.words, weights[-1]), np.float32(0)
    for logits, targets, importance in (
        (outputs.bigram_logits, example.bigrams, totals > 0),
        (word_logits, example.words, (features.word_mentions.total > 0) * _WORD_LOSS),
        (outputs.sentence_logits, share, body * lengths * _SENTENCE_LOSS),
    ):
        targets, importance = np.minimum(targets, 1, dtype="f4"), (scale * importance).astype("f4")
        total = total + log_loss(logits, targets, importance)
    wanted = np.exp(example.findings[body] / _SHARPNESS)
    finding = choice_loss(outputs.finding_logits[body], wanted / wanted.sum())
    return total + np.float32(_FINDING_LOSS) * finding


@kernel
def _adam(
    layer: np.ndarray, gradient: np.ndarray, moments: np.ndarray, rate: float, decay: float
) -> None:
    """One step with decoupled weight decay, on flat arrays. The floor keeps numbers normal."""
    mean, square = moments[: len(layer)], moments[len(layer) :]
    fast, slow, floor, least = (
        np.float32(0.1),
        np.float32(0.01),
        np.float32(1e-20),
        np.float32(1e-6),
    )
    step, shrink = np.float32(rate), np.float32(decay)
    for at in range(len(layer)):
        mean[at] += fast * (gradient[at] - mean[at]) + floor
        square[at] += slow * (gradient[at] * gradient[at] - square[at]) + floor
        layer[at] -= step * (mean[at] / (np.sqrt(square[at]) + least) + shrink * layer[at])


def fit_learned(
    examples: Iterable[TrainingExample], seed: int, epochs: int = EPOCHS, sizes: Sizes = SIZES
) -> tuple[Model, int]:
    """The model, and the number of examples. They are read once, and kept on disk."""
    with tempfile.TemporaryFile() as file:
        spool, languages = Spool(file), collections.Counter[str]()
        for example in examples:
            languages[example.language] += 1
            spool.append(example)
        if len(spool) < LEAST_DOCUMENTS:
            raise InputError(
                f"only {len(spool)} documents have a usable reference; give at least "
                f"{LEAST_DOCUMENTS}, or fit --weights sections"
            )
        model = _fit(spool, np.random.default_rng(seed), epochs, sizes)
    known = tuple(code for code, count in languages.items() if count >= _LEAST_SHARE * len(spool))
    return model._replace(languages=known), len(spool)


def _fit(spool: Spool, random: np.random.Generator, epochs: int, sizes: Sizes) -> Model:
    def usages() -> Iterator[Usage]:
        return (_usage(spool[number]) for number in range(len(spool)))

    lexicon, without = lexicons(usages, _FOLDS, sizes.cues)
    weights, gradients = initial_weights(sizes, random), autograd.grad(loss)
    moments = [np.zeros(2 * layer.size, np.float32) for layer in weights]
    decays = [_CUE_DECAY] + [_DECAY] * (len(weights) - 1)
    epochs = max(epochs, -(-_LEAST_STEPS // len(spool)))
    order = np.concatenate([random.permutation(len(spool)) for _ in range(epochs)])
    for step, number in enumerate(order.tolist(), 1):
        example, features = shown(spool[number], without[number % _FOLDS], random)
        kept = random.random(2 * len(example.terms.stems)) > _CUE_DROPOUT
        found = gradients(weights, example, features, Steps(kept / (1 - _CUE_DROPOUT)))
        rate = _RATE * min(step / _WARM_STEPS, 1) * (1 - step / len(order))
        for layer, gradient, own, decay in zip(weights, found, moments, decays, strict=True):
            _adam(layer.ravel(), gradient.astype(np.float32).ravel(), own, rate, decay)
        if step % (len(order) // 10) == 0:
            _log.info("fitting: step %d of %d", step, len(order))
    return Model(lexicon, layers_of(weights))
