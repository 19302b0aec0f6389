"""JATS, the XML of PubMed Central and most publishers."""

import dataclasses
from collections.abc import Iterator

from fastsumm import metadata
from fastsumm.document import Document, Part, assemble
from fastsumm.headings import is_back_matter, kind_of
from fastsumm.readers.markup import Element
from fastsumm.readers.prose import Prose
from fastsumm.readers.source import Source

PROSE = Prose(
    skipped="""
        ack alt-text array attrib break caption chem-struct-wrap code def-head disp-formula
        disp-formula-group fig fig-group fn fn-group glossary graphic index-term inline-graphic
        kwd-group label long-desc media notes object-id permissions preformat ref-list sec-meta
        sig-block supplementary-material table table-wrap table-wrap-group term-head title
    """.split(),
    blocks="p sec list-item def-item disp-quote boxed-text statement speech verse-line".split(),
)
# Lay summaries and teasers have a type; the abstract proper usually has none.
_NOT_THE_ABSTRACT = ("toc", "teaser", "graphical", "precis", "short", "highlights")
_NOT_THE_BODY = ("supplementary-material", "COI-statement")


def read_jats(source: Source) -> list[Document]:
    articles = [source.root] if source.root.tag == "article" else source.root.iter("article")
    return [_document(article) for article in articles if _is_jats(article)]


def _is_jats(article: Element) -> bool:
    """Elsevier's XML and DocBook have an <article> too, with other elements inside."""
    tags = {child.tag for child in article}
    return "front" in tags or not tags or ("body" in tags and "head" not in tags)


def _document(article: Element) -> Document:
    meta = article.find("front/article-meta")
    title, parts, identifiers = "", [], []
    if meta is not None:
        title = PROSE.line(meta.find("title-group/article-title"))
        for kind in ("doi", "pmid"):
            if value := meta.findtext(f"article-id[@pub-id-type='{kind}']", "").strip():
                identifiers.append((kind, value))
        abstracts = sorted(
            meta.iterfind("abstract"),
            key=lambda a: (
                a.get("abstract-type") in _NOT_THE_ABSTRACT,
                "summary" in a.get("abstract-type", ""),
                "abstract-type" in a.attrib,
            ),
        )
        paragraphs = next(filter(None, map(PROSE.paragraphs, abstracts)), [])
        # eLife closes each abstract with a paragraph that is only its DOI.
        parts.append(Part("Abstract", "abstract", [p for p in paragraphs if p[:4] != "DOI:"]))
    if (body := article.find("body")) is not None:  # sub-articles have bodies of their own
        parts += _parts(body, "", "other", top=True)
    return dataclasses.replace(
        assemble(parts, title=title), metadata=metadata.stated(**dict(identifiers))
    )


def _parts(section: Element, heading: str, kind: str, top: bool) -> Iterator[Part]:
    paragraphs: list[str] = []
    opening = top
    for child in section:
        if child.tag != "sec":
            paragraphs += PROSE.paragraphs(child) if isinstance(child.tag, str) else []
            continue
        yield Part(heading, "introduction" if opening else kind, paragraphs)
        title, stated = PROSE.line(child.find("title")), child.get("sec-type", "")
        own = kind if kind != "other" else _kind(title, stated, opening and not paragraphs)
        paragraphs, opening = [], False
        if stated not in _NOT_THE_BODY and not is_back_matter(title, top):
            yield from _parts(child, title, own, top=False)
    yield Part(heading, kind, paragraphs)


def _kind(title: str, stated: str, first: bool) -> str:
    kind = kind_of(title)
    if kind in ("other", "abstract"):
        kind = "introduction" if stated == "intro" else kind_of(stated.replace("|", " "))
    if kind == "abstract":  # a body section is body, whatever it is called
        return "other"
    return "introduction" if kind == "other" and first and not title else kind
