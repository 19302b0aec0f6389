"""TEI, as GROBID writes it from a PDF."""

import re
from collections.abc import Iterator

from fastsumm.document import Document
from fastsumm.headings import kind_of, numbered_level, standard_level
from fastsumm.languages import in_any_language
from fastsumm.readers.markup import Element
from fastsumm.readers.prose import Prose
from fastsumm.readers.source import Source
from fastsumm.text.outline import Block, body_from

_PROSE = Prose(
    skipped=("figure", "table", "formula", "note", "head", "label", "listBibl", "lb"),
    blocks=("p", "item", "div"),
)
_PAGE_TURN = re.compile(in_any_language("layout.page_turn"))


def read_tei(source: Source) -> list[Document]:
    return list(map(_document, source.root.iter("TEI")))


def _document(root: Element) -> Document:
    for sentence in root.iter("s"):  # GROBID's sentence splitter leaves no space between them
        sentence.tail = sentence.tail or " "
    for shifted in root.iter("hi"):
        shifted.tag = {"superscript": "sup", "subscript": "sub"}.get(shifted.get("rend"), "hi")
    blocks = [block for body in root.iterfind("text/body") for block in _blocks(body, 1)]
    # GROBID files a methods section that follows the references under the annex.
    for annex in root.iterfind("text/back/div[@type='annex']"):
        found = list(_blocks(annex, 1))
        starts = (at for at, b in enumerate(found) if b.level and kind_of(b.text) == "methods")
        blocks += found[next(starts, len(found)) :]
    title = _PROSE.line(root.find("teiHeader//titleStmt/title"))
    return body_from(blocks, title, _PROSE.paragraphs(root.find("teiHeader//abstract")))


def _blocks(parent: Element, depth: int) -> Iterator[Block]:
    for child in parent.iterchildren("*"):
        if child.tag == "div":
            yield from _blocks(child, depth + 1)
        elif child.tag != "head":
            yield from map(Block, _PROSE.paragraphs(child))
        elif (text := _PROSE.line(child)) and not _PAGE_TURN.search(text):
            # GROBID's divisions are flat, so a heading's number or wording gives its level.
            numbered = numbered_level(f"{child.get('n', '')} X")
            yield Block(text, numbered or standard_level(text) or depth + 1)
