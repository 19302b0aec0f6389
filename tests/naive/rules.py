"""Which sentences may be chosen, and the learned model's sentence rules, on plain strings."""

import math
import re
from collections import Counter

import numpy as np

from fastsumm.languages import ENGLISH
from tests.naive.words import stems

SIGNALS = {name: set(stems(words)) for name, words in ENGLISH.signals._asdict().items()}


def eligible(sentences, costs, most, min_words, needed):
    def size(text):
        return len(stems(text)) if len(stems(text)) > 3 * len(text.split()) else len(text.split())

    any_words = any(map(stems, sentences))
    usable = [
        at
        for at, text in enumerate(sentences)
        if text not in sentences[:at] and costs[at] <= most and (stems(text) or not any_words)
    ]
    for least in range(min_words, 0, -1):
        rows = [at for at in usable if size(sentences[at]) >= least]
        if len(rows) >= min(needed, len(usable)):
            return rows, bool(rows) and least < min_words
    raise AssertionError("every sentence has a size of at least one")


def has(name, words):
    return bool(SIGNALS[name].intersection(words))


def is_fragment(text, version):
    if version == 1:
        return not re.search(r"\.[^a-z:?]*\Z", text[-16:]) or re.match("[a-z]{2}[a-z ]", text)
    return not re.search(r"\.[^a-zA-Z:?]*\Z", text[-16:]) or has("continuing", stems(text)[:1])


def flaws(text, topical=frozenset(), version=2):
    """The share of its worth that a sentence keeps for each of its flaws."""
    words = stems(text)
    points = any(
        has("figure", [words[at]]) and has("showing", [words[at - 2]])
        for at in range(max(3, len(words) - 7), len(words))
    )
    found = {
        "pointer": (points or has("figure", words[:1])) and 0.2,
        "dangling": has("referring", words[:1]) and not has("paper", words[1:2]) and 0.7,
        "linked": has("linking", words[:1]) and 0.88,
        "boilerplate": has("routine", set(words) - topical) and 0.5,
        "fragment": is_fragment(text, version) and 0.4,
    }
    return {name: share for name, share in found.items() if share}


def soundness(sentences, title, version):
    totals = Counter(stem for text in sentences for stem in stems(text))
    topical = {stem for stem, total in totals.items() if total >= 5} | set(stems(title))
    return [math.prod(flaws(text, topical, version).values()) for text in sentences]


def bonuses(sentences, title, lengths, weights, shares, findings, pull):
    """``weights`` holds the summed weight of each sentence's bigrams."""
    n, kept = len(sentences), np.array(soundness(sentences, title, 2))
    worths = kept * (weights[:n] + 0.5 * shares[:n] * lengths)
    odds, words = (
        np.exp(findings[:n]) * kept**2,
        np.array([len(text.split()) for text in sentences]),
    )
    return (
        worths - weights[:n] + max(worths / (lengths + 8)) * (pull * odds / max(odds) * words - 1.5)
    )


def bonuses_v1(sentences, kinds, title, weights, shares):
    lengths, worths, sound = [len(text.split()) for text in sentences], [], []
    for at, (text, kept) in enumerate(zip(sentences, soundness(sentences, title, 1), strict=True)):
        worths.append(kept * (weights[at] + 0.3 * shares[at] * lengths[at]))
        if kept > 0.7 and not has("minor", stems(text)):
            sound.append(at)

    def rate(at):
        return worths[at] / (lengths[at] + 8)

    def best(test):
        return max(
            (at for at in sound if test(stems(sentences[at]), kinds[at])), key=rate, default=None
        )

    aim = best(lambda w, _: has("aiming", w) and (has("authors", w) or has("paper", w)))
    finding = best(lambda _, kind: kind == "results")
    conclusion = best(
        lambda w, k: (k == "conclusion" or has("concluding", w[:2])) and not has("aiming", w)
    )
    if conclusion is None:
        conclusion = best(lambda w, kind: kind == "discussion" and not has("aiming", w))
    top = max(map(rate, sound), default=0)
    return [
        worths[at]
        - weights[at]
        + top * (0.25 * lengths[at] * (at in (aim, finding, conclusion)) - 1.5)
        for at in range(len(sentences))
    ]
