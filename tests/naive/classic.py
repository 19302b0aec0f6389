"""The classic methods as their papers state them. A sentence is its list of stems."""

import math
from collections import Counter

import numpy as np

from fastsumm.languages import ENGLISH
from tests.naive.words import stems

STOP_WORDS = set(stems(ENGLISH.stop_words))


def content(sentence):
    return [stem for stem in sentence if stem not in STOP_WORDS and not stem[0].isdigit()]


def counts(sentences):
    words = sorted({word for sentence in sentences for word in content(sentence)})
    return np.array([[sentence.count(word) for word in words] for sentence in sentences], float)


def cosines(sentences):
    tf = counts(sentences)
    vectors = tf * np.log(len(tf) / (tf > 0).sum(axis=0))
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
    return vectors @ vectors.T


def pagerank(edges):
    """Solved exactly, where the kernel iterates."""
    n, walk = len(edges), edges / np.maximum(edges.sum(axis=1, keepdims=True), 1e-30)
    return np.linalg.solve(np.eye(n) - 0.85 * walk.T, np.full(n, 0.15 / n))


def lexrank(sentences):
    return pagerank((cosines(sentences) > 0.1) * 1.0)


def textrank(sentences):
    def similarity(a, b):
        shared = len(set(a) & set(b))
        return shared and shared / (math.log(len(a)) + math.log(len(b)) or 1)

    bags = list(map(content, sentences))
    return pagerank(
        np.array([[a is not b and similarity(a, b) for b in bags] for a in bags], float)
    )


def lsa(sentences):
    _, values, vectors = np.linalg.svd(counts(sentences).T, full_matrices=False)
    topics = min(5, np.count_nonzero(values >= values[0] / 2))
    return np.linalg.norm(values[:topics, None] * vectors[:topics], axis=0)


def luhn(sentences):
    totals = Counter(word for sentence in sentences for word in content(sentence))
    factors = []
    for sentence in sentences:
        places = [
            at for at, w in enumerate(sentence) if totals[w] >= max(2, totals.total() * 0.004)
        ]
        clusters = np.split(places, np.flatnonzero(np.diff(places) > 5) + 1) if places else []
        factors.append(max((len(c) ** 2 / (c[-1] - c[0] + 1) for c in clusters), default=0))
    return factors


def pacsum(sentences):
    return directed_centrality(cosines(sentences))


def directed_centrality(similarities):
    edges = similarities - similarities[np.tril_indices(len(similarities), -1)].min()
    return 0.3 * np.tril(edges, -1).sum(axis=1) + 0.7 * np.triu(edges, 1).sum(axis=1)


def _greedy(costs, limit, value, taken=lambda pick: None):
    picks = []
    while free := [
        at
        for at, cost in enumerate(costs)
        if at not in picks and cost + sum(costs[p] for p in picks) <= limit
    ]:
        picks.append(max(free, key=lambda at: value(picks, at)))
        taken(picks[-1])
    return sorted(picks)


def sumbasic(sentences, costs, limit):
    tf = counts(sentences)
    chances = tf.sum(axis=0) / tf.sum()

    def value(_, at):
        return (chances * (tf[at] > 0)).max(), round(tf[at] @ chances / max(tf[at].sum(), 1), 15)

    def square(pick):
        chances[tf[pick] > 0] **= 2

    return _greedy(costs, limit, value, square)


def kl(sentences, costs, limit):
    tf = counts(sentences)
    p = tf.sum(axis=0) / tf.sum()

    def nearness(picks, at):
        q = tf[[*picks, at]].sum(axis=0) + 0.5
        return round(-(p * np.log(p / (q / q.sum()))).sum(), 12)

    return _greedy(costs, limit, nearness)
