"""What the learned model sees of sentences, words and bigrams, in training and in use alike.

Changing a feature changes the meaning of every stored model, and so needs a new format version.
Version 2 added columns at the end, and packs its lexicon more tightly.
"""

import math
from typing import NamedTuple

import numpy as np

from fastsumm.headings import KINDS
from fastsumm.kernels.hashing import build_table, look_up, look_up_into
from fastsumm.kernels.jit import inner, kernel, leaf
from fastsumm.kernels.scanner import Terms
from fastsumm.kernels.simd import WIDTH, add, broadcast, load, store, zeros
from fastsumm.kernels.splitter import SentenceSpans
from fastsumm.kernels.windows import between, bit_count, window32
from fastsumm.learned import signals
from fastsumm.text.tokenized import ROLES, TokenizedDocument

# For the model, a sentence's role is its section's kind, TITLE, or UNSEEN: abstract and citances.
TITLE, UNSEEN, OTHER = 0, -1, KINDS.index("other")
_SPECIAL = {"title": TITLE, "abstract": UNSEEN, "citance": UNSEEN}
_MODEL_ROLES = np.array([_SPECIAL.get(name, number) for name, number in ROLES.items()])
VERSION = 2
NO_LEXICON = build_table(np.empty(0, np.int64), np.empty(0, np.int64))

# The columns of words and bigrams; then those of words alone.
COUNT, COMMONNESS, LIFT, IN_SUMMARIES, IN_TITLE, SIZE, KIND_COUNT, SPREAD = range(8)
FIRST, NUMBER, LETTERS, SALIENCE, IS_STOP_WORD, RATE = range(8, 14)
# The columns of sentences. KIND is one of six, and each nearness has two: to the start and the end.
KIND = 0
NEAR_DOCUMENT_EDGE, IN_DOCUMENT_MARGIN, NEAR_KIND_EDGE, NEAR_SECTION_EDGE, POSITION = range(
    6, 15, 2
)
NEAR_PARAGRAPH_EDGE, IN_OUTER_PARAGRAPH, NEAR_OUTER_PARAGRAPH, DEEP_IN_KIND = range(15, 23, 2)
DIGITS, CAPITALS, CITES, PERCENTS, BRACKETS, COMPARES, COMMAS, LENGTH = range(23, 31)
MEAN_SALIENCE, WORD_LIFT, WORD_COMMONNESS, NEW_SALIENCE, LONE_WORDS, TITLE_WORDS = range(31, 37)
BIGRAM_COUNT, BIGRAM_LIFT, BIGRAM_IN_SUMMARIES, BIGRAM_IN_TITLE, BIGRAM_SPREAD = range(37, 42)
REPEATED_BIGRAMS, NEW_BIGRAM_COUNT = range(42, 44)
DOCUMENT_SIZE, HAS_TITLE, HAS_PARAGRAPHS, HAS_HEADINGS = range(44, 48)
OPENS_REFERRING, OPENS_LINKING, STOP_WORDS, UNFINISHED, HAS_SIGNAL = range(48, 53)
_SIGNALS = (  # a column each, from HAS_SIGNAL on
    signals.PAPER,
    signals.AUTHORS,
    signals.FIGURE,
    signals.SHOWING,
    signals.ROUTINE,
    signals.AIMING,
    signals.CONCLUDING,
    signals.MINOR,
    signals.FINDING,
    signals.PROPOSING,
)
# The number of columns, by version.
BIGRAM_FEATURES, WORD_FEATURES = 8, (0, IS_STOP_WORD, RATE + 1)
SENTENCE_FEATURES = (0, OPENS_REFERRING, HAS_SIGNAL + len(_SIGNALS))

# A sentence's content features are sums over its words, their derived values and its bigrams.
_WORDS, _DERIVED, _BIGRAMS = range(3)
_SALIENT, _LONE, _TITLED = range(3)
_PERCENT, _BRACKET, _SQUARE, _COMMA, _DOT, _COLON, _QUESTION = b"%([,.:?"
_ZERO, _NINE, _A, _Z, _LESS, _GREATER = b"09AZ<>"
_WIDE_DOT, _DANDA = map(ord, "。।")


def level_bits(version: int) -> int:
    """A lexicon value holds a cue number above three levels; an unknown term has 0 for all."""
    return 8 - version


def cue_shift(version: int) -> int:
    return 3 * level_bits(version)


_level_bits = leaf(level_bits)


class Vocabulary(NamedTuple):
    """What the model knows of terms before it reads a document. Both are tables by key."""

    lexicon: np.ndarray
    signals: np.ndarray
    version: int = VERSION


class Mentions(NamedTuple):
    """Where a document's body has each word, or each bigram. All are int32."""

    cue: np.ndarray  # the term's row among the cue vectors; 0 for none
    total: np.ndarray
    first: np.ndarray  # places among the document's words
    last: np.ndarray
    roles: np.ndarray  # a bit for each role, the title's too


class Features(NamedTuple):
    sentences: np.ndarray  # (sentences, columns) float32
    words: np.ndarray  # (stems, columns)
    bigrams: np.ndarray  # (bigrams, columns)
    word_mentions: Mentions
    bigram_mentions: Mentions
    signals: np.ndarray  # (stems,) the bits of ``learned.signals``


def model_roles(document: TokenizedDocument) -> np.ndarray:
    """Each sentence's role for the model. An abstract that stands alone is read as the body."""
    roles = _MODEL_ROLES[document.roles]
    if document.count and roles[roles[: document.count].argmax()] == UNSEEN:
        roles[: document.count] = OTHER
    return roles


@inner
def _term_features(
    ids: np.ndarray,
    keys: np.ndarray,
    indptr: np.ndarray,
    roles: np.ndarray,
    vocabulary: Vocabulary,
    size: float,
    width: int,
) -> tuple[np.ndarray, Mentions]:
    """The columns that words and bigrams share."""
    skip = np.int64(width == BIGRAM_FEATURES)  # no bigram ends at a sentence's first word
    n, features = len(keys), zeros(len(keys), width)
    cue, total, held = np.empty(n, np.int32), np.empty(n, np.int32), np.empty(n, np.int32)
    first, last = np.empty(n, np.int32), np.empty(n, np.int32)
    lexicon, bits = vocabulary.lexicon, _level_bits(vocabulary.version)
    most = (1 << bits) - 1
    unit, middle, lift_unit = 2 / most, 1 << (bits - 1), 8 / (1 << bits)
    look_up_into(lexicon, keys, cue)
    for term in range(n):
        value = np.int64(np.uint32(cue[term]))
        cue[term] = value >> (3 * bits)
        total[term] = first[term] = last[term] = held[term] = 0
        features[term, COMMONNESS] = (value & most) * unit
        features[term, LIFT] = ((value >> bits & most) - middle) * (value != 0) * lift_unit
        features[term, IN_SUMMARIES] = (value >> (2 * bits) & most) * unit
    for sentence in range(len(roles)):
        role = roles[sentence]
        if role != UNSEEN:
            for at in range(np.uint64(indptr[sentence] + skip), np.uint64(indptr[sentence + 1])):
                term = np.uint32(ids[at])
                held[term] |= 1 << role
                if role != TITLE:
                    last[term] = at
                    total[term] += 1
    for sentence in range(len(roles) - 1, -1, -1):
        if roles[sentence] > TITLE:
            for at in range(indptr[sentence + 1] - 1, indptr[sentence] + skip - 1, -1):
                first[np.uint32(ids[np.uint64(at)])] = at
    scale = 2 / (len(ids) + 1)
    for term in range(n):
        kinds = bit_count(held[term] & ((1 << OTHER) - (2 << TITLE)))
        features[term, COUNT] = 4 * (total[term] - 1) / (total[term] + 6)
        features[term, IN_TITLE], features[term, SIZE] = held[term] >> TITLE & 1, size
        features[term, KIND_COUNT] = kinds / 2
        features[term, SPREAD] = (last[term] - first[term]) * scale
    return features, Mentions(cue, total, first, last, held)


@leaf
def _place(spans: SentenceSpans, roles: np.ndarray, out: np.ndarray, step: int) -> None:
    """Nearness to the start (step 1) or end (-1) of document, kind, section and paragraph."""
    n, side = len(roles), step < 0
    seen = in_kind = in_section = in_paragraph = paragraphs = 0
    last = -1
    for turn in range(n):
        at = n - 1 - turn if side else turn
        if roles[at] <= TITLE:
            continue
        if last >= 0:
            breaks = spans.opens_paragraph[last if side else at]
            same_kind = roles[at] == roles[last]
            in_kind, paragraphs = (in_kind + 1) * same_kind, (paragraphs + breaks) * same_kind
            in_section = (in_section + 1) * (spans.region[at] == spans.region[last])
            in_paragraph = (in_paragraph + 1) * (1 - breaks)
        out[at, NEAR_DOCUMENT_EDGE + side] = 2 / (1 + seen)
        out[at, IN_DOCUMENT_MARGIN + side] = 20 / (10 + seen)
        out[at, NEAR_KIND_EDGE + side] = 4 / (2 + in_kind)
        out[at, NEAR_SECTION_EDGE + side] = 1 / (1 + in_section)
        out[at, NEAR_PARAGRAPH_EDGE + side] = 1 / (1 + in_paragraph)
        out[at, IN_OUTER_PARAGRAPH + side] = paragraphs == 0
        out[at, NEAR_OUTER_PARAGRAPH + side] = 6 / (3 + paragraphs)
        out[at, DEEP_IN_KIND + side] = 1 - 40 / (40 + in_kind)
        seen, last = seen + 1, at


@leaf
def _surface(codes: np.ndarray, start: int, end: int, out: np.ndarray, at: int) -> None:
    digits = capitals = cited = percent = opened = compared = commas = 0
    for first in range(start, end, 32):
        window, inside = window32(codes, first), (1 << min(end - first, 32)) - 1
        digits += bit_count(between(window, _ZERO, _NINE) & inside)
        capitals += bit_count(between(window, _A, _Z) & inside)
        percent += bit_count(between(window, _PERCENT, _PERCENT) & inside)
        opened += bit_count(between(window, _BRACKET, _BRACKET) & inside)
        commas += bit_count(between(window, _COMMA, _COMMA) & inside)
        cited |= between(window, _SQUARE, _SQUARE) & inside
        compared |= between(window, _LESS, _GREATER) & inside
    out[at, DIGITS], out[at, CAPITALS] = 2 * digits / (digits + 8), 2 * capitals / (capitals + 8)
    out[at, CITES], out[at, PERCENTS] = cited > 0, 2 * percent / (percent + 1)
    out[at, BRACKETS], out[at, COMPARES] = 2 * opened / (opened + 2), compared > 0
    out[at, COMMAS] = 2 * commas / (commas + 3)


@leaf
def _is_unfinished(codes: np.ndarray, start: int, end: int) -> bool:
    """A list item, a lead-in, a question, or the start of a sentence that a formula broke."""
    for at in range(end - 1, max(start, end - 16) - 1, -1):
        code = codes[at] | 32 if _A <= codes[at] <= _Z else codes[at]
        if (code == _DOT) | (code == _WIDE_DOT) | (code == _DANDA):
            return False
        if (ord("a") <= code <= ord("z")) | (code == _COLON) | (code == _QUESTION):
            break
    return True


@leaf
def _signal_features(
    codes: np.ndarray,
    spans: SentenceSpans,
    terms: Terms,
    table: np.ndarray,
    length: int,
    features: Features,
) -> None:
    """The columns of version 2. Word lists carry them to languages that the lexicon lacks."""
    out, bits, totals = features.sentences, features.signals, features.word_mentions.total
    for word in range(len(bits)):
        bits[word] = look_up(table, terms.stem_keys[word])
        features.words[word, IS_STOP_WORD] = bits[word] & signals.STOP_WORD != 0
        features.words[word, RATE] = 3 * totals[word] / (totals[word] + length / 150 + 1)
    for row in range(len(out)):
        start, end, held, stop_words = terms.indptr[row], terms.indptr[row + 1], 0, 0
        for at in range(np.uint64(start), np.uint64(end)):
            held |= bits[np.uint32(terms.stems[at])]
            stop_words += bits[np.uint32(terms.stems[at])] & signals.STOP_WORD != 0
        first = bits[terms.stems[start]] if end > start else 0
        out[row, OPENS_REFERRING] = first & signals.REFERRING != 0
        out[row, OPENS_LINKING] = first & signals.LINKING != 0
        out[row, STOP_WORDS] = 3 * stop_words / (end - start + 2)
        out[row, UNFINISHED] = _is_unfinished(codes, spans.start[row], spans.end[row])
        for column, signal in enumerate(_SIGNALS):
            out[row, HAS_SIGNAL + column] = held & signal != 0


@kernel
def describe(
    codes: np.ndarray, spans: SentenceSpans, roles: np.ndarray, terms: Terms, vocabulary: Vocabulary
) -> Features:
    indptr, stems, bigrams = terms.indptr, terms.stems, terms.bigrams
    n = length = paragraphs = headed = np.int64(0)
    for at in range(len(roles)):
        if roles[at] > TITLE:
            n, length = n + 1, length + indptr[at + 1] - indptr[at]
            paragraphs, headed = (
                paragraphs + spans.opens_paragraph[at],
                headed | (roles[at] < OTHER),
            )
    size = 4 * length / (length + 4000) - 2
    words, of_word = _term_features(
        stems, terms.stem_keys, indptr, roles, vocabulary, size, WORD_FEATURES[vocabulary.version]
    )
    pairs, of_pair = _term_features(
        bigrams, terms.bigram_keys, indptr, roles, vocabulary, size, np.int64(BIGRAM_FEATURES)
    )
    titled, width = 0.0, np.int64(WIDTH)
    derived, sums = zeros(len(words), width), zeros(width, width)
    for term in range(len(words)):
        rarity, letters = 2.05 - words[term, COMMONNESS], terms.letter_counts[term]
        words[term, FIRST] = math.sqrt(of_word.first[term] / (len(stems) + 1)) * 2
        words[term, NUMBER] = letters < 0
        words[term, LETTERS] = 2 * abs(letters) / (abs(letters) + 5)
        words[term, SALIENCE] = derived[term, _SALIENT] = words[term, COUNT] * rarity
        derived[term, _LONE] = of_word.total[term] == 1
        derived[term, _TITLED] = words[term, IN_TITLE] * rarity
        titled += derived[term, _TITLED]

    out, seen = zeros(len(roles), SENTENCE_FEATURES[vocabulary.version]), 0
    _place(spans, roles, out, np.int64(1))
    _place(spans, roles, out, np.int64(-1))
    for at in range(len(roles)):
        if roles[at] <= TITLE:
            continue
        start, end = indptr[at], indptr[at + 1]
        _surface(codes, spans.start[at], spans.end[at], out, at)
        out[at, KIND + roles[at] - 1], out[at, POSITION], seen = 1, 2 * seen / n, seen + 1
        out[at, LENGTH] = 4 * (end - start) / (end - start + 25) - 2
        word_sum = derived_sum = pair_sum = broadcast(0)
        new_words = new_pairs = repeated = np.float32(0)
        for place in range(start, end):
            word, pair = np.uint32(stems[np.uint64(place)]), np.uint32(bigrams[np.uint64(place)])
            word_sum = add(word_sum, load(words, word, 0))
            derived_sum = add(derived_sum, load(derived, word, 0))
            new_words += words[word, SALIENCE] * np.float32(of_word.first[word] == place)
            if place > start:
                pair_sum = add(pair_sum, load(pairs, pair, 0))
                repeated += np.float32(of_pair.total[pair] > 1)
                new_pairs += np.float32(of_pair.first[pair] == place) * pairs[pair, COUNT]
        store(sums, _WORDS, 0, word_sum)
        store(sums, _DERIVED, 0, derived_sum)
        store(sums, _BIGRAMS, 0, pair_sum)
        share = 2 / (end - start + 2)
        out[at, MEAN_SALIENCE] = sums[_DERIVED, _SALIENT] * share
        out[at, WORD_LIFT] = sums[_WORDS, LIFT] * share
        out[at, WORD_COMMONNESS] = sums[_WORDS, COMMONNESS] * share
        out[at, NEW_SALIENCE] = new_words * share
        out[at, LONE_WORDS] = sums[_DERIVED, _LONE] * share
        out[at, TITLE_WORDS] = sums[_DERIVED, _TITLED] / (titled + 1)
        out[at, BIGRAM_COUNT] = sums[_BIGRAMS, COUNT] * share
        out[at, BIGRAM_LIFT] = sums[_BIGRAMS, LIFT] * share
        out[at, BIGRAM_IN_SUMMARIES] = sums[_BIGRAMS, IN_SUMMARIES] * share
        out[at, BIGRAM_IN_TITLE] = sums[_BIGRAMS, IN_TITLE] * share
        out[at, BIGRAM_SPREAD] = sums[_BIGRAMS, SPREAD] * share
        out[at, REPEATED_BIGRAMS], out[at, NEW_BIGRAM_COUNT] = repeated * share, new_pairs * share
        out[at, DOCUMENT_SIZE], out[at, HAS_TITLE] = size, titled > 0
        out[at, HAS_PARAGRAPHS], out[at, HAS_HEADINGS] = paragraphs > 1, headed
    features = Features(out, words, pairs, of_word, of_pair, np.empty(len(words), np.int64))
    if vocabulary.version > 1:
        _signal_features(codes, spans, terms, vocabulary.signals, length, features)
    return features
