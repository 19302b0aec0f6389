"""The network that gives each bigram's chance of appearing in a human summary.

Sentences are read twice. The first reading gives each a vector of soft classes, and a word is
described by the classes of the sentences that hold it. The second reading also sees the sentence's
words and its neighbours; a bigram is described by its classes and by its two words.

This is the one description of it. ``operations`` supplies compiled steps for use, and
``differentiable`` the same steps with gradients for training.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fastsumm.kernels.scanner import Terms
from fastsumm.learned.features import (
    BIGRAM_FEATURES,
    SENTENCE_FEATURES,
    VERSION,
    WORD_FEATURES,
    Features,
)


class Layers(NamedTuple):
    """float32 matrices. A layer's rows are its inputs' weights, in order, and then its bias."""

    cues: Any  # a vector for each of the commonest terms; row 0 stands for all others
    first: Any
    first_classes: Any
    word: Any
    second: Any
    second_classes: Any
    bigram: Any
    bigram_chance: Any
    sentence_chance: Any
    finding: Any
    decays: (
        Any  # of each class's influence on its neighbours, from sentence to sentence; not fitted
    )


class Sizes(NamedTuple):
    cues: int
    narrow: int  # the width of cues, classes, words and bigrams
    wide: int  # of a sentence's reading

    @staticmethod
    def of(layers: Layers) -> "Sizes":
        return Sizes(len(layers.cues), layers.cues.shape[-1], layers.first.shape[-1])

    def shapes(self, version: int = VERSION) -> Layers:
        cues, narrow, wide = self
        return Layers(
            cues=(cues, narrow),
            first=(SENTENCE_FEATURES[version] + narrow + 1, wide),
            first_classes=(wide + 1, narrow),
            word=(WORD_FEATURES[version] + narrow + 1, narrow),
            second=(wide + 3 * narrow + 1, wide),
            second_classes=(wide + 1, narrow),
            bigram=(BIGRAM_FEATURES + 3 * narrow + 1, narrow),
            bigram_chance=(narrow + 1, 1),
            sentence_chance=(wide + 1, 1),
            finding=(wide + 1, 1),
            decays=(1, narrow),
        )


class Outputs(NamedTuple):
    bigram_logits: Any  # of a summary having the bigram
    sentence_logits: Any  # of the share of a sentence's bigrams that a summary has
    finding_logits: Any  # of being the sentence that states the finding
    words: Any  # each word's vector, from which training also predicts the word


def network(steps: Any, decorate: Callable[[Any], Any] = lambda plain: plain) -> Any:
    """The forward pass, made of the functions of ``steps``."""
    product, add_product, relu, logits = steps.product, steps.add_product, steps.relu, steps.logits
    cue_bags, by_term, by_sentence = steps.cue_bags, steps.by_term, steps.by_sentence
    trail, by_bigram = steps.trail, steps.by_bigram

    @decorate
    def forward(w: Layers, f: Features, terms: Terms, roles: np.ndarray) -> Outputs:
        top, narrow, wide = np.int64(0), w.cues.shape[1], w.first.shape[1]

        total = product(f.sentences, w.first, top)
        total = add_product(total, cue_bags(w.cues, f, terms), w.first, f.sentences.shape[1])
        reading = relu(total, w.first)
        classes = relu(product(reading, w.first_classes, top), w.first_classes)

        mentions = by_term(classes, terms.stems, terms.indptr, roles, len(f.words))
        total = add_product(product(f.words, w.word, top), mentions, w.word, f.words.shape[1])
        words = relu(total, w.word)

        before = trail(classes, roles, w.decays, np.int64(1))
        after = trail(classes, roles, w.decays, np.int64(-1))
        total = product(before, w.second, wide + narrow)
        total = add_product(total, after, w.second, wide + 2 * narrow)
        total = add_product(total, reading, w.second, top)
        total = add_product(total, by_sentence(words, terms, roles), w.second, wide)
        reading = relu(total, w.second)
        classes = relu(product(reading, w.second_classes, top), w.second_classes)

        # A word's part in a bigram is worked out once for each word, not for each bigram.
        left = product(words, w.bigram, f.bigrams.shape[1] + narrow)
        right = product(words, w.bigram, f.bigrams.shape[1] + 2 * narrow)
        mentions = by_term(classes, terms.bigrams, terms.indptr, roles, len(f.bigrams))
        total = add_product(by_bigram(left, right, f, terms), f.bigrams, w.bigram, top)
        bigrams = relu(add_product(total, mentions, w.bigram, f.bigrams.shape[1]), w.bigram)

        shares, findings = logits(reading, w.sentence_chance), logits(reading, w.finding)
        return Outputs(logits(bigrams, w.bigram_chance), shares, findings, words)

    return forward
