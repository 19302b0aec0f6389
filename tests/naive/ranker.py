"""The ranker's match features, for ASCII text and a query that names no kind of question."""

import itertools
import math

import numpy as np

from fastsumm.languages import ENGLISH
from tests.naive.words import stems

STOP_WORDS = set(stems(ENGLISH.stop_words))


def terms(text):
    return [*stems(text), *itertools.pairwise(stems(text))]


def channels(query, sentences, title):
    """Each query term's eight weights, and its idf."""
    words, n, weights = stems(query), len(sentences), {}
    marker = max((at for at, word in enumerate(words[:-1]) if word == "on"), default=-1)
    for term in terms(query):
        holders = sum(term in terms(sentence) for sentence in sentences)
        idf = math.log(1 + (n - holders + 0.5) / (holders + 0.5)) if holders else 0
        if isinstance(term, tuple):
            row = [0, 0, 0, 0, 0, 0, 0, 1]
        elif term in STOP_WORDS:
            row = [0, 1, 0, 0, 0, 0, 0, 0]
        else:
            at = max(at for at, word in enumerate(words) if word == term)
            late = ((at + 1) / len(words)) ** 2
            row = [1, 1, late, at > marker, idf, term not in stems(title), 0, 0]
        weights[term] = idf * np.array(row, float)
    return weights


def level(groups, weights):
    """BM25 as a share of the best, and the share of the weight present, for lists of sentences."""
    lengths = [sum(len(stems(sentence)) for sentence in group) for group in groups]
    scores, covers = np.zeros((2, len(groups), 8))
    for at, group in enumerate(groups):
        damping = 1.2 * (0.25 + 0.75 * lengths[at] / np.mean(lengths))
        for term, weight in weights.items():
            count = sum(terms(sentence).count(term) for sentence in group)
            scores[at] += weight * count * 2.2 / (count + damping)
            covers[at] += weight * (count > 0)
    return scores / (scores.max(0) + 1e-9), covers / (sum(weights.values()) + 1e-9)


def match_columns(sections, query, title):
    """``sections`` holds lists of paragraphs, which are lists of sentences. None has a heading."""
    paragraphs = [paragraph for section in sections for paragraph in section]
    bodies = [[s for paragraph in section for s in paragraph] for section in sections]
    sentences = [s for body in bodies for s in body]
    weights, nothing = channels(query, sentences, title), np.zeros(8)
    own, covers = level([[s] for s in sentences], weights)
    windows, _ = level([sentences[max(at - 2, 0) : at + 3] for at in range(len(own))], weights)
    by_paragraph, by_section = level(paragraphs, weights), level(bodies, weights)[0]
    rows = []
    for at, sentence in enumerate(sentences):
        (p,) = (k for k, paragraph in enumerate(paragraphs) if sentence in paragraph)
        (s,) = (k for k, body in enumerate(bodies) if sentence in body)
        blocks = [own[at], covers[at], by_paragraph[0][p], by_paragraph[1][p], windows[at]]
        blocks += [by_section[s], nothing]
        blocks += [nothing if sentence == bodies[s][0] else own[at - 1]]
        blocks += [nothing if sentence == bodies[s][-1] else own[at + 1]]
        rows.append(np.concatenate([*blocks, own[sentences.index(paragraphs[p][0])]]))
    return np.array(rows)


def forward(features, hidden, output):
    return np.maximum(features @ hidden[:-1] + hidden[-1], 0) @ output[:-1, 0] + output[-1, 0]
