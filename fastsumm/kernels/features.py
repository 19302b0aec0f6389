"""What the learned model sees of sentences, words and bigrams, in training and in use alike.

Changing a feature changes the meaning of every stored model, and so needs a new format version.
"""

import math

import numpy as np

from fastsumm.document import KINDS
from fastsumm.kernels.hashing import look_up, touch
from fastsumm.kernels.jit import inner, kernel, leaf
from fastsumm.kernels.lanes import WIDTH, add, load, spread, store

SENTENCE_FEATURES, WORD_FEATURES, BIGRAM_FEATURES = 48, 12, 8
# A sentence's role is its section's kind, TITLE, or UNSEEN: abstract and citing sentences.
TITLE, UNSEEN = 0, -1
_KINDS = len(KINDS)
# A lexicon value holds a cue number above three 7-bit levels; an unknown term has 0 for all.
CUE_SHIFT, LEVELS = 21, 127
# Columns of word and bigram features.
COUNT, COMMONNESS, LIFT, IN_SUMMARIES, IN_TITLE, SIZE, KIND_COUNT, SPREAD = range(8)
FIRST, NUMBER, LETTERS, SALIENCE = range(8, 12)
# Where each group of sentence features starts.
KIND, PLACE, PARAGRAPH, SURFACE, CONTENT, WHOLE = 0, 6, 15, 23, 31, 44
# The content features are a sentence's sums. Row 0 sums word features and row 2 bigram features.
# Row 1: salience, words used once, title words, salience of first mentions, repeated bigrams, and
# the counts of first-mentioned bigrams.
_CONTENT = np.array(
    [
        (1, 0),
        (0, LIFT),
        (0, COMMONNESS),
        (1, 3),
        (1, 1),
        (1, 2),
        (2, COUNT),
        (2, LIFT),
        (2, IN_SUMMARIES),
        (2, IN_TITLE),
        (2, SPREAD),
        (1, 4),
        (1, 5),
    ]
)


@inner
def blank(rows: int, columns: int) -> np.ndarray:
    made = np.empty((rows, columns), np.float32)
    cells = made.flat
    for cell in range(rows * columns):
        cells[cell] = 0
    return made


@inner
def _term_features(
    ids: np.ndarray,
    keys: np.ndarray,
    indptr: np.ndarray,
    roles: np.ndarray,
    lexicon: np.ndarray,
    size: float,
    width: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Features of words or of bigrams, and rows of (cue, count, first word, last word, kinds)."""
    features, tally = blank(len(keys), width), np.empty((len(keys), 5), np.int32)
    touch(lexicon, keys, tally)
    for term in range(len(keys)):
        value = look_up(lexicon, keys[term])
        tally[term, 0], tally[term, 1], tally[term, 2] = value >> CUE_SHIFT, 0, 0
        tally[term, 3] = tally[term, 4] = 0
        features[term, COMMONNESS] = (value & LEVELS) * (2 / LEVELS)
        features[term, LIFT] = (((value >> 7) & LEVELS) - 64) * (value != 0) / 16
        features[term, IN_SUMMARIES] = ((value >> 14) & LEVELS) * (2 / LEVELS)
    for sentence in range(len(roles)):
        role = roles[sentence]
        for at in range(indptr[sentence], indptr[sentence + 1] if role != UNSEEN else 0):
            term = ids[at]
            if term >= 0:
                tally[term, 4] |= 1 << role
                if role != TITLE:
                    tally[term, 2] += at * (tally[term, 1] == 0)
                    tally[term, 3] = at
                    tally[term, 1] += 1
    scale = 2 / (len(ids) + 1)
    for term in range(len(keys)):
        count, kinds = tally[term, 1], tally[term, 4]
        features[term, COUNT] = 4 * (count - 1) / (count + 6)
        features[term, IN_TITLE], features[term, SIZE] = kinds & 1, size
        inside = (kinds >> 1 & 1) + (kinds >> 2 & 1) + (kinds >> 3 & 1) + (kinds >> 4 & 1)
        features[term, KIND_COUNT] = (inside + (kinds >> 5 & 1)) / 2
        features[term, SPREAD] = (tally[term, 3] - tally[term, 2]) * scale
    return features, tally


@leaf
def _place(rows: np.ndarray, roles: np.ndarray, out: np.ndarray, step: int) -> None:
    """Distances from the start (step 1) or end (-1) of document, kind, section and paragraph."""
    n, side = len(roles), step < 0
    seen = in_kind = in_section = in_paragraph = paragraphs = 0
    last = -1
    for turn in range(n):
        at = n - 1 - turn if side else turn
        if roles[at] <= TITLE:
            continue
        if last >= 0:
            breaks = rows[last if side else at, 3]
            same_kind = roles[at] == roles[last]
            in_kind, paragraphs = (in_kind + 1) * same_kind, (paragraphs + breaks) * same_kind
            in_section = (in_section + 1) * (rows[at, 2] == rows[last, 2])
            in_paragraph = (in_paragraph + 1) * (1 - breaks)
        out[at, PLACE + side], out[at, PLACE + 2 + side] = 2 / (1 + seen), 20 / (10 + seen)
        out[at, PLACE + 4 + side] = 4 / (2 + in_kind)
        out[at, PLACE + 6 + side] = 1 / (1 + in_section)
        out[at, PARAGRAPH + side] = 1 / (1 + in_paragraph)
        out[at, PARAGRAPH + 2 + side] = paragraphs == 0
        out[at, PARAGRAPH + 4 + side] = 6 / (3 + paragraphs)
        out[at, PARAGRAPH + 6 + side] = 1 - 40 / (40 + in_kind)
        seen, last = seen + 1, at


@leaf
def _surface(codes: np.ndarray, start: int, end: int, out: np.ndarray, at: int) -> None:
    digits = capitals = cited = percent = opened = compared = commas = np.int32(0)
    for place in range(np.uint64(start), np.uint64(end)):
        code = codes[place]
        digits = np.int32(digits + ((code >= 48) & (code <= 57)))
        capitals = np.int32(capitals + ((code >= 65) & (code <= 90)))
        cited, percent = np.int32(cited + (code == 91)), np.int32(percent + (code == 37))
        opened, commas = np.int32(opened + (code == 40)), np.int32(commas + (code == 44))
        compared = np.int32(compared + ((code >= 60) & (code <= 62)))
    out[at, SURFACE], out[at, SURFACE + 1] = (
        2 * digits / (digits + 8),
        2 * capitals / (capitals + 8),
    )
    out[at, SURFACE + 2], out[at, SURFACE + 3] = cited > 0, 2 * percent / (percent + 1)
    out[at, SURFACE + 4], out[at, SURFACE + 5] = 2 * opened / (opened + 2), compared > 0
    out[at, SURFACE + 6] = 2 * commas / (commas + 3)


@kernel
def describe(
    codes: np.ndarray,
    rows: np.ndarray,
    roles: np.ndarray,
    terms: tuple[np.ndarray, ...],
    lexicon: np.ndarray,
) -> tuple[np.ndarray, ...]:
    """Features of sentences, words and bigrams; then the words' and the bigrams' tallies."""
    indptr, stems, bigrams, stem_keys, bigram_keys, _, _, shapes = terms
    n = length = paragraphs = structured = 0
    for at in range(len(roles)):
        if roles[at] > TITLE:
            n, length = n + 1, length + indptr[at + 1] - indptr[at]
            paragraphs, structured = paragraphs + rows[at, 3], structured | (roles[at] < _KINDS - 1)
    size = 4 * length / (length + 4000) - 2
    words, word_tally = _term_features(
        stems, stem_keys, indptr, roles, lexicon, size, np.int64(WORD_FEATURES)
    )
    pairs, pair_tally = _term_features(
        bigrams, bigram_keys, indptr, roles, lexicon, size, np.int64(BIGRAM_FEATURES)
    )
    titled, width = 0.0, np.int64(WIDTH)
    extra, sums = blank(len(words), width), blank(width, width)
    for term in range(len(words)):
        rarity = 2.05 - words[term, COMMONNESS]
        words[term, FIRST] = math.sqrt(word_tally[term, 2] / (len(stems) + 1)) * 2
        words[term, NUMBER] = shapes[term] < 0
        words[term, LETTERS] = 2 * abs(shapes[term]) / (abs(shapes[term]) + 5)
        words[term, SALIENCE] = words[term, COUNT] * rarity
        extra[term, 0], extra[term, 1] = words[term, SALIENCE], word_tally[term, 1] == 1
        extra[term, 2] = words[term, IN_TITLE] * rarity
        titled += extra[term, 2]

    out, seen = blank(len(roles), SENTENCE_FEATURES), 0
    _place(rows, roles, out, np.int64(1))
    _place(rows, roles, out, np.int64(-1))
    for at in range(len(roles)):
        if roles[at] <= TITLE:
            continue
        start, end = indptr[at], indptr[at + 1]
        _surface(codes, rows[at, 0], rows[at, 1], out, at)
        out[at, KIND + roles[at] - 1], out[at, PLACE + 8], seen = 1, 2 * seen / n, seen + 1
        out[at, SURFACE + 7] = 4 * (end - start) / (end - start + 25) - 2
        of_words = of_rest = of_pairs = spread(0)
        opening = pair_opening = repeated = np.float32(0)
        for place in range(start, end):
            word, pair = np.uint32(stems[place]), np.uint32(bigrams[place])
            of_words, of_rest = (
                add(of_words, load(words, word, 0)),
                add(of_rest, load(extra, word, 0)),
            )
            opening += np.float32(word_tally[word, 2] == place) * words[word, SALIENCE]
            if place > start:
                of_pairs = add(of_pairs, load(pairs, pair, 0))
                repeated += np.float32(pair_tally[pair, 1] > 1)
                pair_opening += np.float32(pair_tally[pair, 2] == place) * pairs[pair, COUNT]
        share = 2 / (end - start + 2)
        store(sums, 0, 0, of_words)
        store(sums, 1, 0, of_rest)
        store(sums, 2, 0, of_pairs)
        sums[1, 3], sums[1, 4], sums[1, 5] = opening, repeated, pair_opening
        for k in range(len(_CONTENT)):
            out[at, CONTENT + k] = sums[_CONTENT[k, 0], _CONTENT[k, 1]] * share
        out[at, CONTENT + 5] = sums[1, 2] / (titled + 1)
        out[at, WHOLE], out[at, WHOLE + 1] = size, titled > 0
        out[at, WHOLE + 2], out[at, WHOLE + 3] = paragraphs > 1, structured
    return out, words, pairs, word_tally, pair_tally
