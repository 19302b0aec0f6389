"""From a page's words to its lines."""

import bisect
import functools
import itertools
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from fastsumm.readers.pdf.characters import Word
from fastsumm.readers.superscripts import CITATION_NUMBERS, superscript

PAGE_LABEL = re.compile(r"(?:\d{1,4}|[ivxl]{1,7}|[IVXL]{1,7})")
_BOLD = re.compile(r"(?i:bold|black|heavy|demi|medi(?!um))|[.-](?:B|BI|Bd\w*|SB)\b|BX|CMB\d|TBI?\d")
_ITALIC = re.compile(r"(?i:ital|obli)|[.-](?:B?I|\w*It)\b|(?:CM|SF)(?:BX)?TI|TB?I\d")
_RAISED = re.compile("\x01([^\x02]*)\x02")  # the marks that _line puts round raised text
_CITES = re.compile(r"(?:[a-z]{4}|[.,;:])\Z")  # what an exponent does not follow
_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ff]")


class Line(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    size: float
    font: str  # of most of its letters
    words: list[Word]


class Page(NamedTuple):
    lines: list[Line]
    height: float


@functools.lru_cache(maxsize=1024)
def is_bold(font: str) -> bool:
    return bool(_BOLD.search(font))


@functools.lru_cache(maxsize=1024)
def is_italic(font: str) -> bool:
    return bool(_ITALIC.search(font))


def rows_of(lines: list[Line]) -> list[list[Line]]:
    """The lines on each baseline, from the top and from the left."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not rows or line.y - rows[-1][0].y > 0.3 * line.size:
            rows.append([])
        rows[-1].append(line)
    return [sorted(row, key=lambda line: line.left) for row in rows]


def lines_of(words: list[Word]) -> list[Line]:
    """Words in a row make a line, up to a gap that is very wide or that many rows share."""
    pairs = itertools.pairwise(words)
    after_gaps = Counter(round(b.left) for a, b in pairs if b.left - a.right > 0.9 * a.size)
    gutters = sorted(x for x, count in after_gaps.items() if count >= 5)
    rows: list[list[Word]] = []
    main = None  # the largest word of the row, whose baseline is the row's
    for word in words:
        if main:
            size, last = max(main.size, word.size), rows[-1][-1]
            gap = word.left - last.right
            parted = gap > 0.9 * size and (
                gap > 3 * size
                or bisect.bisect(gutters, last.right) < bisect.bisect(gutters, word.left + 1)
            )
            if abs(word.y - main.y) < 0.65 * size and gap > -3 * size and not parted:
                rows[-1].append(word)
                main = word if word.size > main.size else main
                continue
        rows.append([word])
        main = word
    return [_line(row) for row in rows]


def _line(words: list[Word]) -> Line:
    letters: dict[tuple[float, str], int] = {}
    for word in words:
        letters[word.size, word.font] = letters.get((word.size, word.font), 0) + len(word.text)
    size, font = max(letters, key=letters.__getitem__)
    y = next(word.y for word in words if word.size == size and word.font == font)
    text, was_raised, last = "", False, words[0]
    for word in words:
        raised = y - word.y > 0.2 * size
        shifted = raised or was_raised or word.size < 0.85 * last.size
        touches = shifted and word.left - last.right < 0.12 * size
        if raised != was_raised:
            text += "\x01" if raised else "\x02"
        text += word.text.lstrip() if touches else word.text
        was_raised, last = raised, word
    if "\x01" in text:
        text = _RAISED.sub(_raised, text + "\x02" * was_raised)
    if not text.isascii():
        text = _MATH_LETTER.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return Line(text.strip(), words[0].left, last.right, y, size, font, words)


def _raised(found: re.Match[str]) -> str:
    before = found.string[max(0, found.start() - 4) : found.start()].rstrip()
    bare = found[1].strip()
    cites = bool(CITATION_NUMBERS.fullmatch(bare) and _CITES.search(before))
    attached = before[-1:].isdigit() or (found[1] == bare and before[-1:] not in "([")
    if not (cites or attached) or not bare.strip("◦∗′"):  # TeX's degree sign, star and prime
        return found[1]
    return superscript(bare, "x", cites)  # the layout has shown that it is attached
