"""The running text of marked-up paragraphs. The rules are compiled, in ``kernels/xml``."""

import functools
import threading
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
_PADDING = bytes(PADDING)
_BYTES_AN_ELEMENT = 16  # papers have about 50
_USUAL = 2**19  # bytes; each thread keeps its space for so many, since fresh pages are slow
_threads = threading.local()


class Reading(NamedTuple):
    records: list[list[int]]  # as ``kernels.xml.fields`` describes them
    output: str
    visible: int  # characters in all of the element, white space aside
    end: int  # the byte after it


@functools.cache
def _classes() -> np.ndarray:
    classes = np.zeros(letters.BLOCKS << letters.BLOCK_BITS, np.uint32)
    letters.learn_block(classes, 0)
    return classes


def _new_space(size: int, elements: int) -> fields.Space:
    return fields.Space(
        data=np.empty(size + PADDING, np.uint8),
        report=np.empty(scanner.REPORT, np.int64),
        rows=np.empty((elements, scanner.COLUMNS), np.int64),
        codes=np.empty(size + PADDING, np.uint32),
        out=np.empty(size + PADDING, np.uint32),
        records=np.empty((elements, fields.RECORD), np.int64),
    )


def _space(size: int) -> fields.Space:
    if size > _USUAL:
        return _new_space(size, size // _BYTES_AN_ELEMENT)
    if not hasattr(_threads, "space"):
        _threads.space = _new_space(_USUAL, _USUAL // _BYTES_AN_ELEMENT)
    return _threads.space


def tidied(text: str) -> str:
    """The work on rare characters that the kernel leaves undone."""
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
        records, text, *_ = self.read_element(element, role)
        for _, _, untidy, *_, start, end in records:
            return tidied(text[start:end]) if untidy else text[start:end]
        return ""

    def read_element(self, element: Element, role: int) -> Reading:
        """An element of lxml's, which has dealt with whatever was unusual in the file."""
        from lxml import etree

        reading = self.read(etree.tostring(element, encoding="utf-8", with_tail=False), 0, role, 0)
        assert reading is not None
        return reading

    def read(self, data: bytes, start: int, role: int, deepest: int) -> Reading | None:
        """None unless the element at ``start`` is well-formed beyond doubt, or ``deepest`` is 0."""
        space, classes = _space(len(data)), _classes()
        while True:
            memory = space.data.data  # NumPy's own copy would give up the GIL
            memory[: len(data)], memory[len(data) : len(data) + PADDING] = data, _PADDING
            space.report.fill(0)
            count = fields.read_fields(start, role, deepest, self._names, classes, *space)
            if count == scanner.BROKEN:
                return None
            _, unknown, visible, end = space.report[:4].tolist()
            if count == scanner.FULL:
                space = _new_space(len(data), data.count(b"<") - data.count(b"</"))
            elif unknown:
                wanted = space.report[scanner.WANTED :].view(np.uint8)
                for block in np.flatnonzero(np.unpackbits(wanted, bitorder="little")).tolist():
                    letters.learn_block(classes, block)
            else:
                records = space.records[:count].tolist()
                size = records[-1][-1] if records else 0
                text = space.out[:size].view((np.str_, size)).item() if size else ""
                return Reading(records, text, visible, end)
