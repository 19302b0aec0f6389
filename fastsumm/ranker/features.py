"""How each sentence, and the text around it, matches a query.

A match is measured in eight channels, each a way to weigh the query's terms. Changing a feature
changes the meaning of a stored ranker, and so needs a new format version.
"""

import math
from typing import NamedTuple

import numpy as np

from fastsumm.kernels.hashing import intern, table_size
from fastsumm.kernels.jit import inner, kernel, leaf
from fastsumm.kernels.simd import WIDTH, add, broadcast, load, multiply, store, zeros
from fastsumm.learned.features import SENTENCE_FEATURES, TITLE
from fastsumm.ranker.analysis import (
    EMPTY_WORD,
    GENERAL_WORD,
    KIND_COUNT,
    TOPIC_MARKER,
    Analysis,
    Query,
)

K1, B = 1.2, 0.75  # of BM25 (Robertson and Zaragoza 2009)
# The channels. Each weighs a term by its idf: telling words; all words; more the later they come in
# the query; those after its topic marker; idf squared; those that name no kind of question and are
# not in the title; the words that answer its kinds; bigrams.
TELLING, EVERY, LATE, TOPIC, RARE, SPECIFIC, ANSWERING, BIGRAMS = range(WIDTH)
# The columns: a block of channels for each of these. A score is BM25 as a share of the best, and a
# cover is the share of the channel's weight that is present.
SCORE, COVER, PARAGRAPH_SCORE, PARAGRAPH_COVER, WINDOW_SCORE = range(0, 5 * WIDTH, WIDTH)
SECTION_SCORE, HEADING_COVER, PREVIOUS, NEXT, OPENER = range(5 * WIDTH, 10 * WIDTH, WIDTH)
QUERY_LENGTH, FOUND_SHARE, BEST_COVER, RIVALS, FULL_COVER, SHORTNESS = range(80, 86)
ASKS = SHORTNESS + 1  # a column for each kind of question
ANSWERS = ASKS + KIND_COUNT
DESCRIBED = ANSWERS + KIND_COUNT
COLUMNS = DESCRIBED + SENTENCE_FEATURES[2]
_WINDOW = 2  # sentences on each side


class Matches(NamedTuple):
    features: np.ndarray  # (sentences, COLUMNS) float32
    found: bool  # whether the text or a heading has a telling word of the query
    answerable: bool  # whether it has any to go by: a general one, or one that answers its kind


class _Hits(NamedTuple):
    """The mentions of weighted terms; sentence i has ``terms[indptr[i]:indptr[i + 1]]``."""

    indptr: np.ndarray
    terms: np.ndarray
    word_indptr: np.ndarray  # the same for all its words
    weights: np.ndarray  # (terms, channels)


@inner
def _places(asked: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """For each of ``keys``, its place among the distinct keys ``asked``, or -1."""
    count = len(asked) + len(keys)
    both, ids = np.empty(count, np.int64), np.empty(count, np.int32)
    for at in range(count):
        both[at] = asked[at] if at < len(asked) else keys[at - len(asked)]
    intern(both, count, np.empty(table_size(count), np.int32), ids, np.empty(count, np.int32))
    places = np.empty(len(keys), np.int64)
    for at in range(len(keys)):
        places[at] = ids[len(asked) + at] if ids[len(asked) + at] < len(asked) else -1
    return places


@inner
def _hits(
    indptr: np.ndarray,
    ids: np.ndarray,
    count: int,
    places: np.ndarray,
    bits: np.ndarray,
    kinds: int,
) -> tuple[_Hits, np.ndarray]:
    """Of terms that have a place in the query or answer its ``kinds``; and each one's idf."""
    starts, terms = np.empty(count + 1, np.int64), np.empty(indptr[count] + 1, np.int32)
    wanted, last = np.empty(len(places) + 1, np.int64), np.empty(len(places), np.int64)
    idf, wanted[0], filled = np.empty(len(places), np.float64), 0, 0
    for term in range(len(places)):
        wanted[term + 1] = places[term] >= 0 or (kinds != 0 and bits[term] & kinds != 0)
        last[term], idf[term] = -1, 0
    for row in range(count):
        starts[row] = filled
        for at in range(indptr[row], indptr[row + 1]):
            terms[filled] = ids[at]
            filled += wanted[ids[at] + 1]
        for at in range(starts[row], filled):
            idf[terms[at]] += last[terms[at]] != row
            last[terms[at]] = row
    starts[count] = filled
    for term in range(len(idf)):
        if idf[term]:
            idf[term] = math.log(1 + (count - idf[term] + 0.5) / (idf[term] + 0.5))
    return _Hits(starts, terms, indptr, zeros(len(places), np.int64(WIDTH))), idf


@inner
def _channels(query: Query) -> np.ndarray:
    """(the query's stems, channels), before idf."""
    stems, channels, marker = query.terms.stems, zeros(len(query.bits), np.int64(WIDTH)), -1
    for at in range(len(stems) - 1):
        marker = at if query.bits[stems[at]] & TOPIC_MARKER else marker
    for at in range(len(stems)):
        stem, bits = stems[at], query.bits[stems[at]]
        channels[stem, EVERY] = 1
        if not bits & EMPTY_WORD:
            channels[stem, TELLING] = channels[stem, RARE] = 1
            channels[stem, LATE] = ((at + 1) / len(stems)) ** 2
            channels[stem, TOPIC], channels[stem, SPECIFIC] = at > marker, bits == 0
    return channels


@inner
def _match(hits: _Hits, first: np.ndarray, last: np.ndarray, out: np.ndarray) -> None:
    """Add BM25, then the weight present, for each group of sentences ``first[i]:last[i]``."""
    counts, words, mean = zeros(np.int64(1), len(hits.weights)), hits.word_indptr, 1e-9
    for group in range(len(first)):
        mean += (words[last[group]] - words[first[group]]) / len(first)
    for group in range(len(first)):
        damping = K1 * (1 - B + B * (words[last[group]] - words[first[group]]) / mean)
        start, end = hits.indptr[first[group]], hits.indptr[last[group]]
        score, cover = load(out, group, 0), load(out, group, WIDTH)
        for at in range(start, end):
            counts[0, hits.terms[at]] += 1
        for at in range(start, end):
            term = hits.terms[at]
            count, weights = counts[0, term], load(hits.weights, term, 0)
            counts[0, term] = 0  # so a later mention adds nothing
            score = add(score, multiply(weights, broadcast(count * (K1 + 1) / (count + damping))))
            cover = add(cover, multiply(weights, broadcast(np.float32(count > 0))))
        store(out, group, 0, score)
        store(out, group, WIDTH, cover)


@inner
def _groups(opens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's group, and the groups' bounds."""
    owners, bounds, count = np.empty(len(opens), np.int64), np.empty(len(opens) + 1, np.int64), 0
    for row in range(len(opens)):
        if opens[row] or row == 0:
            bounds[count], count = row, count + 1
        owners[row] = count - 1
    bounds[count] = len(opens)
    return owners, bounds[: count + 1]


@inner
def _level(
    words: _Hits, pairs: _Hits, first: np.ndarray, last: np.ndarray, totals: np.ndarray
) -> np.ndarray:
    """(groups, scores and covers), scaled."""
    out = zeros(len(first), np.int64(2 * WIDTH))
    _match(words, first, last, out)
    _match(pairs, first, last, out)
    for channel in range(WIDTH):
        best = 1e-9
        for group in range(len(out)):
            best = out[group, channel] if out[group, channel] > best else best
        for group in range(len(out)):
            out[group, channel] /= best
            out[group, WIDTH + channel] /= totals[0, channel] + 1e-9
    return out


@leaf
def _add_up(weights: np.ndarray, totals: np.ndarray) -> None:
    for term in range(len(weights)):
        store(totals, 0, 0, add(load(totals, 0, 0), load(weights, term, 0)))


@inner
def _weighted(
    analysis: Analysis, query: Query, kinds: int
) -> tuple[_Hits, _Hits, _Hits, np.ndarray]:
    """The hits of words, of bigrams and of the headings' words; and each query stem's share."""
    terms, headings, count = analysis.terms, analysis.headings, len(analysis.section)
    channels, places = _channels(query), _places(query.terms.stem_keys, terms.stem_keys)
    words, idf = _hits(terms.indptr, terms.stems, count, places, analysis.answering, kinds)
    shares = zeros(np.int64(1), len(channels))  # of the highest idf that a word can have
    for term in range(len(idf)):
        if idf[term] and places[term] >= 0:
            store(
                words.weights,
                term,
                0,
                multiply(load(channels, places[term], 0), broadcast(idf[term])),
            )
            words.weights[term, RARE] *= idf[term]
            words.weights[term, SPECIFIC] *= 1 - (analysis.stem_roles[term] >> TITLE & 1)
            shares[0, places[term]] = idf[term] / math.log(2 * count + 2)
        words.weights[term, ANSWERING] = idf[term] * (analysis.answering[term] & kinds != 0)

    places = _places(query.terms.bigram_keys, terms.bigram_keys)
    pairs, idf = _hits(terms.indptr, terms.bigrams, count, places, places, np.int64(0))
    for term in range(len(idf)):
        pairs.weights[term, BIGRAMS] = idf[term]

    places, bits = _places(query.terms.stem_keys, headings.stem_keys), analysis.heading_answering
    named, _ = _hits(headings.indptr, headings.stems, len(headings.indptr) - 1, places, bits, kinds)
    for term in range(len(places)):
        if places[term] >= 0:
            if not shares[0, places[term]]:  # only a heading has it
                shares[0, places[term]] = 1
            share = broadcast(shares[0, places[term]])
            store(named.weights, term, 0, multiply(load(channels, places[term], 0), share))
        named.weights[term, ANSWERING] = bits[term] & kinds != 0
    return words, pairs, named, shares


@leaf
def _is_found(query: Query, shares: np.ndarray) -> bool:
    """General words count only in a query that has no others."""
    particular = general = False
    for stem in range(len(query.bits)):
        if not query.bits[stem] & (EMPTY_WORD | GENERAL_WORD):
            if shares[0, stem] > 0:
                return True
            particular = True
        general |= not query.bits[stem] & EMPTY_WORD and shares[0, stem] > 0
    return general and not particular


@inner
def _match_columns(
    analysis: Analysis, words: _Hits, pairs: _Hits, named: _Hits, out: np.ndarray
) -> None:
    n, totals = len(out), zeros(np.int64(1), np.int64(WIDTH))
    _add_up(words.weights, totals)
    _add_up(pairs.weights, totals)
    rows = np.empty(max(n + 1, len(named.indptr)), np.int64)
    for row in range(len(rows)):
        rows[row] = row
    first, last, changes = np.empty(n, np.int64), np.empty(n, np.int64), np.empty(n, np.int64)
    for row in range(n):
        first[row], last[row] = max(row - _WINDOW, 0), min(row + _WINDOW + 1, n)
        changes[row] = analysis.section[row] != analysis.section[row - 1]
    own = _level(words, pairs, rows[:n], rows[1 : n + 1], totals)
    windows = _level(words, pairs, first, last, totals)
    paragraph, bounds = _groups(analysis.opens_paragraph)
    paragraphs = _level(words, pairs, bounds[:-1], bounds[1:], totals)
    section, edges = _groups(changes)
    sections = _level(words, pairs, edges[:-1], edges[1:], totals)
    headings = zeros(len(named.indptr) - 1, np.int64(2 * WIDTH))
    _match(named, rows[: len(headings)], rows[1 : len(headings) + 1], headings)
    for row in range(n):
        store(out, row, SCORE, load(own, row, 0))
        store(out, row, COVER, load(own, row, WIDTH))
        store(out, row, WINDOW_SCORE, load(windows, row, 0))
        if len(paragraphs) > 1:  # a match of the whole text tells no sentence from another
            store(out, row, PARAGRAPH_SCORE, load(paragraphs, paragraph[row], 0))
            store(out, row, PARAGRAPH_COVER, load(paragraphs, paragraph[row], WIDTH))
            store(out, row, OPENER, load(own, bounds[paragraph[row]], 0))
        if len(sections) > 1:
            store(out, row, SECTION_SCORE, load(sections, section[row], 0))
        if row > 0 and not changes[row]:
            store(out, row, PREVIOUS, load(own, row - 1, 0))
            store(out, row - 1, NEXT, load(own, row, 0))
        for channel in range(WIDTH):
            weight = headings[analysis.section[row], WIDTH + channel]
            out[row, HEADING_COVER + channel] = 2 * weight / (weight + 1)


@kernel
def match_features(analysis: Analysis, query: Query) -> Matches:
    n, terms, kinds, telling = len(analysis.section), analysis.terms, np.int64(0), 0
    for bits in query.bits:
        kinds, telling = kinds | bits & (EMPTY_WORD - 1), telling + (bits & EMPTY_WORD == 0)
    words, pairs, named, shares = _weighted(analysis, query, kinds)
    out, present = zeros(n, np.int64(COLUMNS)), 0
    _match_columns(analysis, words, pairs, named, out)
    for term in range(len(words.weights)):
        present += words.weights[term, TELLING] > 0
    best, rivals, answerable = 0.0, 0.0, present > 0
    for row in range(n):
        best = out[row, COVER] if out[row, COVER] > best else best
        answerable |= out[row, SCORE + ANSWERING] + out[row, HEADING_COVER + ANSWERING] > 0
    for row in range(n):
        rivals += out[row, COVER] > 0.8 * best
    for row in range(n):
        held, length = 0, terms.indptr[row + 1] - terms.indptr[row]
        for at in range(terms.indptr[row], terms.indptr[row + 1]):
            held |= analysis.answering[np.uint32(terms.stems[at])]
        for kind in range(KIND_COUNT):
            out[row, ASKS + kind], out[row, ANSWERS + kind] = kinds >> kind & 1, held >> kind & 1
        out[row, QUERY_LENGTH] = 2 * telling / (telling + 4)
        out[row, FOUND_SHARE], out[row, BEST_COVER] = present / max(telling, 1), best
        out[row, RIVALS], out[row, SHORTNESS] = 2 * rivals / (rivals + 3), 6 / (length + 3)
        out[row, FULL_COVER] = 2 / rivals if out[row, COVER] > 0.999 and present == telling else 0
        for column in range(COLUMNS - DESCRIBED):
            out[row, DESCRIBED + column] = analysis.described[row, column]
    return Matches(out, _is_found(query, shares), answerable)
