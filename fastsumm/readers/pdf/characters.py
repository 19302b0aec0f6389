"""The words of one page, with their place and type, from PDFium's characters."""

import ctypes
import functools
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from fastsumm.readers.pdf.accents import with_accents
from fastsumm.readers.pdf.visibility import Backdrop, Ink, ink_of

_WORD = re.compile("[^\\s\x02\ufffe]+[\x02\ufffe]?")  # PDFium marks a line's last hyphen so
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\uf8ff\ufffd\uffff]")
_DIGIT = re.compile(r"\d")
_SMALLEST = 2.0  # points: nobody reads smaller type
_JUMP = 8.0  # points back along a line, which no kerning makes


class Word(NamedTuple):
    text: str
    left: float
    right: float
    y: float  # of the baseline, from the top of the page
    size: float
    font: str


class Characters:
    """One page's characters. A call into PDFium is slow, so most words are probed at their ends."""

    def __init__(self, raw: Any, page: Any, handle: Any) -> None:
        self.raw, self.page, self.handle = raw, page, handle
        self.x, self.y = ctypes.c_double(), ctypes.c_double()
        self.matrix, self.box = raw.FS_MATRIX(), raw.FS_RECTF()
        self.name = ctypes.create_string_buffer(128)
        turns = {90: (0, 1), 180: (-1, 0), 270: (0, -1)}
        self.cos, self.sin = turns.get(page.get_rotation(), (1, 0))
        self.bounds = page.get_bbox()
        corners = self.bounds[:2], self.bounds[2:]
        edges = [y * self.cos - x * self.sin for x, y in corners]
        self.top, self.height = max(edges), max(edges) - min(edges)
        self.sides = sorted(x * self.cos + y * self.sin for x, y in corners)
        self.text = self._text()
        self.hidden = 0  # how many words cannot be seen

    def _text(self) -> str:
        """One code point for each of PDFium's character indices."""
        count = max(self.raw.FPDFText_CountChars(self.handle), 0)
        units = (ctypes.c_ushort * (2 * count + 1))()
        written = self.raw.FPDFText_GetText(self.handle, 0, count, units)
        text = bytes(units)[: 2 * max(written - 1, 0)].decode("utf-16-le", "replace")
        if len(text) == count:
            return text
        points = (self.raw.FPDFText_GetUnicode(self.handle, at) for at in range(count))
        return "".join(chr(min(point, 0x10FFFF)) for point in points)

    def origin(self, at: int) -> tuple[float, float]:
        self.raw.FPDFText_GetCharOrigin(self.handle, at, self.x, self.y)
        x, y = self.x.value, self.y.value
        return x * self.cos + y * self.sin, self.top - (y * self.cos - x * self.sin)

    def right(self, at: int) -> float:
        box = self.box
        self.raw.FPDFText_GetLooseCharBox(self.handle, at, box)
        across = max(box.left * self.cos, box.right * self.cos)
        return across + max(box.top * self.sin, box.bottom * self.sin)

    def middle(self, at: int) -> float:
        """Of the glyph's ink, along the line."""
        left, right, bottom, top = edges = [ctypes.c_double() for _ in range(4)]
        self.raw.FPDFText_GetCharBox(self.handle, at, *edges)
        return ((left.value + right.value) * self.cos + (bottom.value + top.value) * self.sin) / 2

    def type(self, at: int) -> tuple[float, str]:
        """Size and font. The size is 0 for turned text: an axis label, a stamp or a watermark."""
        matrix = self.matrix
        self.raw.FPDFText_GetMatrix(self.handle, at, matrix)
        along = matrix.a * self.cos + matrix.b * self.sin
        if abs(matrix.b * self.cos - matrix.a * self.sin) > 0.1 * along:
            return 0.0, ""
        scale = abs(matrix.d * self.cos - matrix.c * self.sin)
        size = abs(self.raw.FPDFText_GetFontSize(self.handle, at)) * scale
        self.name[0] = b"\0"
        self.raw.FPDFText_GetFontInfo(self.handle, at, self.name, len(self.name), None)
        if size < 2 and not self.name.value:  # a bitmap font may hide its scale in its glyphs
            size = 10.0
        return round(size, 1), _font_name(self.name.value)

    def words(self) -> list[Word]:
        """Those that can be seen, or that are the recognised text of a scan."""
        text, index = with_accents(self.text, self)
        text = self._with_hyphens(text, index)
        words: list[Word] = []
        faint: dict[int, Ink] = {}
        run, size, font, ink, began_inside = b"?", 0.0, "", Ink.DARK, False
        smallest = min(_SMALLEST, self.height / 400)
        for found in _WORD.finditer(text):
            cuts = self._cuts(found, index)
            for number, (at, left, y) in enumerate(cuts, 1):
                stop = cuts[number][0] if number < len(cuts) else found.end()
                # What one operator draws has one type and one colour.
                drawn = self.raw.FPDFText_GetTextObject(self.handle, index[at])
                if (address := bytes(drawn)) != run:
                    run, began_inside = address, False
                    (size, font), ink = self.type(index[at]), ink_of(self.raw, drawn)
                piece = text[at:stop]
                if not piece.isprintable():
                    piece = _printable(piece)
                if not (size and piece):
                    continue
                right = max(left, self.right(index[stop - 1]))
                # An overfull line is the author's text to its end.
                began_inside = began_inside or (left < self.sides[1] and right >= self.sides[0])
                tiny = size < smallest and right - left < smallest * len(piece)
                if tiny or not (began_inside and 0 <= y < self.height + size):
                    self.hidden += 1
                    continue
                if ink is not Ink.DARK:
                    faint[len(words)] = ink
                spaced = " " + piece if number == 1 else piece
                words.append(Word(spaced, left, right, y, size, font))
        return self._seen(words, faint) if faint else words

    def _cuts(self, found: re.Match[str], index: Sequence[int]) -> list[tuple[int, float, float]]:
        """Where each part of a word starts: raised text, or a line number drawn right after it."""
        start, end = found.span()
        left, y = self.origin(index[start])
        cuts = [(start, left, y)]
        if end - start == 1:
            return cuts
        last, last_y = self.origin(index[end - 1])
        mixed = not found[0].isalnum() and _DIGIT.search(found[0])
        if abs(last_y - y) >= 1 or last < left or mixed:
            for at in range(start + 1, end):
                before, (left, y) = left, self.origin(index[at])
                back = left < before - _JUMP and found.string[at].isdigit()
                if back or abs(y - cuts[-1][2]) >= 1:
                    cuts.append((at, left, y))
        return cuts

    def _with_hyphens(self, text: str, index: Sequence[int]) -> str:
        """Some fonts call their hyphen a soft one. If it takes up room, it was printed."""

        def printed(found: re.Match[str]) -> str:
            at = index[found.start()]
            return "-" if self.middle(at) > self.origin(at)[0] + 0.5 else found[0]

        return re.sub("\xad", printed, text)

    def _unturned(self, along: float, up: float) -> tuple[float, float]:
        return along * self.cos - up * self.sin, along * self.sin + up * self.cos

    def _seen(self, words: list[Word], faint: dict[int, Ink]) -> list[Word]:
        backdrop = Backdrop(self.raw, self.page.raw, self.bounds)
        # Recognised text need not lie exactly over its picture.
        inkless = sum(ink is Ink.NONE for ink in faint.values())
        layer = backdrop.has_pictures and 2 * inkless > len(words)

        def shows(word: Word, ink: Ink) -> bool:
            up = self.top - word.y + 0.3 * word.size
            ends = self._unturned(word.left, up) + self._unturned(word.right, up)
            return (layer and ink is Ink.NONE) or backdrop.shows(ink, ends)

        seen = [word for at, word in enumerate(words) if at not in faint or shows(word, faint[at])]
        self.hidden += len(words) - len(seen)
        return seen


@functools.lru_cache(maxsize=1024)
def _font_name(name: bytes) -> str:
    """Without the tags that tell subsets of one font apart."""
    return re.sub(r"^[A-Z]{6}\+|\+\w{2}$", "", name.decode("latin-1"))


def _printable(text: str) -> str:
    text = text.replace("\x02", "-").replace("\ufffe", "-")
    paired = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
    return _UNPRINTABLE.sub("", paired)
