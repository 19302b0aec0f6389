"""The network's steps, compiled. A step that takes a ``total`` works on it in place."""

import math

import numpy as np

from fastsumm.kernels import simd
from fastsumm.kernels.jit import inner, leaf
from fastsumm.kernels.scanner import Terms
from fastsumm.kernels.simd import WIDE, WIDTH, add, empty, maximum, multiply, sqrt, store, zeros
from fastsumm.kernels.simd import broadcast_wide as broadcast
from fastsumm.kernels.simd import load_wide as load
from fastsumm.kernels.windows import prefetch
from fastsumm.learned.features import TITLE, Features


@leaf
def _multiply(total: np.ndarray, x: np.ndarray, layer: np.ndarray, first: int, fresh: bool) -> None:
    """Four rows at a time; the last row stands in for any that are missing."""
    last = len(x) - 1
    for group in range((len(x) + 3) >> 2):
        i, j = np.uint64(4 * group), np.uint64(min(4 * group + 1, last))
        m, n = np.uint64(min(4 * group + 2, last)), np.uint64(min(4 * group + 3, last))
        for block in range(total.shape[1] // WIDE):
            column = block * WIDE
            a = b = c = d = broadcast(0)
            if not fresh:
                a, b = load(total, i, column), load(total, j, column)
                c, d = load(total, m, column), load(total, n, column)
            for place in range(x.shape[1]):
                w, k = load(layer, first + place, column), np.uint64(place)
                a = add(a, multiply(broadcast(x[i, k]), w))
                b = add(b, multiply(broadcast(x[j, k]), w))
                c = add(c, multiply(broadcast(x[m, k]), w))
                d = add(d, multiply(broadcast(x[n, k]), w))
            store(total, i, column, a)
            store(total, j, column, b)
            store(total, m, column, c)
            store(total, n, column, d)


@inner
def product(x: np.ndarray, layer: np.ndarray, first: int) -> np.ndarray:
    """``x @ layer[first : first + width of x]``."""
    total = empty(len(x), layer.shape[1])
    _multiply(total, x, layer, first, np.bool_(True))
    return total


@inner
def add_product(total: np.ndarray, x: np.ndarray, layer: np.ndarray, first: int) -> np.ndarray:
    _multiply(total, x, layer, first, np.bool_(False))
    return total


@inner
def relu(total: np.ndarray, layer: np.ndarray) -> np.ndarray:
    """Adds the layer's bias first."""
    for block in range(total.shape[1] // WIDE):
        bias = load(layer, len(layer) - 1, block * WIDE)
        for row in range(len(total)):
            biased = add(load(total, row, block * WIDE), bias)
            store(total, row, block * WIDE, maximum(biased, broadcast(0)))
    return total


@inner
def logits(x: np.ndarray, layer: np.ndarray) -> np.ndarray:
    """``x`` through a layer with one output."""
    out, sums = np.empty(len(x), np.float32), empty(len(x), WIDTH)
    weights = zeros(1, len(layer))
    for k in range(len(layer)):
        weights.flat[k] = layer.flat[k]
    for row in range(len(x)):
        total = simd.broadcast(0)
        for block in range(x.shape[1] // WIDTH):
            column = block * WIDTH
            total = add(total, multiply(simd.load(x, row, column), simd.load(weights, 0, column)))
        store(sums, row, 0, total)
    for row in range(len(x)):
        logit = layer.flat[len(layer) - 1]
        for k in range(WIDTH):
            logit += sums[row, k]
        out[row] = logit
    return out


@inner
def cue_bags(cues: np.ndarray, features: Features, terms: Terms) -> np.ndarray:
    """For each sentence, the cue vectors of its words and bigrams, summed and scaled."""
    of_word, of_pair = features.word_mentions.cue, features.bigram_mentions.cue
    for rows in (of_word, of_pair):
        for cue in rows:
            prefetch(cues, cue * cues.shape[1])
    indptr, bags = terms.indptr, empty(len(terms.indptr) - 1, cues.shape[1])
    for row in range(len(bags)):
        share = broadcast(1 / math.sqrt(indptr[row + 1] - indptr[row] + 1))
        for column in range(0, cues.shape[1], WIDE):
            bag = broadcast(0)
            for at in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                cue = of_word[np.uint32(terms.stems[at])]
                bag = add(bag, multiply(share, load(cues, cue, column)))
                if terms.bigrams[at] >= 0:
                    cue = of_pair[np.uint32(terms.bigrams[at])]
                    bag = add(bag, multiply(share, load(cues, cue, column)))
            store(bags, row, column, bag)
    return bags


@inner
def by_term(
    classes: np.ndarray, ids: np.ndarray, indptr: np.ndarray, roles: np.ndarray, count: int
) -> np.ndarray:
    """For each term, sqrt(1 + the classes summed over its mentions) - 1."""
    sums = zeros(count, classes.shape[1])
    for column in range(0, classes.shape[1], WIDE):
        for row in range(len(roles)):
            if roles[row] > TITLE:
                own = load(classes, row, column)
                for at in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                    if ids[at] >= 0:
                        store(sums, ids[at], column, add(load(sums, ids[at], column), own))
        for term in range(count):
            root = sqrt(add(load(sums, term, column), broadcast(1)))
            store(sums, term, column, add(root, broadcast(-1)))
    return sums


@inner
def by_sentence(words: np.ndarray, terms: Terms, roles: np.ndarray) -> np.ndarray:
    """For each sentence of the body, about the mean of its words' vectors."""
    indptr, means = terms.indptr, empty(len(roles), words.shape[1])
    for row in range(len(roles)):
        share = broadcast((roles[row] > TITLE) / (indptr[row + 1] - indptr[row] + 2))
        for column in range(0, words.shape[1], WIDE):
            mean = broadcast(0)
            for at in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                mean = add(mean, multiply(share, load(words, terms.stems[at], column)))
            store(means, row, column, mean)
    return means


@inner
def trail(x: np.ndarray, roles: np.ndarray, decays: np.ndarray, step: int) -> np.ndarray:
    """A fading mean of the body's rows before (step 1) or after (-1) each row."""
    means = empty(len(x), x.shape[1])
    for column in range(0, x.shape[1], WIDE):
        mean, kept = broadcast(0), load(decays, 0, column)
        taken = add(broadcast(1), multiply(broadcast(-1), kept))
        for turn in range(len(roles)):
            row = turn if step > 0 else len(roles) - 1 - turn
            store(means, row, column, mean)
            own = multiply(multiply(taken, broadcast(roles[row] > TITLE)), load(x, row, column))
            mean = add(multiply(kept, mean), own)
    return means


@inner
def by_bigram(left: np.ndarray, right: np.ndarray, features: Features, terms: Terms) -> np.ndarray:
    """For each bigram of the body, its first word's ``left`` plus its second word's ``right``."""
    mentions, stems = features.bigram_mentions, terms.stems
    sums = empty(len(mentions.total), left.shape[1])
    for column in range(0, left.shape[1], WIDE):
        for pair in range(len(sums)):
            both, at = broadcast(0), mentions.first[pair]
            if mentions.total[pair]:
                first, second = stems[np.uint64(at - 1)], stems[np.uint64(at)]
                both = add(load(left, first, column), load(right, second, column))
            store(sums, pair, column, both)
    return sums
