"""Code points to numbered stems and bigrams, sentence by sentence."""

from typing import NamedTuple

import numpy as np

from fastsumm.kernels.characters import DIGIT, HYPHEN, IDEOGRAPH, INVISIBLE, LAST, MARK, NEWLINE
from fastsumm.kernels.hashing import PRIME, SEED, finish, intern, pair_key, table_size
from fastsumm.kernels.jit import kernel, leaf
from fastsumm.kernels.porter import stem
from fastsumm.kernels.suffixes import strip_suffix

_GREEK_FIRST, _GREEK_LAST = 0x391, 0x3C9


class Terms(NamedTuple):
    """Sentence i has the words ``indptr[i]:indptr[i + 1]``. Ids follow first appearance."""

    indptr: np.ndarray  # (sentences + 1,)
    stems: np.ndarray  # (words,) each word's stem id
    bigrams: np.ndarray  # (words,) the id of the bigram that it ends; -1 at a sentence's start
    stem_keys: np.ndarray  # (stems,) a 64-bit key, which is the same in every document
    bigram_keys: np.ndarray  # (bigrams,)
    word_counts: np.ndarray  # (sentences,) for a budget: ideographs, and runs between spaces
    originals: np.ndarray  # (sentences,) the first sentence that reads the same
    letter_counts: np.ndarray  # (stems,) of its first word; negative if that starts with a digit


@leaf
def _find_words(
    codes: np.ndarray,
    table: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    letters: np.ndarray,
    bounds: np.ndarray,
    keys: np.ndarray,
    indptr: np.ndarray,
    lengths: np.ndarray,
    prints: np.ndarray,
) -> int:
    """Fold each word into ``letters[bounds[w]:bounds[w + 1]]`` and hash it into ``keys[w]``."""
    words = filled = begun = 0
    bounds[0] = indptr[0] = 0
    for sentence in range(len(starts)):
        end = ends[sentence]
        key = fingerprint = SEED
        length, after_space = 0, True
        at = starts[sentence] - 1
        while at < end:
            at += 1
            before = filled
            while at < end and 97 <= codes[np.uint64(at)] <= 122:  # most of any English text
                letters[np.uint64(filled)] = codes[np.uint64(at)]
                key = (key ^ np.int64(codes[np.uint64(at)])) * PRIME
                at, filled = at + 1, filled + 1
            length += after_space & (filled > before)
            after_space &= filled == before
            code = int(codes[at]) if at < end else 32
            entry = table[code if code < LAST else LAST]
            kind, folded = entry & 0xFF, entry >> 8 if code < LAST else code & LAST | 0x8000
            if kind == IDEOGRAPH:  # it counts as a word, and so does what follows it
                length, after_space = length + 1, False
            if kind >= IDEOGRAPH and (kind >= DIGIT or filled == begun):
                length += after_space
                after_space = False
                while folded:
                    letters[filled] = folded & LAST
                    key = (key ^ (folded & LAST)) * PRIME
                    filled += 1
                    folded >>= 16
                if kind >= DIGIT:
                    continue
            elif kind == INVISIBLE:
                continue
            elif kind > NEWLINE:
                length += after_space
                after_space = False
                if kind == MARK or (  # TNF-α is one word, the same as TNFα
                    kind == HYPHEN and at + 1 < end and _GREEK_FIRST <= codes[at + 1] <= _GREEK_LAST
                ):
                    continue
            else:
                after_space = True
            while filled > begun:
                keys[words] = finish(key)
                fingerprint = (fingerprint ^ keys[words]) * PRIME
                words += 1
                bounds[words] = begun = filled
                key = SEED
                if kind == IDEOGRAPH and folded:  # it ended another word, and is one itself
                    letters[filled] = folded & LAST
                    key = (key ^ (folded & LAST)) * PRIME
                    filled += 1
                    folded = 0
            after_space |= kind == IDEOGRAPH
            if NEWLINE < kind < IDEOGRAPH:
                fingerprint = (fingerprint ^ code) * PRIME
        indptr[sentence + 1], lengths[sentence], prints[sentence] = (
            words,
            length,
            finish(fingerprint),
        )
    return words


@kernel
def scan(
    codes: np.ndarray,
    table: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    stem_from: int,
    suffixes: np.ndarray,
) -> Terms:
    """Number the stems and the within-sentence bigrams of the sentences ``codes[start:end]``.

    Words of at least ``stem_from`` letters are stemmed: by the table of ``suffixes``, or by
    Porter's rules if that is an empty array.
    """
    n, room = len(starts), 1
    for sentence in range(n):
        room += ends[sentence] - starts[sentence]
    letters, bounds = np.empty(3 * room, np.int32), np.empty(room, np.int32)
    keys = np.empty(room, np.int64)
    indptr, lengths = np.empty(n + 1, np.int64), np.empty(n, np.int64)
    prints = np.empty(n, np.int64)
    count = _find_words(codes, table, starts, ends, letters, bounds, keys, indptr, lengths, prints)

    most = count if count > n else n
    slots, firsts = np.empty(table_size(most), np.int32), np.empty(most, np.int32)
    originals = np.empty(n, np.int32)
    intern(prints, n, slots, originals, firsts)
    for sentence in range(n):
        originals[sentence] = firsts[originals[sentence]]

    # Each distinct word is stemmed once.
    stems, bigrams = np.empty(count, np.int32), np.empty(count, np.int32)
    distinct = intern(keys, count, slots, stems, firsts)
    for word in range(distinct):
        start, end = np.int64(bounds[firsts[word]]), np.int64(bounds[firsts[word] + 1])
        key, stem_end = SEED, end
        if end - start >= stem_from:
            stem_end = (
                strip_suffix(letters, start, end, suffixes)
                if len(suffixes)
                else stem(letters, start, end)
            )
        for at in range(start, stem_end):
            key = (key ^ letters[at]) * PRIME
        keys[word] = finish(key)
        bigrams[word] = (end - start) * (-1 if 48 <= letters[start] <= 57 else 1)  # scratch, so far
    stem_keys = np.empty(intern(keys, distinct, slots, bounds, firsts), np.int64)
    letter_counts = np.empty(len(stem_keys), np.int32)
    for term in range(len(stem_keys)):
        stem_keys[term], letter_counts[term] = keys[firsts[term]], bigrams[firsts[term]]
    for at in range(count):
        stems[at] = bounds[stems[at]]

    pairs = np.int64(0)
    for sentence in range(n):
        for at in range(indptr[sentence] + 1, indptr[sentence + 1]):
            keys[pairs] = pair_key(stem_keys[stems[at - 1]], stem_keys[stems[at]])
            pairs += 1
    bigram_keys = np.empty(intern(keys, pairs, slots, bounds, firsts), np.int64)
    for term in range(len(bigram_keys)):
        bigram_keys[term] = keys[firsts[term]]
    pairs = 0
    for sentence in range(n):
        for at in range(indptr[sentence], indptr[sentence + 1]):
            opens = at == indptr[sentence]
            bigrams[at] = -1 if opens else bounds[pairs]
            pairs += not opens
    return Terms(indptr, stems, bigrams, stem_keys, bigram_keys, lengths, originals, letter_counts)
