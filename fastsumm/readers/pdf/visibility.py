"""Whether text can be seen: its ink, and what is painted behind it."""

import ctypes
import enum
from collections.abc import Iterator
from typing import Any

import numpy as np

_WHITE = 250  # of 255, in each of red, green and blue
_CLEAR = 5  # opacity, of 255
_FILLED, _STROKED = (0, 2, 4, 6), (1, 2, 5, 6)  # text rendering modes
_PATH, _IMAGE, _SHADING, _FORM = 2, 3, 4, 5  # PDFium's kinds of object
_RECTANGLE = 5  # segments of a path
_CELLS = 256  # along each side of a page; a grid keeps the work linear in words and shapes

_Bounds = tuple[float, float, float, float]  # left, bottom, right, top
_Matrix = tuple[float, ...]


class Ink(enum.Enum):
    NONE = 0
    WHITE = 1
    DARK = 2


def ink_of(raw: Any, text: Any) -> Ink:
    """Of a text object."""
    mode = raw.FPDFTextObj_GetTextRenderMode(text)
    if mode < 0:
        return Ink.DARK
    fill = _ink(raw.FPDFPageObj_GetFillColor, text) if mode in _FILLED else Ink.NONE
    if fill is Ink.DARK or mode not in _STROKED:
        return fill
    stroke = _ink(raw.FPDFPageObj_GetStrokeColor, text)
    return fill if stroke is Ink.NONE else stroke


def _ink(colour_of: Any, drawn: Any) -> Ink:
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()
    if not colour_of(drawn, red, green, blue, alpha):
        return Ink.DARK
    if alpha.value < _CLEAR:
        return Ink.NONE
    return Ink.WHITE if min(red.value, green.value, blue.value) >= _WHITE else Ink.DARK


class Backdrop:
    """Where a page has pictures of text, as images or outlines, and where it has any colour."""

    def __init__(self, raw: Any, page: Any, bounds: _Bounds) -> None:
        self.bounds = bounds
        self.pictures = np.zeros((_CELLS, _CELLS), bool)
        self.colour = np.zeros((_CELLS, _CELLS), bool)
        for picture, colour, shape in _shapes(raw, page):
            area = self._area(shape)
            if picture:
                self.pictures[area] = True
            if colour:
                self.colour[area] = True
        self.has_pictures = bool(self.pictures.any())

    def shows(self, ink: Ink, word: _Bounds) -> bool:
        """White shows on colour, and text without ink spells out the picture under it."""
        behind = (self.colour if ink is Ink.WHITE else self.pictures)[self._area(word)]
        return bool(2 * np.count_nonzero(behind) >= behind.size)

    def _area(self, bounds: _Bounds) -> tuple[slice, slice]:
        (x0, y0), (x1, y1) = self._cell(*bounds[:2]), self._cell(*bounds[2:])
        return slice(min(x0, x1), max(x0, x1) + 1), slice(min(y0, y1), max(y0, y1) + 1)

    def _cell(self, x: float, y: float) -> tuple[int, int]:
        left, bottom, right, top = self.bounds
        across, up = (x - left) / max(right - left, 1), (y - bottom) / max(top - bottom, 1)
        last = _CELLS - 1
        return int(max(0, min(last, across * _CELLS))), int(max(0, min(last, up * _CELLS)))


def _shapes(raw: Any, page: Any) -> Iterator[tuple[bool, bool, _Bounds]]:
    """What is painted, also inside forms: whether it may depict text, and whether in colour."""
    same: _Matrix = (1, 0, 0, 1, 0, 0)
    pending = [(page, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, same)]
    edges = [ctypes.c_float() for _ in range(4)]
    own, filled, stroked = raw.FS_MATRIX(), ctypes.c_int(), ctypes.c_int()
    while pending:
        parent, count, child, matrix = pending.pop()
        a, b, c, d, e, f = matrix
        for number in range(count(parent)):
            drawn = child(parent, number)
            kind = raw.FPDFPageObj_GetType(drawn)
            if kind == _FORM and raw.FPDFPageObj_GetMatrix(drawn, own):
                rows = (own.a, own.b, 0), (own.c, own.d, 0), (own.e, own.f, 1)
                inner = tuple(
                    v for x, y, w in rows for v in (a * x + c * y + e * w, b * x + d * y + f * w)
                )
                pending.append(
                    (drawn, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, inner)
                )
            picture, colour = kind == _IMAGE, kind in (_IMAGE, _SHADING)
            if kind == _PATH and raw.FPDFPath_GetDrawMode(drawn, filled, stroked) and filled.value:
                # Browsers draw some fonts as outlines, and lay the text over them without ink.
                picture = raw.FPDFPath_CountSegments(drawn) > _RECTANGLE
                colour = _ink(raw.FPDFPageObj_GetFillColor, drawn) is Ink.DARK
            if (picture or colour) and raw.FPDFPageObj_GetBounds(drawn, *edges):
                corners = [(x.value, y.value) for x in edges[::2] for y in edges[1::2]]
                xs = [a * x + c * y + e for x, y in corners]
                ys = [b * x + d * y + f for x, y in corners]
                yield picture, colour, (min(xs), min(ys), max(xs), max(ys))
