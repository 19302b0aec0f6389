"""Science Parse's JSON, from its command line or its server."""

from collections.abc import Iterator
from typing import Any

from fastsumm.document import Document
from fastsumm.readers.records import paragraphs
from fastsumm.readers.records.keys import Record
from fastsumm.readers.records.paragraphs import heading, text_of
from fastsumm.text.outline import Block


def paper_of(record: Record) -> Record | None:
    papers = (p for p in (record, record.get("metadata")) if isinstance(p, dict))
    own = {"abstractText", "referenceMentions"}  # Europe PMC has the first too, but no sections
    return next(
        (p for p in papers if own & p.keys() and {"sections", "references"} & p.keys()), None
    )


def read_science_parse(record: Record) -> Document:
    paper = paper_of(record) or {}
    sections = paper.get("sections")
    blocks = _blocks(sections if isinstance(sections, list) else [])
    abstract = [text_of(paper.get("abstractText") or paper.get("abstract"))]
    return paragraphs.document(text_of(paper.get("title")), abstract, blocks)


def _blocks(sections: list[Any]) -> Iterator[Block]:
    for section in (s for s in sections if isinstance(s, dict)):
        if name := text_of(section.get("heading")):
            yield heading(name)
        if isinstance(text := section.get("text"), str):
            yield from map(Block, filter(None, map(text_of, text.splitlines())))
