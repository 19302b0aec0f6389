"""Where a paper defines its abbreviations (Schwartz and Hearst 2003), and where it uses them."""

from typing import NamedTuple

import numpy as np

from fastsumm.kernels.characters import CLOSE, DIGIT, INVISIBLE, LAST, LOWER, OPEN, STOP, UPPER
from fastsumm.kernels.hashing import SEED, extend, finish, table_size
from fastsumm.kernels.jit import kernel, leaf

_LONGEST = 10  # characters of a short form
_FURTHEST = 160  # characters of a long form
_SPACE, _A, _S, _COMMA, _COLON, _SEMICOLON, _EQUALS, _ROUND, _SQUARE = map(ord, " As,:;=([")


class Abbreviations(NamedTuple):
    """Offsets into the text. An abbreviation and its plural in -s are one."""

    definitions: np.ndarray  # (abbreviations, 4) start and end of the short, then the long form
    uses: np.ndarray  # (uses, 4) rising: start, end, abbreviation, whether it is defined there
    brackets: np.ndarray  # where each opening bracket stands, rising


@leaf
def _kind(codes: np.ndarray, table: np.ndarray, at: int) -> int:
    code = codes[np.uint64(at)]
    return table[np.uint64(code if code < LAST else LAST)] & 0xFF


@leaf
def _letter(codes: np.ndarray, table: np.ndarray, at: int) -> int:
    code = codes[np.uint64(at)]
    return table[np.uint64(code if code < LAST else LAST)] >> 8 & LAST


@leaf
def _is_short_form(codes: np.ndarray, table: np.ndarray, start: int, end: int) -> bool:
    """Two capitals, or one that is not first, or one with a digit. "As" and "In" are words."""
    if not 2 <= end - start <= _LONGEST:
        return False
    capitals = digits = 0
    for at in range(start, end):
        kind = _kind(codes, table, at)
        if kind <= INVISIBLE or OPEN <= kind <= CLOSE or codes[at] == _EQUALS:
            return False
        if kind < DIGIT and (at == start or at == end - 1):
            return False
        capitals, digits = capitals + (kind == UPPER), digits + (kind == DIGIT)
    return capitals > 1 or (capitals == 1 and (digits > 0 or _kind(codes, table, start) != UPPER))


@leaf
def _long_form(
    codes: np.ndarray, table: np.ndarray, start: int, end: int, low: int, high: int, initials: bool
) -> int:
    """Where in [low, high) the long form of [start, end) begins, or -1. Figure 1 of the paper.

    With ``initials``, the letters must begin consecutive words.
    """
    at, words, most = high, 0, min(end - start + 5, 2 * (end - start))
    for short in range(end - 1, start - 1, -1):
        if _kind(codes, table, short) < DIGIT:
            continue
        while True:
            at -= 1
            if at < low:
                return -1
            kind, code = _kind(codes, table, at), codes[at]
            if OPEN <= kind <= CLOSE or code in (_COLON, _SEMICOLON, _EQUALS):
                return -1
            if kind < INVISIBLE and at > low:
                before = _kind(codes, table, at - 1)
                words += before >= INVISIBLE
                if words >= most or before == STOP or (code == 10 and codes[at - 1] == 10):
                    return -1
            if kind >= DIGIT:
                before = _kind(codes, table, at - 1) if at > 0 else 0
                opens = before < DIGIT and before != INVISIBLE
                same = _letter(codes, table, at) == _letter(codes, table, short)
                if same and (opens or not (initials or short == start)):
                    break
                if initials and opens:
                    return -1
    return at


@leaf
def _singular_end(codes: np.ndarray, start: int, end: int) -> int:
    return end - (end - start > 2 and codes[end - 1] == _S)


@leaf
def _slot(codes: np.ndarray, start: int, end: int, keys: np.ndarray) -> tuple[int, int]:
    """The short form's key, and the place in ``keys`` that has it or is free."""
    key = SEED
    for at in range(start, _singular_end(codes, start, end)):
        key = extend(key, codes[at])
    key = finish(key) | 1
    slot = (key >> 1) & (len(keys) - 1)
    while keys[slot] != 0 and keys[slot] != key:
        slot = (slot + 1) & (len(keys) - 1)
    return key, slot


@leaf
def _defined_at(
    codes: np.ndarray, table: np.ndarray, bracket: int, low: int, high: int
) -> tuple[int, int, int, int]:
    """The short and long form of "long form (LF)" or "LF (long form)"; -1 third if neither."""
    before, close = bracket, bracket + 1
    while before > max(low, bracket - 3) and _kind(codes, table, before - 1) < INVISIBLE:
        before -= 1
    while close < min(high, bracket + _FURTHEST) and _kind(codes, table, close) != CLOSE:
        if codes[close] == _SEMICOLON or codes[close] == _COMMA:
            break
        close += 1
    start, end, first, last = bracket + 1, close, max(low, before - _FURTHEST), before
    inverse = not _is_short_form(codes, table, start, end)
    if inverse:
        start, end, first, last = before, before, bracket + 1, close
        while start > max(low, end - _LONGEST - 1) and _kind(codes, table, start - 1) > INVISIBLE:
            start -= 1
        if not _is_short_form(codes, table, start, end):
            return 0, 0, -1, 0
    singular, word = _singular_end(codes, start, end), last
    found = _long_form(codes, table, start, singular, first, last, True)
    while word > first and _kind(codes, table, word - 1) >= DIGIT:
        word -= 1
    if (
        found < 0
        and word < last
        and _letter(codes, table, word) == _letter(codes, table, singular - 1)
    ):
        # The last word's initial comes first, or "colorectal carcinoma (CRC)" would lose a word.
        found = _long_form(codes, table, start, singular - 1, first, word, False)
    if found < 0:
        found = _long_form(codes, table, start, end, first, last, False)
    if found < 0 or (inverse and found != first) or last - found < end - start + 3:
        return 0, 0, -1, 0
    lower = 0
    for at in range(found, last):
        lower += _kind(codes, table, at) == LOWER
    # Either words, or a gene's name in capitals; not another code.
    is_words = 2 * lower > last - found or (lower == 0 and last - found >= 3 * (end - start))
    return start, end, found if is_words else -1, last


@leaf
def _flag(codes: np.ndarray, flags: np.ndarray) -> None:
    """Opening brackets and what may be a capital. Without a branch, so that it is vectorised."""
    for at in range(len(codes)):
        code = codes[at]
        flags[at] = ((code >= _A) & (code <= _SQUARE)) | (code == _ROUND) | (code > 127)


@leaf
def _use_at(
    codes: np.ndarray, table: np.ndarray, at: int, low: int, high: int, keys: np.ndarray
) -> tuple[int, int, int]:
    """Start, end and slot of the longest short form from the word at ``at``; slot -1 if none."""
    start, found, found_end = at, -1, at + 1
    while start > low and _kind(codes, table, start - 1) >= DIGIT:
        start -= 1
    is_word = start == at
    while found_end < high and _kind(codes, table, found_end) >= DIGIT:
        is_word &= _kind(codes, table, found_end) == LOWER
        found_end += 1
    if is_word and found_end < high and codes[found_end] == _SPACE:  # as most capitals are
        return start, found_end, -1
    end = found_end
    while end <= high and end - start <= _LONGEST + 1:
        kind = _kind(codes, table, end) if end < high else 0
        if kind < DIGIT:
            _, slot = _slot(codes, start, end, keys)
            if keys[slot]:
                found, found_end = slot, end
            if kind < INVISIBLE or kind == CLOSE:
                break
        end += 1
    return start, found_end, found


@kernel
def find_abbreviations(codes: np.ndarray, table: np.ndarray, low: int, high: int) -> Abbreviations:
    """In ``codes[low:high]``. The first definition holds, and the longest short form is the use."""
    flags = np.zeros((high - low + 7) // 8 * 8, np.uint8)
    _flag(codes[low:high], flags)
    marked, count, eights = np.empty(len(flags) + 1, np.int32), 0, flags.view(np.uint64)
    for block in range(len(eights)):
        if eights[block]:
            for at in range(8 * block, 8 * block + 8):
                marked[np.uint64(count)] = low + at
                count += flags[np.uint64(at)]
    brackets, opened = np.empty(count + 1, np.int64), 0
    for n in range(count):
        brackets[opened] = marked[n]
        opened += (codes[marked[n]] == _ROUND) | (codes[marked[n]] == _SQUARE)

    keys = np.zeros(table_size(opened + 1), np.int64)
    numbers, sites = np.empty(len(keys), np.int64), np.empty(opened + 1, np.int64)
    definitions, defined, site = np.empty((opened, 4), np.int64), 0, 0
    for n in range(opened):
        start, end, first, last = _defined_at(codes, table, brackets[n], low, high)
        if first >= 0:
            sites[site], site = start, site + 1
            key, slot = _slot(codes, start, end, keys)
            if not keys[slot]:
                keys[slot], numbers[slot] = key, defined
                definitions[defined, 0], definitions[defined, 1] = start, end
                definitions[defined, 2], definitions[defined, 3] = first, last
                defined += 1
    sites[site] = high

    uses, used, done, site = np.empty((count if defined else 0, 4), np.int64), 0, low, 0
    for n in range(len(uses)):
        if marked[n] >= done and _kind(codes, table, marked[n]) == UPPER:
            start, done, slot = _use_at(codes, table, np.int64(marked[n]), low, high, keys)
            if slot >= 0:
                while sites[site] < start:
                    site += 1
                uses[used, 0], uses[used, 1], uses[used, 2] = start, done, numbers[slot]
                uses[used, 3], used = sites[site] == start, used + 1
    return Abbreviations(definitions[:defined], uses[:used], brackets[:opened])
