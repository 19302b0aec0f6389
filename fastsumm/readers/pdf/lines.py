"""The lines of text on each page of a PDF, with their place and type, as PDFium finds them."""

import ctypes
import functools
import itertools
import re
import threading
import unicodedata
from collections import Counter
from typing import Any, NamedTuple

from fastsumm.errors import InputError
from fastsumm.extras import require
from fastsumm.limits import PDF_PAGES
from fastsumm.readers.superscripts import CITATION_NUMBERS, superscript

_LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents
_WORD = re.compile("[^\\s\x02\ufffe]+[\x02\ufffe]?")  # PDFium marks a line's last hyphen so
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\uf8ff\ufffd\uffff]")
_DIGIT = re.compile(r"\d")
_BOLD = re.compile(r"(?i:bold|black|heavy|demi|medi(?!um))|[.-](?:B|BI|Bd\w*|SB)\b|BX|CMB\d|TBI?\d")
_ITALIC = re.compile(r"(?i:ital|obli)|[.-](?:B?I|\w*It)\b|(?:CM|SF)(?:BX)?TI|TB?I\d")
_RAISED = re.compile("\x01([^\x02]*)\x02")  # the marks that _line puts round raised text
_CITES = re.compile(r"(?:[a-z]{4}|[.,;:])\Z")  # what an exponent does not follow
_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ff]")
_PASSWORD, _SECURITY = 4, 5  # PDFium's error codes


class Word(NamedTuple):
    text: str
    left: float
    right: float
    y: float  # of the baseline, from the top of the page
    size: float
    font: str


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


def pages_of(data: bytes) -> list[Page]:
    """Every page; one that cannot be read has no lines."""
    pdfium = require("pypdfium2", "pdf", "reading a PDF")
    with _LOCK:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if pdfium.raw.FPDF_GetLastError() in (_PASSWORD, _SECURITY) and b"/Encrypt" in data:
                raise InputError("the PDF is encrypted; save a copy without a password") from error
            raise InputError("the PDF is damaged or incomplete; get a fresh copy") from error
        try:
            PDF_PAGES.check(len(document))
            pages = [_page(pdfium, document, number) for number in range(len(document))]
        finally:
            document.close()
    if not any(page.height for page in pages):
        raise InputError("the PDF is damaged: no page can be opened; get a fresh copy")
    return pages


def _page(pdfium: Any, document: Any, number: int) -> Page:
    try:
        page = document[number]
        text = page.get_textpage()
    except pdfium.PdfiumError:
        return Page([], 0.0)
    try:
        characters = _Characters(pdfium.raw, text.raw, page.get_bbox(), page.get_rotation())
        return Page(_lines(characters.words()), characters.height)
    finally:
        text.close()
        page.close()


class _Characters:
    """One page's characters. A call into PDFium is slow, so most words are probed at their ends."""

    def __init__(self, raw: Any, handle: Any, box: tuple[float, ...], rotation: int) -> None:
        self.raw, self.handle = raw, handle
        self.x, self.y = ctypes.c_double(), ctypes.c_double()
        self.matrix, self.box = raw.FS_MATRIX(), raw.FS_RECTF()
        self.name = ctypes.create_string_buffer(128)
        self.cos, self.sin = {90: (0, 1), 180: (-1, 0), 270: (0, -1)}.get(rotation, (1, 0))
        edges = [y * self.cos - x * self.sin for x, y in (box[:2], box[2:])]
        self.top, self.height = max(edges), max(edges) - min(edges)

    def text(self) -> str:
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
        text = self.text()
        words = []
        for found in _WORD.finditer(text):
            start, end = found.span()
            left, y = self.origin(start)
            cuts = [(start, left, y)]
            ends_level = end - start == 1 or abs(self.origin(end - 1)[1] - y) < 1
            if not ends_level or (not found[0].isalnum() and _DIGIT.search(found[0])):
                for at in range(start + 1, end):
                    left, y = self.origin(at)
                    if abs(y - cuts[-1][2]) >= 1:
                        cuts.append((at, left, y))
            for number, (at, left, y) in enumerate(cuts, 1):
                stop = cuts[number][0] if number < len(cuts) else end
                size, font = self.type(at)
                piece = text[at:stop]
                if not piece.isprintable():
                    piece = _printable(piece)
                if size and piece:
                    spaced = " " + piece if at == start else piece
                    words.append(Word(spaced, left, max(left, self.right(stop - 1)), y, size, font))
        return words


@functools.lru_cache(maxsize=1024)
def _font_name(name: bytes) -> str:
    """Without the tags that tell subsets of one font apart."""
    return re.sub(r"^[A-Z]{6}\+|\+\w{2}$", "", name.decode("latin-1"))


def _printable(text: str) -> str:
    text = text.replace("\x02", "-").replace("\ufffe", "-")
    paired = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
    return _UNPRINTABLE.sub("", paired)


def _lines(words: list[Word]) -> list[Line]:
    """Words in a row make a line, up to a gap that is very wide or that many rows share."""
    pairs = itertools.pairwise(words)
    after_gaps = Counter(round(b.left) for a, b in pairs if b.left - a.right > 0.9 * a.size)
    gutters = [x for x, count in after_gaps.items() if count >= 5]
    rows: list[list[Word]] = []
    main = None  # the largest word of the row, whose baseline is the row's
    for word in words:
        if main:
            size, last = max(main.size, word.size), rows[-1][-1]
            gap = word.left - last.right
            parted = gap > 0.9 * size and (
                gap > 3 * size or any(last.right < x <= word.left + 1 for x in gutters)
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
