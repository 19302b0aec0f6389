"""Fit the learned model: Adam on cross-entropy, one document a step."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fastsumm.corpus.examples import Example
from fastsumm.errors import InputError
from fastsumm.kernels.features import TITLE, UNSEEN, describe
from fastsumm.kernels.hashing import build_table, look_up_all
from fastsumm.kernels.network import SHAPES
from fastsumm.methods.learned import roles_of
from fastsumm.options import Options
from fastsumm.text.passages import ROLES, lay_out
from fastsumm.text.terms import Terms, terms_of
from fastsumm.training.lexicon import Usage, lexicons
from fastsumm.training.network import forward, initial_layers
from fastsumm.training.tape import Tape, Value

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


class Lesson(NamedTuple):
    codes: np.ndarray
    rows: np.ndarray
    roles: np.ndarray
    terms: Terms
    words: np.ndarray  # each stem's count in the references, a reference
    bigrams: np.ndarray


def lesson(example: Example, options: Options) -> Lesson | None:
    """None when the references share no bigram with the document."""
    assert example.document is not None
    passages = lay_out(example.document, options)
    terms, roles = passages.terms, roles_of(passages)
    counts = []
    for reference in map(terms_of, example.references):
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
    return Lesson(passages.codes, passages.rows, roles, terms, words, bigrams)


def viewed(lesson: Lesson, view: str) -> Lesson:
    """The lesson with less of its structure."""
    rows, roles = lesson.rows.copy(), lesson.roles.copy()
    if view != "whole":
        roles[roles == TITLE] = UNSEEN
    if view in ("paragraphs", "block"):
        roles[roles > TITLE], rows[:, 2] = ROLES["other"], 0
    if view == "block":
        rows[1:, 3] = 0
    return lesson._replace(rows=rows, roles=roles)


def _usage(lesson: Lesson) -> Usage:
    terms = lesson.terms
    body = np.repeat(lesson.roles > TITLE, np.diff(terms.indptr))
    counts = np.concatenate(
        [
            np.bincount(terms.stems[body], minlength=len(lesson.words)),
            np.bincount(terms.bigrams[body & (terms.bigrams >= 0)], minlength=len(lesson.bigrams)),
        ]
    )
    keys = np.concatenate([terms.stem_keys, terms.bigram_keys])
    taken = np.minimum(np.concatenate([lesson.words, lesson.bigrams]), 1)
    return Usage(keys[counts > 0], counts[counts > 0].astype(np.int32), taken[counts > 0])


def fit_learned(
    lessons: Sequence[Lesson], seed: int, epochs: int = EPOCHS
) -> dict[str, np.ndarray]:
    """The arrays of a model file."""
    if len(lessons) < LEAST_DOCUMENTS:
        raise InputError(
            f"only {len(lessons)} documents have a usable reference; give at least "
            f"{LEAST_DOCUMENTS}, or fit --weights sections"
        )
    lexicon, without = lexicons([_usage(each) for each in lessons], _FOLDS)
    random = np.random.default_rng(seed)
    layers = initial_layers(random)
    moments = {name: np.zeros((2, *layer.data.shape), np.float32) for name, layer in layers.items()}
    epochs = max(epochs, -(-_LEAST_STEPS // len(lessons)))
    order = np.concatenate([random.permutation(len(lessons)) for _ in range(epochs)])
    for step, number in enumerate(order.tolist(), 1):
        shown = viewed(lessons[number], random.choice(list(VIEWS), p=list(VIEWS.values())))
        described = describe(
            shown.codes, shown.rows, shown.roles, tuple(shown.terms), without[number % _FOLDS]
        )
        kept = random.random(2 * len(shown.terms.stems)) > _CUE_DROPOUT
        _differentiate(layers, described, shown, kept / (1 - _CUE_DROPOUT))
        rate = _RATE * min(step / _WARM_STEPS, 1) * (1 - step / len(order))
        for name, layer in layers.items():
            mean, square = moments[name]
            mean += 0.1 * (layer.gradient - mean)
            square += 0.01 * (layer.gradient**2 - square)
            decay = _CUE_DECAY if name == "cues" else _DECAY
            layer.data -= rate * (mean / (np.sqrt(square) + 1e-6) + decay * layer.data)
            layer.gradient = 0
        if step % (len(order) // 4) == 0:
            _log.info("fitting: step %d of %d", step, len(order))
    return {"lexicon": lexicon, **{name: layers[name].data for name in SHAPES}}


def _differentiate(
    layers: dict[str, Value], described: tuple[np.ndarray, ...], lesson: Lesson, dropout: np.ndarray
) -> None:
    tape = Tape()
    outputs = forward(tape, layers, described, lesson.roles, lesson.terms, dropout)
    lengths = np.diff(lesson.terms.indptr)
    # A sentence's target is the share of its bigrams in the summary; repeated ones are shared out.
    credit = np.minimum(lesson.bigrams / np.sqrt(np.maximum(outputs.mentions.sum(axis=0), 1)), 1)
    share = outputs.mentions @ credit / np.maximum(lengths - 1, 1)
    scale = 0.1 / np.sqrt(np.count_nonzero(lesson.bigrams) + 20)  # a long summary is no louder
    for logits, targets, weights in (
        (outputs.bigrams, np.minimum(lesson.bigrams, 1), described[4][:, 1] > 0),
        (outputs.words, np.minimum(lesson.words, 1), (described[3][:, 1] > 0) * _WORD_LOSS),
        (outputs.sentences, share, (lesson.roles > TITLE) * lengths * _SENTENCE_LOSS),
    ):
        columns = (x.astype(np.float32)[:, None] for x in (targets, scale * weights))
        tape.log_loss(logits, *columns)
    tape.backward()
