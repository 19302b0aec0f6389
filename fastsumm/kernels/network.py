"""The learned model: the chance that each bigram appears in a human summary.

Sentences are read twice. The first reading gives each a vector of soft classes, and a word is
described by the classes of the sentences that hold it. The second reading also sees the sentence's
words and its neighbours; a bigram is described by its classes and by its two words.
``fastsumm.training.network`` states the same network with gradients.
"""

import math

import numpy as np

from fastsumm.kernels.features import (
    BIGRAM_FEATURES,
    SENTENCE_FEATURES,
    TITLE,
    WORD_FEATURES,
    blank,
)
from fastsumm.kernels.jit import inner, kernel, leaf
from fastsumm.kernels.lanes import WIDTH, add, larger, load, root, spread, store, times

CUES = 1024  # the commonest terms have a learned vector each; number 0 stands for all others
NARROW, WIDE = 16, 32
DECAY = 0.75  # of a neighbour's influence, from sentence to sentence
# A layer's rows are its inputs' weights, in order, and then its bias.
SHAPES = {
    "cues": (CUES, NARROW),
    "first": (SENTENCE_FEATURES + NARROW + 1, WIDE),
    "first_classes": (WIDE + 1, NARROW),
    "word": (WORD_FEATURES + NARROW + 1, NARROW),
    "second": (WIDE + 3 * NARROW + 1, WIDE),
    "second_classes": (WIDE + 1, NARROW),
    "bigram": (BIGRAM_FEATURES + 3 * NARROW + 1, NARROW),
    "bigram_chance": (NARROW + 1, 1),
    "sentence_chance": (WIDE + 1, 1),
}


@leaf
def _multiply(x: np.ndarray, layer: np.ndarray, first: int, out: np.ndarray) -> int:
    """``out += x @ layer[first:]``, two rows at a time. Returns the layer's next unused row."""
    n, inputs = x.shape
    for pair in range((n + 1) >> 1):
        i = np.uint64(2 * pair)
        j = np.uint64(2 * pair + (2 * pair + 1 < n))
        for block in range(out.shape[1] // NARROW):
            low, high = block * NARROW, block * NARROW + WIDTH
            a, b, c, d = (
                load(out, i, low),
                load(out, i, high),
                load(out, j, low),
                load(out, j, high),
            )
            for k in range(inputs):
                u, v = load(layer, first + k, low), load(layer, first + k, high)
                p, q = spread(x[i, np.uint64(k)]), spread(x[j, np.uint64(k)])
                a, b = add(a, times(p, u)), add(b, times(p, v))
                c, d = add(c, times(q, u)), add(d, times(q, v))
            store(out, i, low, a)
            store(out, i, high, b)
            store(out, j, low, c)
            store(out, j, high, d)
    return first + inputs


@inner
def _layer(x: np.ndarray, y: np.ndarray, layer: np.ndarray, out: np.ndarray) -> np.ndarray:
    """ReLU of ``out``, the bias, and ``x`` and ``y`` times the layer's first rows."""
    _multiply(y, layer, _multiply(x, layer, np.int64(0), out), out)
    for row in range(len(out)):
        for block in range(out.shape[1] // WIDTH):
            total = add(load(out, row, block * WIDTH), load(layer, len(layer) - 1, block * WIDTH))
            store(out, row, block * WIDTH, larger(total, spread(0)))
    return out


@leaf(forceinline=True)
def _add_row(to: np.ndarray, row: int, source: np.ndarray, origin: int, factor: float) -> None:
    share = spread(factor)
    store(to, row, 0, add(load(to, row, 0), times(share, load(source, origin, 0))))
    store(to, row, WIDTH, add(load(to, row, WIDTH), times(share, load(source, origin, WIDTH))))


@inner
def _mentions(
    classes: np.ndarray, ids: np.ndarray, indptr: np.ndarray, roles: np.ndarray, terms: int
) -> np.ndarray:
    """For each term, sqrt(1 + the classes summed over its mentions) - 1."""
    sums = blank(terms, np.int64(NARROW))
    for sentence in range(len(roles)):
        for at in range(indptr[sentence], indptr[sentence + 1] if roles[sentence] > TITLE else 0):
            if ids[at] >= 0:
                _add_row(sums, np.int64(ids[at]), classes, sentence, 1.0)
    for term in range(terms):
        for block in range(NARROW // WIDTH):
            damped = root(add(load(sums, term, block * WIDTH), spread(1)))
            store(sums, term, block * WIDTH, add(damped, spread(-1)))
    return sums


@inner
def _chances(x: np.ndarray, layer: np.ndarray) -> np.ndarray:
    chances, sums = np.empty(len(x), np.float64), blank(len(x) + 1, np.int64(WIDTH))
    weights = blank(np.int64(1), len(layer))
    for k in range(len(layer)):
        weights[0, k] = layer[k, 0]
    for row in range(len(x)):
        total = spread(0)
        for block in range(x.shape[1] // WIDTH):
            total = add(total, times(load(x, row, block * WIDTH), load(weights, 0, block * WIDTH)))
        store(sums, row, 0, total)
    for row in range(len(x)):
        logit = layer[len(layer) - 1, 0]
        for k in range(WIDTH):
            logit += sums[row, k]
        # exp(-logit) by a short series and squaring: it vectorises, and needs no system library.
        step = logit / -256
        odds = 1 + step * (1 + step * (0.5 + step / 6))
        for _ in range(8):
            odds *= odds
        chances[row] = 1 / (1 + odds)
    return chances


@kernel
def predict(
    described: tuple[np.ndarray, ...],
    roles: np.ndarray,
    terms: tuple[np.ndarray, ...],
    layers: tuple[np.ndarray, ...],
) -> tuple[np.ndarray, np.ndarray]:
    """Each bigram's chance, and the share of each sentence's bigrams that a summary will have."""
    sentences, words, pairs, word_tally, pair_tally = described
    indptr, stems, bigrams = terms[0], terms[1], terms[2]
    cues, first, first_classes, word, second, second_classes, bigram, by_pair, by_sentence = layers
    n, narrow, wide = len(roles), np.int64(NARROW), np.int64(WIDE)
    nothing, bags = blank(np.int64(0), narrow), blank(n, narrow)
    for row in range(n):
        share = 1 / math.sqrt(indptr[row + 1] - indptr[row] + 1)
        for at in range(indptr[row], indptr[row + 1]):
            _add_row(bags, row, cues, np.int64(word_tally[stems[at], 0]), share)
            if bigrams[at] >= 0:
                _add_row(bags, row, cues, np.int64(pair_tally[bigrams[at], 0]), share)
    reading = _layer(sentences, bags, first, blank(n, wide))
    classes = _layer(reading, nothing, first_classes, blank(n, narrow))
    mentions = _mentions(classes, stems, indptr, roles, len(words))
    meanings = _layer(words, mentions, word, blank(len(words), narrow))

    means, before, after = blank(n, narrow), blank(n, narrow), blank(n, narrow)
    for row in range(n):
        share = (roles[row] > TITLE) / (indptr[row + 1] - indptr[row] + 2)
        for at in range(indptr[row], indptr[row + 1]):
            _add_row(means, row, meanings, np.int64(stems[at]), share)
        if row > 0:
            _add_row(before, row, before, row - 1, DECAY + 0.0)
            _add_row(before, row, classes, row - 1, (1 - DECAY) * (roles[row - 1] > TITLE))
            _add_row(after, n - 1 - row, after, n - row, DECAY + 0.0)
            _add_row(after, n - 1 - row, classes, n - row, (1 - DECAY) * (roles[n - row] > TITLE))
    around = blank(n, wide)
    _multiply(after, second, _multiply(before, second, wide + narrow, around), around)
    reading = _layer(reading, means, second, around)
    classes = _layer(reading, nothing, second_classes, blank(n, narrow))

    # A word's part in a bigram is worked out once a word, not once a bigram.
    left, right = blank(len(words), narrow), blank(len(words), narrow)
    _multiply(meanings, bigram, _multiply(meanings, bigram, BIGRAM_FEATURES + narrow, left), right)
    hidden = blank(len(pairs), narrow)
    for pair in range(len(pairs)):
        if pair_tally[pair, 1]:
            _add_row(hidden, pair, left, np.int64(stems[pair_tally[pair, 2] - 1]), 1.0)
            _add_row(hidden, pair, right, np.int64(stems[pair_tally[pair, 2]]), 1.0)
    mentions = _mentions(classes, bigrams, indptr, roles, len(pairs))
    chances = _chances(_layer(pairs, mentions, bigram, hidden), by_pair)
    for pair in range(len(pairs)):
        chances[pair] *= pair_tally[pair, 1] > 0
    return chances, _chances(reading, by_sentence)
