"""Plain text: as typed, as taken from a PDF's pages, or as PubMed Central serves it."""

import dataclasses
import re

from fastsumm.document import Document
from fastsumm.readers.mending import lost_letters, rejoined, unhyphenated, with_ligatures
from fastsumm.readers.paged import read_pages
from fastsumm.readers.pmc_text import is_pmc_text, read_pmc_text
from fastsumm.readers.source import Source
from fastsumm.text.blocks import is_dense
from fastsumm.text.outline import document_from
from fastsumm.text.pages import has_columns, line_numbers, paged
from fastsumm.text.structure import blocks_of

_SOFT_BREAK = re.compile("-?\xad(?= *+[\r\n]|  )")
_OVERPRINTED = re.compile(r"^([a-z][^\n]{50})[^\n]{0,150}+\n\1", re.M)
_MANY_LINES = 3


def read_plain(source: Source) -> list[Document]:
    if _SOFT_BREAK.search(source.text):  # tidying would leave no sign that the word is broken
        source = Source(_SOFT_BREAK.sub("-", source.text).encode(), encoding="utf-8")
    document = _document(with_ligatures(source.plain))
    warnings = lost_letters(document)
    if sum(1 for _ in _OVERPRINTED.finditer(source.plain)) >= _MANY_LINES:
        warnings.append(
            "many lines come twice, as from a PDF with hidden layers; read the PDF itself"
        )
    return [dataclasses.replace(document, _warnings=tuple(warnings))]


def _document(text: str) -> Document:
    if is_pmc_text(text):
        return read_pmc_text(text)
    if is_dense(text):
        return document_from(blocks_of(text))
    numbers = line_numbers(text)
    pages = text if numbers else paged(text)
    if pages or has_columns(text):
        return read_pages(pages or text, numbers)
    return document_from(unhyphenated(rejoined(blocks_of(text))))
