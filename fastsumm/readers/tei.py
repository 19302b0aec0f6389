"""TEI, as GROBID writes it from a PDF."""

import dataclasses
import re
from collections.abc import Iterator

from fastsumm import metadata
from fastsumm.document import Document
from fastsumm.headings import kind_of, numbered_level, standard_level
from fastsumm.languages import in_any_language
from fastsumm.readers.citation_marks import bracketed, marked
from fastsumm.readers.markup import XML_LANG
from fastsumm.readers.prose import Prose
from fastsumm.readers.source import Element, Source
from fastsumm.text.outline import Block, body_from

_PROSE = Prose(
    skipped=("figure", "table", "formula", "note", "head", "label", "listBibl", "lb"),
    blocks=("p", "item", "div"),
)
_PAGE_TURN = re.compile(in_any_language("layout.page_turn"))
_STRAY = re.compile(r"(\[[\d, –-]{1,30}\]) (?=[A-Z])")


def read_tei(source: Source) -> list[Document]:
    return list(map(_document, source.root.iter("TEI")))


def _document(root: Element) -> Document:
    for sentence in root.iter("s"):  # GROBID's sentence splitter leaves no space between them
        sentence.tail = sentence.tail or " "
    for shifted in root.iter("hi"):
        shifted.tag = {"superscript": "sup", "subscript": "sub"}.get(shifted.get("rend"), "hi")
    for link in root.iter("ref"):
        if link.get("type") in ("bibr", "foot") and link.text and not len(link):
            link.text = marked(link.text)
    blocks = [block for body in root.iterfind("text/body") for block in _blocks(body, 1)]
    # GROBID files a methods section that follows the references under the annex.
    for annex in root.iterfind("text/back/div[@type='annex']"):
        found = list(_blocks(annex, 1))
        starts = (at for at, b in enumerate(found) if b.level and kind_of(b.text) == "methods")
        blocks += found[next(starts, len(found)) :]
    title = _line(root.find("teiHeader//titleStmt/title"))
    abstract = _paragraphs(root.find("teiHeader//abstract"))
    document = body_from(_with_citations_in_place(blocks), title, abstract)
    return dataclasses.replace(document, metadata=_metadata(root))


def _metadata(root: Element) -> metadata.Metadata:
    """From the header alone: the references are described in the same way."""
    stated = {}
    for paper in root.iterfind("teiHeader/fileDesc/sourceDesc/biblStruct"):
        stated = {e.get("type", "").lower(): e.text for e in paper.iter("idno")}
        stated = {key: stated.get(key) for key in ("doi", "pmid", "pmcid", "arxiv")}
        stated["journal"] = paper.findtext("monogr/title[@level='j']")
    dates = root.xpath("teiHeader/fileDesc//date[@type='published']")
    years = (date.get("when") or date.text for date in dates)
    languages = (e.get(XML_LANG) for e in (*root.iterchildren("text", "teiHeader"), root))
    return metadata.stated(
        **stated, year=next(filter(None, years), ""), language=next(filter(None, languages), "")
    )


def _line(element: Element) -> str:
    return bracketed(_PROSE.line(element), guessed=True)


def _paragraphs(element: Element) -> list[str]:
    return [text for raw in _PROSE.paragraphs(element) if (text := bracketed(raw, guessed=True))]


def _with_citations_in_place(blocks: list[Block]) -> list[Block]:
    """GROBID may end a paragraph between a full stop and the raised number after it."""
    for at in range(1, len(blocks)):
        before, block = blocks[at - 1], blocks[at]
        stray = not before.level and not block.level and _STRAY.match(block.text)
        if stray and before.text.endswith("."):
            blocks[at - 1] = Block(f"{before.text} {stray[1]}")
            blocks[at] = Block(block.text[stray.end() :])
    return blocks


def _blocks(parent: Element, depth: int) -> Iterator[Block]:
    for child in parent.iterchildren("*"):
        if child.tag == "div":
            yield from _blocks(child, depth + 1)
        elif child.tag != "head":
            yield from map(Block, _paragraphs(child))
        elif (text := _line(child)) and not _PAGE_TURN.search(text):
            # GROBID's divisions are flat, so a heading's number or wording gives its level.
            numbered = numbered_level(f"{child.get('n', '')} X")
            yield Block(text, numbered or standard_level(text) or depth + 1)
