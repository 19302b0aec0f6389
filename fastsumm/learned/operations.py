"""The network's steps, compiled. A step that takes a ``total`` works on it in place."""

import math

import numpy as np

from fastsumm.kernels.jit import inner, leaf
from fastsumm.kernels.scanner import Terms
from fastsumm.kernels.simd import WIDTH, add, broadcast, load, maximum, multiply, sqrt, store
from fastsumm.learned.features import TITLE, Features, zeros
from fastsumm.learned.network import BLOCK, DECAY


@inner
def add_product(total: np.ndarray, x: np.ndarray, layer: np.ndarray, first: int) -> np.ndarray:
    """``total + x @ layer[first : first + width of x]``, two rows at a time."""
    n, inputs = x.shape
    for pair in range((n + 1) >> 1):
        i = np.uint64(2 * pair)
        j = np.uint64(2 * pair + (2 * pair + 1 < n))
        for block in range(total.shape[1] // BLOCK):
            low, high = block * BLOCK, block * BLOCK + WIDTH
            a, b = load(total, i, low), load(total, i, high)
            c, d = load(total, j, low), load(total, j, high)
            for k in range(inputs):
                u, v = load(layer, first + k, low), load(layer, first + k, high)
                p, q = broadcast(x[i, np.uint64(k)]), broadcast(x[j, np.uint64(k)])
                a, b = add(a, multiply(p, u)), add(b, multiply(p, v))
                c, d = add(c, multiply(q, u)), add(d, multiply(q, v))
            store(total, i, low, a)
            store(total, i, high, b)
            store(total, j, low, c)
            store(total, j, high, d)
    return total


@inner
def product(x: np.ndarray, layer: np.ndarray, first: int) -> np.ndarray:
    return add_product(zeros(len(x), layer.shape[1]), x, layer, first)


@inner
def relu(total: np.ndarray, layer: np.ndarray) -> np.ndarray:
    """Adds the layer's bias first."""
    for block in range(total.shape[1] // WIDTH):
        bias = load(layer, len(layer) - 1, block * WIDTH)
        for row in range(len(total)):
            biased = add(load(total, row, block * WIDTH), bias)
            store(total, row, block * WIDTH, maximum(biased, broadcast(0)))
    return total


@inner
def logits(x: np.ndarray, layer: np.ndarray) -> np.ndarray:
    """``x`` through a layer with one output."""
    out, sums = np.empty(len(x), np.float32), zeros(len(x), np.int64(WIDTH))
    weights = zeros(np.int64(1), len(layer))
    for k in range(len(layer)):
        weights.flat[k] = layer.flat[k]
    for row in range(len(x)):
        total = broadcast(0)
        for block in range(x.shape[1] // WIDTH):
            column = block * WIDTH
            total = add(total, multiply(load(x, row, column), load(weights, 0, column)))
        store(sums, row, 0, total)
    for row in range(len(x)):
        logit = layer.flat[len(layer) - 1]
        for k in range(WIDTH):
            logit += sums[row, k]
        out[row] = logit
    return out


@leaf(forceinline=True)
def _add_block(
    to: np.ndarray, row: int, source: np.ndarray, origin: int, column: int, factor: float
) -> None:
    share, high = broadcast(factor), column + WIDTH
    store(
        to, row, column, add(load(to, row, column), multiply(share, load(source, origin, column)))
    )
    store(to, row, high, add(load(to, row, high), multiply(share, load(source, origin, high))))


@inner
def cue_bags(cues: np.ndarray, features: Features, terms: Terms) -> np.ndarray:
    """For each sentence, the cue vectors of its words and bigrams, summed and scaled."""
    indptr, of_word, of_pair = (
        terms.indptr,
        features.word_mentions.cue,
        features.bigram_mentions.cue,
    )
    bags = zeros(len(indptr) - 1, cues.shape[1])
    for row in range(len(bags)):
        share = broadcast(1 / math.sqrt(indptr[row + 1] - indptr[row] + 1))
        for low in range(0, cues.shape[1], BLOCK):
            a = b = broadcast(0)
            for at in range(indptr[row], indptr[row + 1]):
                cue = of_word[np.uint32(terms.stems[at])]
                a = add(a, multiply(share, load(cues, cue, low)))
                b = add(b, multiply(share, load(cues, cue, low + WIDTH)))
                if terms.bigrams[at] >= 0:
                    cue = of_pair[np.uint32(terms.bigrams[at])]
                    a = add(a, multiply(share, load(cues, cue, low)))
                    b = add(b, multiply(share, load(cues, cue, low + WIDTH)))
            store(bags, row, low, a)
            store(bags, row, low + WIDTH, b)
    return bags


@inner
def by_term(
    classes: np.ndarray, ids: np.ndarray, indptr: np.ndarray, roles: np.ndarray, count: int
) -> np.ndarray:
    """For each term, sqrt(1 + the classes summed over its mentions) - 1."""
    sums = zeros(count, classes.shape[1])
    for low in range(0, classes.shape[1], BLOCK):
        for row in range(len(roles)):
            for at in range(indptr[row], indptr[row + 1] if roles[row] > TITLE else 0):
                if ids[at] >= 0:
                    _add_block(sums, np.int64(ids[at]), classes, row, low, 1.0)
    for low in range(0, classes.shape[1], WIDTH):
        for term in range(count):
            store(
                sums, term, low, add(sqrt(add(load(sums, term, low), broadcast(1))), broadcast(-1))
            )
    return sums


@inner
def by_sentence(words: np.ndarray, terms: Terms, roles: np.ndarray) -> np.ndarray:
    """For each sentence of the body, about the mean of its words' vectors."""
    indptr, means = terms.indptr, zeros(len(roles), words.shape[1])
    for row in range(len(roles)):
        share = broadcast((roles[row] > TITLE) / (indptr[row + 1] - indptr[row] + 2))
        for low in range(0, words.shape[1], BLOCK):
            a = b = broadcast(0)
            for at in range(indptr[row], indptr[row + 1]):
                a = add(a, multiply(share, load(words, terms.stems[at], low)))
                b = add(b, multiply(share, load(words, terms.stems[at], low + WIDTH)))
            store(means, row, low, a)
            store(means, row, low + WIDTH, b)
    return means


@inner
def neighbours(classes: np.ndarray, roles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Fading means of the classes of the body's sentences before each sentence, and after it."""
    n, width = classes.shape
    before, after, kept = zeros(n, width), zeros(n, width), np.float64(DECAY)
    for low in range(0, width, BLOCK):
        for row in range(1, n):
            _add_block(before, row, before, row - 1, low, kept)
            _add_block(before, row, classes, row - 1, low, (1 - kept) * (roles[row - 1] > TITLE))
            back = n - row
            _add_block(after, back - 1, after, back, low, kept)
            _add_block(after, back - 1, classes, back, low, (1 - kept) * (roles[back] > TITLE))
    return before, after


@inner
def by_bigram(left: np.ndarray, right: np.ndarray, features: Features, terms: Terms) -> np.ndarray:
    """For each bigram of the body, its first word's ``left`` plus its second word's ``right``."""
    mentions = features.bigram_mentions
    sums = zeros(len(mentions.total), left.shape[1])
    for low in range(0, left.shape[1], BLOCK):
        for pair in range(len(sums)):
            if mentions.total[pair]:
                at = mentions.first[pair]
                _add_block(sums, pair, left, np.int64(terms.stems[at - 1]), low, 1.0)
                _add_block(sums, pair, right, np.int64(terms.stems[at]), low, 1.0)
    return sums
