"""Porter's stemmer (1980) with the changes of NLTK's default mode, in place.

A word needs eight cells before it in its array.
"""

import numpy as np

from fastsumm.kernels.jit import leaf
from fastsumm.kernels.windows import mapped, packed, window8


def _pack(letters: str) -> int:
    return int.from_bytes(letters.encode(), "big")


_STEPS = [
    # Whole words that the rules get wrong.
    "sky>sky skies>sky dying>die lying>lie tying>tie news>news innings>inning inning>inning "
    "outings>outing outing>outing cannings>canning canning>canning howe>howe proceed>proceed "
    "exceed>exceed succeed>succeed",
    # Steps 2, 3 and 4. Within a step, only the first suffix that matches is tried.
    "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble entli>ent eli>e ousli>ous "
    "ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al "
    "iviti>ive biliti>ble fulli>ful logi>log",
    "icate>ic ative> alize>al iciti>ic ical>ic ful> ness>",
    "al> ance> ence> er> ic> able> ible> ant> ement> ment> ent> ion> ou> ism> ate> iti> ous> "
    "ive> ize>",
]


def _group(step: int, tail: int) -> int:
    return step << 10 | (tail >> 3 & 0x3E0) | tail & 31


_group_of = leaf(_group)
# Sorted by step and last two letters, so that a word meets only the rules that end as it does.
_PAIRS = sorted(
    (
        (_group(step, _pack(old)), old, new)
        for step, rules in enumerate(_STEPS)
        for old, new in (rule.split(">") for rule in rules.split())
    ),
    key=lambda pair: pair[0],
)
_RULES = np.array(
    [[_pack(old), len(old), _pack(new), len(new)] for _, old, new in _PAIRS], np.int64
)
_FIRST_RULE = np.searchsorted([pair[0] for pair in _PAIRS], np.arange((len(_STEPS) << 10) + 1))
_FIRST_RULE = _FIRST_RULE.astype(np.uint8)
_VOWELS = sum(1 << (ord(vowel) - 96) for vowel in "aeiou")
SSES, IES, SS, IED, EED, ED, ING = map(_pack, ["sses", "ies", "ss", "ied", "eed", "ed", "ing"])
AT, BL, IZ, ALLI, LOGI, ION, LL = map(_pack, ["at", "bl", "iz", "alli", "logi", "ion", "ll"])
D, E, G, I, L, S, T, W, Y, Z = b"degilstwyz"  # noqa: E741
_ONE, _TWO, _THREE, _FOUR = 0xFF, 0xFFFF, 0xFFFFFF, 0xFFFFFFFF


@leaf(forceinline=True)
def _tail(word: np.ndarray, start: int, end: int) -> int:
    """The last eight letters, a byte each, so that a suffix test is one comparison."""
    letters = packed(mapped(window8(word, end - 8), 0, 127, 0, 127))
    return letters & ((1 << 8 * (end - start)) - 1 if end - start < 8 else -1)


@leaf
def _shape(word: np.ndarray, start: int, end: int) -> tuple[int, bool, bool, bool]:
    """Porter's m, *v* (has a vowel), *o (ends consonant-vowel-consonant), ends in a consonant."""
    measure, vowels, has_vowel = 0, 0, False
    for at in range(start, end):
        letter = word[at]
        vowel = (_VOWELS >> (letter - 96)) & 1 if 96 < letter < 123 else 0
        if letter == Y and at > start:
            vowel = 1 - (vowels & 1)
        measure += vowels & 1 & (1 - vowel)
        has_vowel |= vowel == 1
        vowels = ((vowels << 1) | vowel) & 7
    short = vowels == 2 and (end - start == 2 or not W <= word[end - 1] <= Y)
    return measure, has_vowel, short, vowels & 1 == 0


@leaf(forceinline=True)
def _step1(word: np.ndarray, start: int, end: int, tail: int) -> int:
    if tail & _FOUR == SSES or (tail & _THREE == IES and end - start != 4):
        end, tail = end - 2, tail >> 16
    elif tail & _ONE == S and tail & _TWO != SS:
        end, tail = end - 1, tail >> 8
    cut = 2 if tail & _TWO == ED else 3 if tail & _THREE == ING else 0
    if tail & _THREE == IED:
        end -= 1 if end - start == 4 else 2
    elif tail & _THREE == EED:
        end -= _shape(word, start, end - 3)[0] > 0
    elif cut:
        measure, has_vowel, short, consonant = _shape(word, start, end - cut)
        if has_vowel:
            end -= cut
            pair, last = (tail >> (8 * cut)) & _TWO, word[end - 1]
            if end - start > 1 and last == word[end - 2] and consonant:
                end -= (last != L) & (last != S) & (last != Z)
            elif (pair == AT) | (pair == BL) | (pair == IZ) | ((measure == 1) & short):
                word[end] = E
                end += 1
    if end - start > 2 and word[end - 1] == Y and _shape(word, start, end - 1)[3]:
        word[end - 1] = I
    return end


@leaf
def _replace(word: np.ndarray, at: int, rule: int) -> int:
    size = _RULES[rule, 3]
    for k in range(size):
        word[at + k] = (_RULES[rule, 2] >> (8 * (size - 1 - k))) & _ONE
    return at + size


@leaf(forceinline=True)
def stem(word: np.ndarray, start: int, end: int) -> int:
    """Stem ``word[start:end]``, which is in lower case, and return its new end."""
    if end - start <= 2:
        return end
    tail = _tail(word, start, end)
    group = _group_of(np.int64(0), tail)
    for rule in range(np.int64(_FIRST_RULE[group]), np.int64(_FIRST_RULE[group + 1])):
        if tail == _RULES[rule, 0] and end - start == _RULES[rule, 1]:
            return _replace(word, start, rule)
    last = tail & _ONE
    if (last == S) | (last == D) | (last == G) | (last == Y):
        end = _step1(word, start, end, tail)
        tail = _tail(word, start, end)
    if tail & _FOUR == ALLI and _shape(word, start, end - 4)[0] > 0:
        end -= 2
        tail = _tail(word, start, end)
    for step in range(1, 4):
        group = _group_of(step, tail)
        for rule in range(np.int64(_FIRST_RULE[group]), np.int64(_FIRST_RULE[group + 1])):
            suffix, size = _RULES[rule, 0], _RULES[rule, 1]
            if tail & ((1 << (8 * size)) - 1) == suffix:
                measure = _shape(word, start, end - size + (suffix == LOGI))[0]
                if measure > (step == 3) and (suffix != ION or S <= word[end - 4] <= T):
                    end = _replace(word, end - size, rule)
                    tail = _tail(word, start, end)
                break
    if tail & _ONE == E:
        measure, _, short, _ = _shape(word, start, end - 1)
        if measure > 1 or (measure == 1 and not short):
            end, tail = end - 1, tail >> 8
    if tail & _TWO == LL and _shape(word, start, end - 1)[0] > 1:
        end -= 1
    return end
