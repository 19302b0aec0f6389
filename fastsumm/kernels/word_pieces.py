"""BERT's WordPiece (Wu et al. 2016) on printable ASCII: the longest piece first, from a trie.

A word is a run between spaces. One with any other character is unusual: Unicode's rules are left
to the tokenizers library, whose pieces for it are copied in.
"""

from typing import NamedTuple

import numpy as np

from fastsumm.kernels.jit import kernel, leaf

_SPACE, _SLASH, _LESS, _BRACKET, _LAST = b" /<[~"
_START, _INSIDE = 1, 2  # the roots for a word's first piece and for the rest; slot 0 is unused
_ODD = 0x5851F42D4C957F2D
_LETTER = np.array([chr(code).isalpha() for code in range(128)])
_ALPHANUMERIC = np.array([chr(code).isalnum() for code in range(128)])


class Trie(NamedTuple):
    """An open-addressed table of edges. A node is the slot of the edge that leads to it."""

    edges: np.ndarray  # (slots,) int32: 128 * parent + character, or 0 where empty
    pieces: np.ndarray  # (slots,) int32: the id of the piece that ends at each node, or -1


class Rules(NamedTuple):
    letters: np.ndarray  # (128,) each character as the vocabulary spells it
    unknown: int  # the id of a word that has no pieces
    longest_word: int  # a longer one is unknown
    opening: np.ndarray  # the ids before a sentence
    closing: np.ndarray  # and after it
    max_tokens: int


class Unusual(NamedTuple):
    starts: np.ndarray  # (words,) rising places in the text
    ends: np.ndarray  # (words,)
    ids: np.ndarray  # their pieces, end to end
    counts: np.ndarray  # (words,) how many each has


@leaf(forceinline=True)
def _slot(edges: np.ndarray, edge: int) -> int:
    """Where the edge is, or else the empty slot where it belongs."""
    mask = len(edges) - 1
    slot = (edge * _ODD >> 32) & mask
    while edges[np.uint64(slot)] != edge and edges[np.uint64(slot)] != 0:
        slot = (slot + 1) & mask
    return slot


@kernel
def fill_trie(
    trie: Trie, codes: np.ndarray, ends: np.ndarray, inside: np.ndarray, ids: np.ndarray
) -> None:
    """``codes`` holds the pieces end to end; ``inside`` marks those that continue a word."""
    for slot in range(_INSIDE + 1):
        trie.edges[slot] = -1
    for piece in range(len(ends)):
        node = _INSIDE if inside[piece] else _START
        for at in range(ends[piece - 1] if piece else 0, ends[piece]):
            edge = 128 * node + np.int64(codes[at])
            node = _slot(trie.edges, edge)
            trie.edges[node] = edge
        trie.pieces[node] = ids[piece]


@kernel
def unusual_words(codes: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> int:
    """Write the spans of the unusual words, and return their number. A space ends ``codes``.

    A word that may hold a token such as ``[SEP]`` or ``</s>`` is unusual too.
    """
    count = at = 0
    while at < len(codes) - 1:
        code = codes[np.uint64(at)]
        unusual = (code < _SPACE) | (code > _LAST)
        if (code == _BRACKET) | (code == _LESS):
            after = codes[at + 1]
            unusual = after == _SLASH or (after <= _LAST and _LETTER[after])
        if unusual:
            start = at
            while start and codes[start - 1] != _SPACE:
                start -= 1
            while codes[at] != _SPACE:
                at += 1
            starts[count], ends[count] = start, at
            count += 1
        at += 1
    return count


@leaf(forceinline=True)
def _pieces(
    codes: np.ndarray, start: int, end: int, trie: Trie, rules: Rules, ids: np.ndarray, first: int
) -> int:
    """Write the pieces of a run of letters and digits, or of one sign; return where they end."""
    count, root, too_long = first, _START, end - start > rules.longest_word
    while start < end:
        node, piece, after = root, -1, start
        for at in range(start, start if too_long else end):
            letter = rules.letters[codes[np.uint64(at)]]
            node = _slot(trie.edges, 128 * node + letter)
            if trie.edges[np.uint64(node)] == 0:
                break
            found = trie.pieces[np.uint64(node)]
            piece, after = (found, at + 1) if found >= 0 else (piece, after)
        if piece < 0:
            ids[first] = rules.unknown
            return first + 1
        ids[np.uint64(count)] = piece
        count, root, start = count + 1, _INSIDE, after
    return count


@leaf(forceinline=True)
def _append(source: np.ndarray, start: int, size: int, ids: np.ndarray, count: int) -> int:
    for at in range(size):
        ids[count + at] = source[start + at]
    return count + size


@kernel
def tokenize(
    codes: np.ndarray,
    ends: np.ndarray,
    unusual: Unusual,
    trie: Trie,
    rules: Rules,
    ids: np.ndarray,
    lengths: np.ndarray,
    cut: np.ndarray,
) -> int:
    """Write every sentence's ``ids`` end to end, and return their number.

    A space follows each sentence in ``codes``; ``ends`` are the places after those spaces.
    ``lengths`` gets each sentence's number of ids, and ``cut`` whether it had more.
    """
    at = count = word = copied = 0
    for sentence in range(len(ends)):
        first = count
        count = _append(rules.opening, 0, len(rules.opening), ids, count)
        while at < ends[sentence]:
            if word < len(unusual.starts) and at == unusual.starts[word]:
                count = _append(unusual.ids, copied, unusual.counts[word], ids, count)
                at, copied, word = unusual.ends[word], copied + unusual.counts[word], word + 1
            elif codes[np.uint64(at)] == _SPACE:
                at += 1
            else:
                start, at = at, at + 1
                if _ALPHANUMERIC[codes[np.uint64(start)]]:
                    while _ALPHANUMERIC[codes[np.uint64(at)]]:
                        at += 1
                count = _pieces(codes, start, at, trie, rules, ids, count)
        last = first + rules.max_tokens - len(rules.closing)
        cut[sentence] = count > last
        count = _append(rules.closing, 0, len(rules.closing), ids, min(count, last))
        lengths[sentence] = count - first
    return count
