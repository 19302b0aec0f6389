"""Sentence boundaries in scientific prose, in one pass with a bounded look at each stop."""

from typing import NamedTuple

import numpy as np

from fastsumm.kernels.characters import (
    CLOSE,
    DIGIT,
    HYPHEN,
    IDEOGRAPH,
    INVISIBLE,
    LAST,
    LOWER,
    MARK,
    NEWLINE,
    OPEN,
    QUOTE,
    RAISED,
    SPACE,
    STOP,
    UPPER,
    WIDE_STOP,
)
from fastsumm.kernels.hashing import SEED, extend, finish, look_up
from fastsumm.kernels.jit import inner, kernel, leaf
from fastsumm.kernels.windows import between, lowest_bit, window32

# What the word table knows about a word, as bits, in the order of a language's lists.
NEVER_FINAL, BEFORE_NUMBER, ABBREVIATION, STARTER, BEFORE_NAME, LABEL = 1, 2, 4, 8, 16, 32
ORDINALS, INITIALS = 1, 2  # a language's habits, as bits
_EVENTS = 1 << NEWLINE | 1 << STOP | 1 << WIDE_STOP
_REACH = 40  # characters read for one word or citation mark; this keeps the pass linear
_LOWER_CASED = 2000  # characters without a capital that show a text to be lower-cased
_UNWRAPPED = 200  # a line this long was not wrapped, so its end is a paragraph's end
DOT, COMMA, COLON, SLASH, SQUARE, CARET, BULLET, _GUILLEMET = map(ord, ".,:/[^•»")


class SentenceSpans(NamedTuple):
    """Where sentences stand. Each array is int64 with an entry for each sentence."""

    start: np.ndarray
    end: np.ndarray
    region: np.ndarray  # the number of the stretch of text, such as a section, that holds it
    opens_paragraph: np.ndarray  # 1 or 0


@leaf
def _kind(codes: np.ndarray, table: np.ndarray, at: int, end: int) -> int:
    if at < 0 or at >= end:
        return SPACE
    return table[codes[at] if codes[at] < LAST else LAST] & 0xFF


@leaf
def _word(
    codes: np.ndarray, table: np.ndarray, words: np.ndarray, at: int, step: int, limit: int
) -> tuple[int, int, int, int, int, int]:
    """Read a word from ``at`` in direction ``step``, inner dots included, short of ``limit``.

    Returns where the reading stopped, the word table's bits, and the numbers of letters,
    capitals, digits and dots.
    """
    start, letters, capitals, digits, dots = at, 0, 0, 0, 0
    while at != limit and (at - start) * step < _REACH:
        kind = _kind(codes, table, at, len(codes))
        if kind >= DIGIT:
            letters += kind != DIGIT
            capitals += kind == UPPER
            digits += kind == DIGIT
        elif codes[at] == DOT and step < 0 and _kind(codes, table, at - 1, len(codes)) >= DIGIT:
            dots += 1
        elif not INVISIBLE <= kind <= MARK:
            break
        at += step
    key = SEED
    for place in range(start if step > 0 else at + 1, at if step > 0 else start + 1):
        folded = table[codes[place] if codes[place] < LAST else LAST] >> 8
        while folded:
            key = extend(key, folded & LAST)
            folded >>= 16
    return at, look_up(words, finish(key)), letters, capitals, digits, dots


@leaf
def _skip_space(codes: np.ndarray, table: np.ndarray, at: int, end: int) -> int:
    while at < end and _kind(codes, table, at, end) <= INVISIBLE:
        at += 1
    return at


@leaf
def _skip_citation(codes: np.ndarray, table: np.ndarray, at: int, end: int) -> int:
    """Past a mark such as ``[3, 5]``, ``^12`` or ``12,13`` that follows a stop; else ``at``."""
    place = _skip_space(codes, table, at, end)
    bracket = place < end and codes[place] == SQUARE and place - at < 2
    place = place + 1 if bracket else at + (at < end and codes[at] == CARET)
    digits = 0
    while place < end and place - at < _REACH:
        kind = _kind(codes, table, place, end)
        if (kind == DIGIT) | (kind == RAISED):
            digits += 1
        elif not ((kind == HYPHEN) | (codes[place] == COMMA) | (bracket & (kind <= NEWLINE))):
            break
        place += 1
    if (
        digits == 0
        or codes[place - 1] == COMMA
        or (bracket and _kind(codes, table, place, end) != CLOSE)
    ):
        return at
    place += bracket
    following = _skip_space(codes, table, place, end)
    if following == end or (following > place and _kind(codes, table, following, end) == UPPER):
        return place
    return at


@leaf
def _unmatched(codes: np.ndarray, table: np.ndarray, at: int, step: int, limit: int) -> bool:
    """Whether a bracket that encloses ``at`` is met in direction ``step``, short of ``limit``."""
    depth = 0
    for place in range(at, limit, step):
        kind = _kind(codes, table, place, len(codes))
        depth += step * (np.int64(kind == OPEN) - np.int64(kind == CLOSE))
        if depth < 0:
            return True
    return False


@leaf
def _in_aside(codes: np.ndarray, table: np.ndarray, start: int, at: int, end: int) -> bool:
    """Whether ``at`` is in short brackets of the sentence, as in "(Cat. No. 5)"."""
    high = at + _REACH if at + _REACH < end else end
    low, closers = at - 2 * _REACH if at - 2 * _REACH > start else start, 0
    for first in range(at, high, 32):  # what may close a bracket: ")", "]", and "}" or later
        window = window32(codes, first)
        found = between(window, 41, 41) | between(window, 93, 93) | between(window, 125, LAST)
        closers |= found & ((1 << min(high - first, 32)) - 1)
    return (
        closers != 0
        and _unmatched(codes, table, at, np.int64(1), high)
        and _unmatched(codes, table, at - 1, np.int64(-1), low - 1)
    )


@leaf
def _is_final(
    codes: np.ndarray,
    table: np.ndarray,
    words: np.ndarray,
    start: int,
    stop: int,
    after: int,
    end: int,
) -> bool:
    """Whether the stop at ``stop``, with its closers up to ``after``, ends the sentence."""
    following = _skip_space(codes, table, after, end)
    glued, opened = following == after, following
    while following - opened < 3 and (
        (_kind(codes, table, following, end) == OPEN)
        | (_kind(codes, table, following, end) == QUOTE)
    ):
        following += 1
    kind = _kind(codes, table, following, end)
    past, next_bits, next_letters, next_capitals, next_digits, _ = _word(
        codes, table, words, following, np.int64(1), end
    )
    before, bits, letters, capitals, digits, dots = _word(
        codes, table, words, stop - 1, np.int64(-1), start - 1
    )
    capital = (kind > LOWER) | (kind == IDEOGRAPH)
    dotted = past < end and codes[past] == DOT
    starter = capital & (next_bits & STARTER != 0) & (not dotted)
    bare = before == stop - 1
    closed = bare & (_kind(codes, table, before, end) > NEWLINE)
    if glued:  # "darkness.Growth": text that lost its paragraph breaks
        titled = (next_capitals == 1) & (next_letters > 2) & (next_digits == 0) & (not dotted)
        plain = (letters > 2) & (dots == 0) & (bits & (NEVER_FINAL | ABBREVIATION) == 0)
        in_address = before >= start and codes[before] == SLASH
        ends = plain | closed | (starter & (digits > 0)) | (after > stop + 1)
        return (
            (kind == UPPER) & (following == opened) & (starter | titled) & ends & (not in_address)
        )
    if (
        kind < IDEOGRAPH
        and following == opened
        and (codes[following] == COMMA or STOP <= kind <= CLOSE)
    ):
        return False
    closes = (after == stop + 2) & (_kind(codes, table, stop + 1, end) == CLOSE)
    if closes & (capitals > 0) & (digits == 0) & (_kind(codes, table, start, end) != OPEN):
        return starter  # a name's authority, as in "Avena sativa (L.) Thell."
    if codes[stop] != DOT or codes[after - 1] != DOT or after > stop + 1:
        # After ? and !, an ellipsis, a closer or a citation mark, a sentence may well go on.
        return capital & (bits & NEVER_FINAL == 0) & (starter | (bits & ABBREVIATION == 0))
    if bare:
        return closed | (capital & (stop > start))
    if before < start and (letters == 0 or (letters + digits == 1)) and digits - dots < 3:
        return False  # the number of a list item
    if bits & NEVER_FINAL:
        return starter & (next_letters > 1) & (next_bits & LABEL == 0)  # not "Suppl. Table 1"
    if bits & BEFORE_NUMBER and (not capital or next_digits > 0):
        return False
    if bits & ABBREVIATION or (dots > 0 and digits == 0 and letters <= 2 * dots + 2):
        return starter & (following == opened)
    if letters == 1 and digits == 0 and capitals == 1:
        if kind == LOWER:
            return (next_capitals + next_digits > 0) & (next_letters > 1)  # not E. coli
        if starter or (
            before >= start
            and _kind(codes, table, before, end) > NEWLINE
            and not (_kind(codes, table, before, end) == OPEN or dotted)
        ):
            return True
        _, bits, letters, capitals, digits, _ = _word(
            codes, table, words, before - (before >= start), np.int64(-1), start - 1
        )
        # "vitamin D." and "Appendix B." end a sentence; "by J. Smith" and "John M. Conroy" do not.
        noun = (letters + digits > 0) & (capitals == 0) & (bits & BEFORE_NAME == 0)
        return capital & (not (dotted & (next_letters == 1))) & (noun | (bits & LABEL != 0))
    if kind == LOWER:  # p53, mRNA, β-actin; a plain word only after what is no abbreviation
        symbol = (next_capitals + next_digits > 0) | (codes[following] > 0x36F >= codes[stop - 1])
        joined = past < end and (_kind(codes, table, past, end) == HYPHEN) | (codes[past] == COLON)
        return symbol | joined | ((letters > 4) & (capitals == 0))
    return capital | (letters > 2) | (digits > 0) | (capitals != 1)


@leaf
def _is_excused(
    codes: np.ndarray,
    table: np.ndarray,
    words: np.ndarray,
    start: int,
    stop: int,
    end: int,
    habits: int,
) -> bool:
    """Whether the language's habits explain the stop: "am 3. Mai", "z. B.", "J. Chirac"."""
    back, first = np.int64(-1), start - 1
    before, _, letters, capitals, digits, dots = _word(codes, table, words, stop - 1, back, first)
    following = _skip_space(codes, table, stop + 1, end)
    past, next_bits, _, _, _, _ = _word(codes, table, words, following, np.int64(1), end)
    starts = next_bits & STARTER and _kind(codes, table, following, end) == UPPER
    if codes[stop] != DOT or (starts and not (past < end and codes[past] == DOT)):
        return False
    if (
        letters == 1
        and digits == 0
        and (before < start or _kind(codes, table, before, end) <= OPEN)
    ):
        labelled = _word(codes, table, words, before - (before >= start), back, first)[1] & LABEL
        return habits & INITIALS != 0 and not labelled
    roman = 0 < letters == capitals and digits == 0
    for at in range(before + 1, stop):
        roman &= (codes[at] == ord("I")) | (codes[at] == ord("V")) | (codes[at] == ord("X"))
    day = letters == 0 and (0 < digits < 4 or (dots == 1 and digits == 4))
    return habits & ORDINALS != 0 and (roman or day)


@leaf
def _has_capitals(codes: np.ndarray, table: np.ndarray, start: int, end: int) -> bool:
    for at in range(start, end if end < start + _LOWER_CASED else start + _LOWER_CASED):
        if _kind(codes, table, at, end) == UPPER:
            return True
    return False


@leaf
def _is_final_uncased(
    codes: np.ndarray,
    table: np.ndarray,
    words: np.ndarray,
    start: int,
    stop: int,
    after: int,
    end: int,
) -> bool:
    """The same for lower-cased text, in which a stop may stand alone between spaces."""
    following = _skip_space(codes, table, after, end)
    kind, last = _kind(codes, table, following, end), stop - 1
    if following == after or codes[following] == COMMA or (kind == STOP) | (kind == CLOSE):
        return False
    last -= last > start and _kind(codes, table, last, end) == SPACE
    if last < start or _kind(codes, table, last, end) == STOP or codes[last] == COMMA:
        return False  # ". . ."
    if codes[stop] != DOT:
        return True
    _, next_bits, _, _, _, _ = _word(codes, table, words, following, np.int64(1), end)
    before, bits, letters, _, digits, dots = _word(
        codes, table, words, last, np.int64(-1), start - 1
    )
    if bits & NEVER_FINAL or (bits & BEFORE_NUMBER and kind == DIGIT):
        return False
    if before < start and letters + digits < 3:
        return False  # the number of a list item
    initial = digits == 0 and 0 < letters <= 2 * dots + 1  # "e . coli", "u.s . army"
    return next_bits & STARTER != 0 if initial or bits & ABBREVIATION else True


@leaf
def _next_event(codes: np.ndarray, table: np.ndarray, at: int, end: int) -> int:
    """The next line break, or stop that is no decimal point."""
    for first in range(at, end, 32):
        window = window32(codes, first)
        stops = between(window, DOT, DOT) | between(window, 33, 33) | between(window, 63, 63)
        places = (stops | ~between(window, 32, 126)) & ((1 << min(end - first, 32)) - 1)
        while places:
            at, places = first + lowest_bit(places), places & (places - 1)
            if _EVENTS >> _kind(codes, table, at, end) & 1:
                if not (codes[at] == DOT and 0 < at < end - 1 and 48 <= codes[at + 1] <= 57):
                    return at
                before, kind = codes[at - 1], _kind(codes, table, at - 1, end)
                bare = (kind <= NEWLINE) | (kind == OPEN) | (kind == HYPHEN) | (60 <= before <= 62)
                if not (bare or 48 <= before <= 57):  # 0.05, or p < .05
                    return at
    return end


@inner
def _doubled(values: np.ndarray) -> np.ndarray:
    larger = np.empty(2 * len(values), np.int64)
    for at in range(len(values)):
        larger[at] = values[at]
    return larger


@kernel
def split(
    codes: np.ndarray,
    table: np.ndarray,
    words: np.ndarray,
    region_starts: np.ndarray,
    region_ends: np.ndarray,
    unsplit: int,
    habits: int,
) -> tuple[SentenceSpans, bool]:
    """The sentences of each region of ``codes``, and whether any line ends in a hyphen.

    The last ``unsplit`` regions are one sentence each.
    """
    room, own = len(codes) // 32 + 16 + unsplit, len(region_starts) - unsplit
    starts, ends = np.empty(room, np.int64), np.empty(room, np.int64)
    regions, openers = np.empty(room, np.int64), np.empty(room, np.int64)
    count, hyphenated = 0, False
    for region in range(own):
        end, opens = region_ends[region], True
        line = start = _skip_space(codes, table, region_starts[region], end)
        at, cased = start, _has_capitals(codes, table, start, end)
        while start < end:
            at = _next_event(codes, table, at, end)
            kind = _kind(codes, table, at, end)
            after, final = at, at >= end
            if kind != NEWLINE and not final:
                while after < end:
                    closer = _kind(codes, table, after, end)
                    if not (STOP <= closer <= WIDE_STOP or CLOSE <= closer <= QUOTE):
                        break
                    if (kind == WIDE_STOP) & (codes[after] == 0x201C):  # opens the next sentence
                        break
                    after += 1
                if after + 1 < end and codes[after + 1] == _GUILLEMET:  # French sets it apart
                    apart = _kind(codes, table, after, end) == SPACE
                    after += 2 * (apart & (_kind(codes, table, after + 2, end) <= NEWLINE))
                if _kind(codes, table, at - 1, end) != DIGIT or (
                    after < end and codes[after] == SQUARE
                ):
                    after = _skip_citation(codes, table, after, end)
            following = _skip_space(codes, table, after, end)
            breaks = 0
            for place in range(after, following):
                if _kind(codes, table, place, end) == NEWLINE:
                    breaks += not (
                        codes[place] == 13 and place + 1 < end and codes[place + 1] == 10
                    )
            if kind == NEWLINE:
                last = at - 1
                while last > start and _kind(codes, table, last, end) == SPACE:
                    last -= 1
                hyphenated |= (codes[last] == 45) | (codes[last] == 0xAD)
            paragraph = (following == end) or breaks > 1
            if breaks == 1 and not paragraph:
                unwrapped = (
                    after - line > _UNWRAPPED and _kind(codes, table, following, end) != LOWER
                )
                paragraph = unwrapped | (codes[following] == BULLET)
            line = following if breaks else line
            at, stop = following, at
            if not (paragraph or kind == WIDE_STOP):
                if kind == NEWLINE:
                    continue
                alone = following > after and _kind(codes, table, stop - 1, end) == SPACE
                if not cased or (alone and _kind(codes, table, start, end) == LOWER):
                    if not _is_final_uncased(codes, table, words, start, stop, after, end):
                        continue
                elif not _is_final(codes, table, words, start, stop, after, end):
                    continue
                if habits and _is_excused(codes, table, words, start, stop, end, habits):
                    continue
                if _in_aside(codes, table, start, after, end):
                    continue
                paragraph = following == after
            while _kind(codes, table, after - 1, end) <= NEWLINE:
                after -= 1
            if count + unsplit == len(starts):
                starts, ends = _doubled(starts), _doubled(ends)
                regions, openers = _doubled(regions), _doubled(openers)
            starts[count], ends[count], regions[count], openers[count] = start, after, region, opens
            count, start, opens = count + 1, following, paragraph
    for region in range(own, len(region_starts)):
        starts[count], ends[count] = region_starts[region], region_ends[region]
        regions[count], openers[count], count = region, True, count + 1
    return SentenceSpans(starts[:count], ends[:count], regions[:count], openers[:count]), hyphenated
