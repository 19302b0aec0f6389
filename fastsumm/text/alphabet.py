"""Text as an array of code points, the table that classifies them, and the way back."""

import functools
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from fastsumm.errors import InputError
from fastsumm.kernels import characters as kinds
from fastsumm.kernels.hashing import build_table, word_key
from fastsumm.render.controls import CONTROLS, without_controls

HIDDEN = 0xAD  # written over a code point to leave it out of terms and of the readable text
INVISIBLE = "\xad\u200b\u2060\ufeff"
_LIGATURES = "\ufb00\ufb01\ufb02\ufb03\ufb04\ufb05\ufb06"
_UNTIDY = re.compile(f"[{INVISIBLE}{_LIGATURES}]")
_LONGEST = 500_000_000  # characters. Kernels and NumPy count a few times as many in 32 bits
_PRINTABLE = bytes(range(32, 127))
_JOINING = re.compile(f"[\u0300-\u036f{_LIGATURES}]")
_TIDY = dict.fromkeys(INVISIBLE, "") | {c: unicodedata.normalize("NFKC", c) for c in _LIGATURES}
_LISTED = {
    kinds.NEWLINE: "\n\r\x0b\x0c\x85\u2028\u2029",
    kinds.STOP: ".?!؟।",
    kinds.WIDE_STOP: "。！？｡",
    kinds.OPEN: "([{（「『¿¡",
    kinds.CLOSE: ")]}）」』",
    kinds.QUOTE: "\"'‘’‚“”„«»",
    kinds.HYPHEN: "-‐‑–−",
    kinds.RAISED: "⁰¹²³⁴⁵⁶⁷⁸⁹",
}
_FOLDED = [(0xAA, 0x250), (0x370, 0x590), (0x1E00, 0x2000), (0x2126, 0x212C), (0xFF10, 0xFF5B)]
_IDEOGRAPHS = [(0x3041, 0x30FF), (0x3400, 0x9FFF), (0xF900, 0xFAFF)]  # kana too
_RANGES = "".join(f"{chr(first)}-{chr(last)}" for first, last in _IDEOGRAPHS)
BUDGET_WORD = re.compile(rf"[{_RANGES}]|[^\s{_RANGES}]+")  # as the scanner counts them
_IDEOGRAPH = re.compile(f"[{_RANGES}]")
_ACCENTS = dict.fromkeys(range(0x300, 0x370))


def code_points(text: str) -> np.ndarray:
    """A read-only array; offsets into it are offsets into ``text``."""
    if len(text) > _LONGEST:
        raise InputError(f"over the limit of {_LONGEST:,} characters a document; give a part of it")
    codes = np.frombuffer(np.array(text), np.uint32, len(text))  # thrice as fast as the codec
    codes.setflags(write=False)
    return codes


def decoded(codes: np.ndarray) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def tidy(text: str) -> str:
    """Composed accents, spelled-out ligatures, and nothing invisible."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _UNTIDY.sub(lambda found: _TIDY[found[0]], text))


def readable(text: str) -> str:
    rare = _rare(text)
    if "  " not in text and (not rare or _harmless(rare)):
        return text.strip()
    if not _harmless("".join(rare.split())):
        text = tidy(without_controls(text))
    return " ".join(text.split())


def all_readable(texts: list[str]) -> list[str]:
    """Usually one look at them all shows that none needs mending."""
    if "  " not in (joined := " ".join(["", *texts, ""])) and _harmless(_rare(joined)):
        return texts
    return list(map(readable, texts))


def _rare(text: str) -> str:
    """Most text needs nothing done, and these few characters of it show that quickly."""
    unusual = text.encode("utf-8", "surrogatepass").translate(None, _PRINTABLE)
    return unusual.decode("utf-8", "surrogatepass")


def count_words(text: str) -> int:
    """For a budget, of readable lines: one space or line break parts two words."""
    encoded = text.encode("utf-8", "surrogatepass")
    rare = encoded.translate(None, _PRINTABLE).decode("utf-8", "surrogatepass")
    if _IDEOGRAPH.search(rare):
        return len(BUDGET_WORD.findall(text))
    return encoded.count(b" ") + rare.count("\n") + bool(text)


def _harmless(text: str) -> bool:
    """Printable, and changed by no normalisation, whatever letter comes before."""
    return (
        text.isprintable() and not _JOINING.search(text) and unicodedata.is_normalized("NFC", text)
    )


def word_table(lists: Sequence[str]) -> np.ndarray:
    """A table for ``look_up``: a whole word's value has bit i set if ``lists[i]`` holds it."""
    bits: dict[int, int] = {}
    for bit, words in enumerate(lists):
        for key in map(word_key, unicodedata.normalize("NFKD", words).translate(_ACCENTS).split()):
            bits[key] = bits.get(key, 0) | 1 << bit
    return build_table(
        np.array(list(bits), np.int64), np.array(list(bits.values()), np.int64), load=0.25
    )


@functools.cache
def character_table() -> np.ndarray:
    """Classes and folded forms (see ``kernels.characters``): lower case, without accents."""
    folded = np.arange(kinds.LAST + 1, dtype=np.int64)
    letters = folded.astype(np.uint32).view("U1")
    classes = np.full(len(folded), kinds.SYMBOL, np.int64)
    classes[0x900:0xE00] = kinds.CASELESS  # Indic vowel signs are not "alphabetic"
    classes[np.strings.isalpha(letters)] = kinds.CASELESS
    cased = classes == kinds.CASELESS
    classes[cased & np.strings.islower(letters)] = kinds.LOWER
    classes[cased & np.strings.isupper(letters)] = kinds.UPPER
    classes[np.strings.isdecimal(letters)] = kinds.DIGIT
    classes[np.strings.isspace(letters)] = kinds.SPACE
    for first, last in _IDEOGRAPHS:
        classes[first : last + 1] = kinds.IDEOGRAPH
    classes[kinds.LAST] = kinds.CASELESS
    for kind, listed in _LISTED.items():
        classes[[*map(ord, listed)]] = kind
    for kind, points in (
        (kinds.MARK, [*_ACCENTS, 0x200C, 0x200D]),
        (kinds.INVISIBLE, [*map(ord, INVISIBLE + CONTROLS)]),
    ):
        classes[points], folded[points] = kind, 0
    folded[ord("A") : ord("Z") + 1] += 32
    for point in [*(p for span in _FOLDED for p in range(*span)), *map(ord, _LIGATURES)]:
        plain = unicodedata.normalize("NFKD", chr(point)).lower().translate(_ACCENTS)
        if plain.isalnum() and len(plain) <= 3 and classes[point] >= kinds.DIGIT:
            folded[point] = sum(ord(letter) << (16 * k) for k, letter in enumerate(plain))
    table = classes | (folded << 8)
    table.flags.writeable = False
    return table
