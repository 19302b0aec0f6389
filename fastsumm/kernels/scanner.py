"""Code points to numbered stems and bigrams, sentence by sentence."""

from typing import NamedTuple

import numpy as np

from fastsumm.kernels.hashing import SEED, extend, finish, intern, pair_key, table_size
from fastsumm.kernels.jit import kernel
from fastsumm.kernels.porter import stem
from fastsumm.kernels.suffixes import strip_suffix
from fastsumm.kernels.words import BLANK, MARGIN, find_edges, fold, spelling_key, with_signs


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
    n, room = len(starts), 2 * MARGIN
    for sentence in range(n):
        room += ends[sentence] - starts[sentence] + 1
    letters, edges = np.empty(3 * room, np.uint16), np.empty(2 * room, np.int32)
    indptr, lengths = np.empty(n + 1, np.int64), np.empty(n, np.int64)
    indptr[0], filled = 0, np.int64(MARGIN)
    for sentence in range(n):
        letters[filled - 1] = BLANK
        end = fold(codes, table, starts[sentence], ends[sentence], letters, filled)
        found, lengths[sentence] = find_edges(letters, filled, end, edges, 2 * indptr[sentence])
        indptr[sentence + 1], filled = found >> 1, end + 1

    count = indptr[n]
    most = count if count > n else n
    keys, prints = np.empty(most, np.int64), np.empty(n, np.int64)
    slots, firsts = np.empty(table_size(most), np.int32), np.empty(most, np.int32)
    ids, originals = np.empty(most, np.int32), np.empty(n, np.int32)
    for sentence in range(n):
        key = SEED
        for word in range(np.uint64(indptr[sentence]), np.uint64(indptr[sentence + 1])):
            first = word + word
            start, end = np.int64(edges[first]), np.int64(edges[first + np.uint64(1)])
            keys[word] = spelling_key(letters, start, end)
            key = extend(key, keys[word])
        prints[sentence] = finish(key)
    if intern(prints, n, slots, ids, firsts) < n:  # only sentences with the same words are read on
        for sentence in range(n):
            originals[sentence] = 0
            originals[ids[sentence]] += 1
        for sentence in range(n):
            if originals[ids[sentence]] > 1:
                start, end = starts[sentence], ends[sentence]
                prints[sentence] = with_signs(codes, table, start, end, prints[sentence])
        intern(prints, n, slots, ids, firsts)
    for sentence in range(n):
        originals[sentence] = firsts[ids[sentence]]

    # Each distinct word is stemmed once.
    stems, bigrams = np.empty(count, np.int32), np.empty(count, np.int32)
    distinct = intern(keys, count, slots, stems, firsts)
    for word in range(distinct):
        start, end = np.int64(edges[2 * firsts[word]]), np.int64(edges[2 * firsts[word] + 1])
        key, stem_end = SEED, end
        if end - start >= stem_from:
            stem_end = (
                strip_suffix(letters, start, end, suffixes)
                if len(suffixes)
                else stem(letters, start, end)
            )
        for at in range(np.uint64(start), np.uint64(stem_end)):
            key = extend(key, letters[at])
        keys[word] = finish(key)
        bigrams[word] = (end - start) * (-1 if 48 <= letters[start] <= 57 else 1)  # scratch, so far
    stem_keys = np.empty(intern(keys, distinct, slots, ids, firsts), np.int64)
    letter_counts = np.empty(len(stem_keys), np.int32)
    for term in range(len(stem_keys)):
        stem_keys[term], letter_counts[term] = keys[firsts[term]], bigrams[firsts[term]]

    # A sentence's first word ends no bigram, but it is quicker to give all such words one key.
    before = SEED
    for at in range(count):
        stems[at] = ids[np.uint32(stems[at])]
        own = stem_keys[np.uint32(stems[at])]
        keys[at], before = pair_key(before, own), own
    for sentence in range(n):
        if indptr[sentence] < count:
            keys[indptr[sentence]] = SEED
    bigram_keys = np.empty(intern(keys, count, slots, bigrams, firsts) - (count > 0), np.int64)
    for term in range(len(bigram_keys)):
        bigram_keys[term] = keys[np.uint32(firsts[term + 1])]
    for at in range(count):
        bigrams[at] -= 1
    return Terms(indptr, stems, bigrams, stem_keys, bigram_keys, lengths, originals, letter_counts)
