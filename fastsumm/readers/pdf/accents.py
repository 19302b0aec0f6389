"""Put accents that are drawn as glyphs of their own, as TeX draws them, on their letters."""

import functools
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Protocol

_COMBINING = dict(
    zip(
        "`ˋ´ˊ^ˆ~˜¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0300\u0301\u0301\u0302\u0302\u0303\u0303\u0304\u0304"
        "\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join([*_COMBINING, *_COMBINING.values()]))}]")
_DOTTED = {"ı": "i", "ȷ": "j"}
# PDFium may move an accent to the end of its line, so its letter can be a line's length away.
_OFFSETS = (-1, 1, 2, -2, *range(-3, -160, -1), *range(3, 20))


class Glyphs(Protocol):
    def origin(self, at: int) -> tuple[float, float]: ...
    def right(self, at: int) -> float: ...
    def middle(self, at: int) -> float: ...
    def type(self, at: int) -> tuple[float, str]: ...


_Extent = Callable[[int], tuple[float, float, float]]  # a glyph's left, baseline and right


def with_accents(text: str, glyphs: Glyphs) -> tuple[str, Sequence[int]]:
    """The text with its accents in place, and the index in ``text`` of each of its characters."""
    extent = functools.lru_cache(512)(lambda at: (*glyphs.origin(at), glyphs.right(at)))
    changed: dict[int, str] = {}
    for found in _ACCENT.finditer(text):
        at, size = found.start(), glyphs.type(found.start())[0]
        left, y, right = extent(at)
        # A combining mark has no width; a slanted accent's ink lies beside a narrow letter.
        x = (left + right) / 2 if found[0] in _COMBINING else glyphs.middle(at)
        if (base := _letter_at(text, at, (x, y), size, extent)) is None:
            continue
        letter = changed.get(base, _DOTTED.get(text[base], text[base]))
        changed[base] = unicodedata.normalize("NFC", letter + _COMBINING.get(found[0], found[0]))
        changed[at] = ""
        changed.update(dict.fromkeys(_false_spaces(text, at, size, extent), ""))
    if not changed:
        return text, range(len(text))
    parts = [changed.get(at, character) for at, character in enumerate(text)]
    return "".join(parts), [at for at, part in enumerate(parts) for _ in part]


def _letter_at(
    text: str, accent: int, point: tuple[float, float], size: float, extent: _Extent
) -> int | None:
    """The letter that an accent stands on. A prime or a backtick stands beside its letter."""
    for offset in _OFFSETS:
        at = accent + offset
        if 0 <= at < len(text) and text[at].isalpha() and text[at] not in _COMBINING:
            left, y, right = extent(at)
            # An italic letter's box reaches over the next glyph.
            if left < point[0] < right - 0.15 * (right - left) and abs(y - point[1]) < 0.5 * size:
                return at
    return None


def _false_spaces(text: str, accent: int, size: float, extent: _Extent) -> list[int]:
    """Those that PDFium made of the step to an accent and back, between letters that touch."""
    spaces = [at for at in (accent - 1, accent + 1) if text[at : at + 1] == " "]
    before, after = min([accent, *spaces]) - 1, max([accent, *spaces]) + 1
    if not spaces or before < 0 or after >= len(text) or text[after].isspace():
        return []
    (_, y, right), (left, next_y, _) = extent(before), extent(after)
    return spaces if abs(left - right) < 0.1 * size and abs(y - next_y) < 1 else []
