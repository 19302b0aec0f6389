"""Fit the learned model: Adam on cross-entropy, one document a step."""

import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

import autograd
import autograd.numpy as anp
import numpy as np

from fastsumm.errors import InputError
from fastsumm.kernels.hashing import build_table, look_up_all
from fastsumm.kernels.scanner import Terms
from fastsumm.kernels.splitter import SentenceSpans
from fastsumm.learned.differentiable import Steps, occurrences
from fastsumm.learned.features import OTHER, TITLE, UNSEEN, Features, describe, model_roles
from fastsumm.learned.lexicon import Usage, lexicons
from fastsumm.learned.network import Layers, Sizes, network
from fastsumm.learned.weights_file import Model
from fastsumm.text.terms import terms_of
from fastsumm.text.tokenized import TokenizedDocument

SIZES = Sizes(cues=1024, narrow=16, wide=32)
# How often a document is shown as it is, without its title, without headings too, and as one block.
VIEWS = {"whole": 0.45, "untitled": 0.1, "paragraphs": 0.2, "block": 0.25}
EPOCHS = 12
LEAST_DOCUMENTS = 20
_LEAST_STEPS = 2000
_FOLDS = 10
_RATE, _WARM_STEPS = 3e-3, 100
_DECAY, _CUE_DECAY, _CUE_DROPOUT = 0.05, 1.0, 0.3
_WORD_LOSS = _SENTENCE_LOSS = 0.3
_log = logging.getLogger("fastsumm")


class TrainingExample(NamedTuple):
    codes: np.ndarray
    spans: SentenceSpans
    roles: np.ndarray
    terms: Terms
    words: np.ndarray  # each stem's count in the references, per reference
    bigrams: np.ndarray


def training_example(
    document: TokenizedDocument, references: Sequence[str]
) -> TrainingExample | None:
    """None when the references share no bigram with the document."""
    terms, counts = document.terms, []
    for reference in map(terms_of, references):
        keys = np.concatenate([reference.stem_keys, reference.bigram_keys])
        seen = [
            np.bincount(reference.stems),
            np.bincount(reference.bigrams[reference.bigrams >= 0]),
        ]
        table = build_table(keys, np.concatenate(seen))
        counts.append(look_up_all(table, np.concatenate([terms.stem_keys, terms.bigram_keys])))
    # With several references, a term is as likely as the share of them that have it.
    each = np.array(counts, np.float32)
    mean = np.where(each.min(axis=0) > 0, each.mean(axis=0), np.sign(each).mean(axis=0))
    words, bigrams = np.split(mean, [len(terms.stem_keys)])
    if not bigrams.any():
        return None
    return TrainingExample(
        document.codes, document.spans, model_roles(document), terms, words, bigrams
    )


def viewed(example: TrainingExample, view: str) -> TrainingExample:
    """The example with less of its structure."""
    spans, roles = example.spans, example.roles.copy()
    if view != "whole":
        roles[roles == TITLE] = UNSEEN
    if view in ("paragraphs", "block"):
        roles[roles > TITLE], spans = OTHER, spans._replace(region=np.zeros_like(spans.region))
    if view == "block":
        spans = spans._replace(opens_paragraph=(np.arange(len(roles)) == 0).astype(np.int64))
    return example._replace(spans=spans, roles=roles)


def _usage(example: TrainingExample) -> Usage:
    terms = example.terms
    body = np.repeat(example.roles > TITLE, np.diff(terms.indptr))
    counts = np.concatenate(
        [
            np.bincount(terms.stems[body], minlength=len(example.words)),
            np.bincount(terms.bigrams[body & (terms.bigrams >= 0)], minlength=len(example.bigrams)),
        ]
    )
    keys = np.concatenate([terms.stem_keys, terms.bigram_keys])
    taken = np.minimum(np.concatenate([example.words, example.bigrams]), 1)
    return Usage(keys[counts > 0], counts[counts > 0].astype(np.int32), taken[counts > 0])


def initial_weights(sizes: Sizes, random: np.random.Generator) -> list[np.ndarray]:
    """The layers, and then an output for words, which only gives the word layer more to learn."""
    weights = [random.normal(0, 0.02, sizes.shapes().cues)]
    weights[0][0] = 0
    for rows, columns in (*sizes.shapes()[1:], (sizes.narrow + 1, 1)):
        weights.append(random.normal(0, rows**-0.5, (rows, columns)))
        weights[-1][-1] = -2.5 if columns == 1 else 0.1
    return [layer.astype(np.float32) for layer in weights]


def loss(weights: Sequence[Any], example: TrainingExample, features: Features, steps: Steps) -> Any:
    """Cross-entropy of the bigrams, the words and the sentences."""
    *layers, word_chance = weights
    terms, roles = example.terms, example.roles
    outputs = network(steps)(Layers(*layers), features, terms, roles)
    lengths, totals = np.diff(terms.indptr), features.bigram_mentions.total
    # A sentence's target is the share of its bigrams in the summary; repeated ones are shared out.
    credit = np.minimum(example.bigrams / np.sqrt(np.maximum(totals, 1)), 1)
    credit = occurrences(terms.bigrams, terms.indptr, roles, len(totals)) @ credit
    share = credit / np.maximum(lengths - 1, 1)
    scale = 0.1 / np.sqrt(np.count_nonzero(example.bigrams) + 20)  # a long summary is no louder
    word_logits, total = steps.logits(outputs.words, word_chance), 0
    for logits, targets, importance in (
        (outputs.bigram_logits, example.bigrams, totals > 0),
        (word_logits, example.words, (features.word_mentions.total > 0) * _WORD_LOSS),
        (outputs.sentence_logits, share, (roles > TITLE) * lengths * _SENTENCE_LOSS),
    ):
        each = anp.logaddexp(np.float32(0), logits) - np.minimum(targets, 1, dtype="f4") * logits
        total = total + anp.dot(each, (scale * importance).astype(np.float32))
    return total


def fit_learned(
    examples: Sequence[TrainingExample], seed: int, epochs: int = EPOCHS, sizes: Sizes = SIZES
) -> Model:
    if len(examples) < LEAST_DOCUMENTS:
        raise InputError(
            f"only {len(examples)} documents have a usable reference; give at least "
            f"{LEAST_DOCUMENTS}, or fit --weights sections"
        )
    lexicon, without = lexicons([_usage(each) for each in examples], _FOLDS, sizes.cues)
    random, gradients = np.random.default_rng(seed), autograd.grad(loss)
    weights = initial_weights(sizes, random)
    moments = [np.zeros((2, *layer.shape), np.float32) for layer in weights]
    decays = [_CUE_DECAY] + [_DECAY] * (len(weights) - 1)
    epochs = max(epochs, -(-_LEAST_STEPS // len(examples)))
    order = np.concatenate([random.permutation(len(examples)) for _ in range(epochs)])
    for step, number in enumerate(order.tolist(), 1):
        shown = viewed(examples[number], random.choice(list(VIEWS), p=list(VIEWS.values())))
        features = describe(
            shown.codes, shown.spans, shown.roles, shown.terms, without[number % _FOLDS]
        )
        kept = random.random(2 * len(shown.terms.stems)) > _CUE_DROPOUT
        found = gradients(weights, shown, features, Steps(kept / (1 - _CUE_DROPOUT)))
        rate = _RATE * min(step / _WARM_STEPS, 1) * (1 - step / len(order))
        for layer, gradient, (mean, square), decay in zip(
            weights, found, moments, decays, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-6) + decay * layer)
        if step % (len(order) // 4) == 0:
            _log.info("fitting: step %d of %d", step, len(order))
    return Model(lexicon, Layers(*weights[:-1]))
