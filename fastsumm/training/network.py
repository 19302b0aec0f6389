"""The network of ``fastsumm.kernels.network``, stated so that it can be differentiated."""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from fastsumm.kernels.features import TITLE
from fastsumm.kernels.network import CUES, DECAY, NARROW, SHAPES
from fastsumm.text.terms import Terms
from fastsumm.training.tape import Tape, Value


class Outputs(NamedTuple):
    """Logits. The words' are only a second lesson for the word layer; use needs none."""

    bigrams: Value
    sentences: Value
    words: Value
    mentions: Any  # sentences by bigrams, sparse


def initial_layers(random: np.random.Generator) -> dict[str, Value]:
    layers = {}
    for name, shape in {**SHAPES, "word_chance": (NARROW + 1, 1)}.items():
        weights = random.normal(0, 0.02 if name == "cues" else shape[0] ** -0.5, shape)
        if name == "cues":
            weights[0] = 0
        else:
            weights[-1] = -2.5 if shape[1] == 1 else 0.1
        layers[name] = Value(weights.astype(np.float32))
    return layers


def forward(
    tape: Tape,
    layers: dict[str, Value],
    described: tuple[np.ndarray, ...],
    roles: np.ndarray,
    terms: Terms,
    dropout: np.ndarray | float = 1.0,
) -> Outputs:
    """``dropout`` scales each word's two cues."""
    sentences, words, pairs, word_tally, pair_tally = described
    lengths, seen = np.diff(terms.indptr), roles > TITLE
    counted, paired = np.repeat(seen, lengths), terms.bigrams >= 0
    bigrams = np.maximum(terms.bigrams, 0)

    def rows(values: np.ndarray, columns: np.ndarray, indptr: np.ndarray, width: int) -> Any:
        parts = (values.astype(np.float32), columns, indptr.astype(np.int32))
        return csr_array(parts, shape=(len(indptr) - 1, width))

    has_word = rows(counted, terms.stems, terms.indptr, len(words))
    has_pair = rows(counted & paired, bigrams, terms.indptr, len(pairs))
    cues = np.column_stack([word_tally[terms.stems, 0], pair_tally[bigrams, 0] * paired]).ravel()
    shares = np.repeat((lengths + 1) ** -0.5, 2 * lengths) * (cues > 0) * dropout
    bags = tape.pool(rows(shares, cues, 2 * terms.indptr, CUES), layers["cues"])

    reading = tape.dense([sentences, bags], layers["first"])
    classes = tape.scale(tape.dense([reading], layers["first_classes"]), seen[:, None])
    meanings = tape.dense([words, tape.damp(tape.pool(has_word.T, classes))], layers["word"])

    means = tape.scale(tape.pool(has_word, meanings), 1 / (lengths[:, None] + 2).astype(np.float32))
    around = [tape.trail(classes, DECAY, step) for step in (1, -1)]
    reading = tape.dense([reading, means, *around], layers["second"])
    classes = tape.dense([reading], layers["second_classes"])

    each, ones = np.arange(len(pairs) + 1), np.ones(len(pairs))
    halves = [
        tape.pool(rows(ones, terms.stems[pair_tally[:, 2] - back], each, len(words)), meanings)
        for back in (1, 0)
    ]
    hidden = tape.dense(
        [pairs, tape.damp(tape.pool(has_pair.T, classes)), *halves], layers["bigram"]
    )
    return Outputs(
        tape.dense([hidden], layers["bigram_chance"], relu=False),
        tape.dense([reading], layers["sentence_chance"], relu=False),
        tape.dense([meanings], layers["word_chance"], relu=False),
        has_pair,
    )
