"""The running text of marked-up paragraphs. The rules are compiled, in ``kernels/xml``."""

import functools
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from fastsumm.document import PARAGRAPH_BREAK
from fastsumm.kernels.xml import fields, letters, scanner
from fastsumm.kernels.xml.vectors import PADDING
from fastsumm.kernels.xml.vocabulary import name_table
from fastsumm.languages import LANGUAGES
from fastsumm.readers.source import Element
from fastsumm.text.alphabet import readable

_ORDINALS = [s for each in LANGUAGES.values() for s in each.layout.ordinal_suffix.split("|") if s]
_SEPARATOR, _TIDY, _PADDING = chr(fields.SEPARATOR), chr(fields.ZERO), bytes(PADDING)
_BYTES_AN_ELEMENT = 16  # papers have about 50


class Reading(NamedTuple):
    fields: list[str]  # as ``kernels.xml.fields`` lays them out
    visible: int  # characters in all of the element, white space aside
    end: int  # the byte after it


@functools.cache
def _classes() -> np.ndarray:
    classes = np.zeros(letters.BLOCKS << letters.BLOCK_BITS, np.uint16)
    letters.learn_block(classes, 0)
    return classes


def tidied(head: str, text: str) -> str:
    """A record's prose, after the work on rare characters that the kernel leaves undone."""
    if head[2] == _TIDY:
        return text
    return PARAGRAPH_BREAK.join(filter(None, map(readable, text.split(PARAGRAPH_BREAK))))


class Prose:
    """Reads running text, given which tags hold no prose and which are paragraphs of their own."""

    def __init__(self, skipped: Collection[str], blocks: Collection[str]) -> None:
        self._names = name_table(skipped, blocks, _ORDINALS)

    def paragraphs(self, element: Element) -> list[str]:
        text = "" if element is None else self._text(element, fields.TEXT)
        return text.split(PARAGRAPH_BREAK) if text else []

    def line(self, element: Element) -> str:
        if element is None or not len(element):
            return "" if element is None else readable(element.text or "")
        return self._text(element, fields.LINE)

    def _text(self, element: Element, role: int) -> str:
        found = self.read_element(element, role).fields
        return tidied(found[0], found[fields.FIELDS - 1]) if found else ""

    def read_element(self, element: Element, role: int) -> Reading:
        """An element of lxml's, which has dealt with whatever was unusual in the file."""
        from lxml import etree

        reading = self.read(etree.tostring(element, encoding="utf-8", with_tail=False), 0, role, 0)
        assert reading is not None
        return reading

    def read(self, data: bytes, start: int, role: int, deepest: int) -> Reading | None:
        """None unless the element at ``start`` is well-formed beyond doubt, or ``deepest`` is 0."""
        padded, classes = np.frombuffer(data + _PADDING, np.uint8), _classes()
        elements = len(padded) // _BYTES_AN_ELEMENT
        while True:
            wanted, report = np.zeros(letters.BLOCKS, bool), np.zeros(scanner.REPORT, np.int64)
            rows = np.empty((elements, scanner.COLUMNS), np.int64)
            codes = np.empty(len(padded), np.uint32)
            out = np.empty(len(padded) + fields.OVERHEAD * elements, np.uint32)
            size = fields.read_fields(
                padded, start, role, deepest, self._names, classes, wanted, report, rows, codes, out
            )
            doubted, unknown, visible, end = report[:4].tolist()
            if size == scanner.BROKEN or (doubted and deepest):
                return None
            if size == scanner.FULL:
                elements = data.count(b"<") - data.count(b"</")
            elif unknown:
                for block in np.flatnonzero(wanted).tolist():
                    letters.learn_block(classes, block)
            else:
                return Reading(
                    str(out[:size].data, "utf-32-le").split(_SEPARATOR)[:-1], visible, end
                )
