"""JATS, read by walking lxml's tree."""

import dataclasses
from collections.abc import Iterator

from fastsumm import metadata
from fastsumm.document import Document, Part, assemble
from fastsumm.headings import is_back_matter, kind_of
from fastsumm.readers.markup import XML_LANG
from fastsumm.readers.plain import read_plain
from fastsumm.readers.reference_lists import heads_list, resumes_paper
from fastsumm.readers.source import Element, Source
from tests.naive.prose import Prose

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
_IN_FRONT = ("article-id", "title-group", "pub-date", "abstract")
_IDENTIFIERS = {"doi": "doi", "pmid": "pmid", "pmc": "pmcid", "pmcid": "pmcid", "arxiv": "arxiv"}
# A paper is cited by the year of its issue. The dates of a release or correction are not its own.
_PUBLISHED = "ppub collection epub-ppub pub publication epub original-publication preprint".split()
_LONGEST_NOTE = 1000  # characters


def read_jats(source: Source) -> list[Document]:
    articles = [source.root] if source.root.tag == "article" else source.root.iter("article")
    return [_document(article) for article in articles if _is_jats(article)]


def _is_jats(article: Element) -> bool:
    """Elsevier's XML and DocBook have an <article> too, with other elements inside."""
    tags = {child.tag for child in article}
    return "front" in tags or not tags or ("body" in tags and "head" not in tags)


def _document(article: Element) -> Document:
    title, abstracts, stated = _front(article)
    abstracts.sort(
        key=lambda a: (
            a.get("abstract-type") in _NOT_THE_ABSTRACT,
            "summary" in a.get("abstract-type", ""),
            bool(a.get("abstract-type")),
        ),
    )
    paragraphs = next(filter(None, map(PROSE.paragraphs, abstracts)), [])
    # eLife closes each abstract with a paragraph that is only its DOI.
    abstract = Part("Abstract", "abstract", [p for p in paragraphs if p[:4] != "DOI:"])
    parts: list[Part] = []
    warnings: tuple[str, ...] = ()
    if (body := article.find("body")) is not None:  # sub-articles have bodies of their own
        parts += _parts(body, "", "other", top=True)
        if pages := _page_text(body, parts):
            title = title or pages.title
            parts, warnings = _page_parts(pages, bool(abstract.pieces)), pages._warnings
    document = assemble([abstract, *parts], title=title)
    return dataclasses.replace(document, metadata=metadata.stated(**stated), _warnings=warnings)


def _front(article: Element) -> tuple[str, list[Element], dict[str, str | None]]:
    """The title, the abstracts and the metadata, in one pass."""
    title, abstracts, years = "", [], {}
    stated = {"language": article.get(XML_LANG)}
    for group in next(article.iterchildren("front"), ()):
        if group.tag == "journal-meta":
            stated["journal"] = PROSE.line(next(group.iter("journal-title"), None))
        for child in group.iterchildren(*_IN_FRONT) if group.tag == "article-meta" else ():
            if (tag := child.tag) == "article-id":
                key = _IDENTIFIERS.get(child.get("pub-id-type", "").lower())
                if key and not stated.get(key):
                    stated[key] = PROSE.line(child)
            elif tag == "pub-date":
                year = next(child.iterchildren("year"), None)
                date = PROSE.line(year) or child.get("iso-8601-date")
                years[child.get("pub-type") or child.get("date-type") or "pub"] = date
            elif tag == "abstract":
                abstracts.append(child)
            else:
                title = title or PROSE.line(next(child.iterchildren("article-title"), None))
    stated["year"] = next(filter(None, map(years.get, _PUBLISHED)), None)
    return title, abstracts, stated


def _page_text(body: Element, parts: list[Part]) -> Document | None:
    """Of a scan or a PDF, PubMed Central has only the pages' text, at most with a note on it."""
    size = sum(len(piece) for part in parts for piece in part.pieces)
    if size > _LONGEST_NOTE:
        return None
    text = "\n\n".join(
        "".join(listing.itertext())
        for listing in body.iter("preformat")
        if not size or listing.get("preformat-type", "").startswith("pmc-")
    )
    return (
        read_plain(Source(text.encode(), encoding="utf-8"))[0] if len(text.strip()) > size else None
    )


def _page_parts(pages: Document, has_abstract: bool) -> list[Part]:
    parts = [
        Part(s.heading, s.kind, [pages.text[s.start : s.end]])
        for s in pages.sections
        if not (has_abstract and s.kind == "abstract")
    ]
    return parts or [Part("", "other", [pages.text])]


def _parts(section: Element, heading: str, kind: str, top: bool) -> Iterator[Part]:
    paragraphs: list[str] = []
    opening = top
    for child in section:
        if child.tag != "sec":
            paragraphs += PROSE.paragraphs(child)
            continue
        yield Part(heading, "introduction" if opening else kind, paragraphs)
        title, stated = PROSE.line(child.find("title")), child.get("sec-type", "")
        own = kind if kind != "other" else _kind(title, stated, opening and not paragraphs)
        paragraphs, opening = [], False
        if stated in _NOT_THE_BODY:
            continue
        if not is_back_matter(title, top):
            yield from _parts(child, title, own, top=False)
        elif heads_list(title):
            yield from _parts_below_list(child, kind, top)
    yield Part(heading, kind, paragraphs)


def _parts_below_list(section: Element, kind: str, top: bool) -> Iterator[Part]:
    """The sections that are nested in a list of references or abbreviations, but no part of it."""
    resumed = False
    for child in section.iterchildren("sec"):
        title, stated = PROSE.line(child.find("title")), child.get("sec-type", "")
        prose = (PROSE.line(p) for p in child.iter("p") if p.getparent().tag == "sec")
        resumed = resumed or resumes_paper(title, prose)
        if heads_list(title):
            yield from _parts_below_list(child, kind, top)
        elif resumed and stated not in _NOT_THE_BODY and not is_back_matter(title, top):
            own = kind if kind != "other" else _kind(title, stated, first=False)
            yield from _parts(child, title, own, top=False)


def _kind(title: str, stated: str, first: bool) -> str:
    kind = kind_of(title)
    if kind in ("other", "abstract"):
        kind = "introduction" if stated == "intro" else kind_of(stated.replace("|", " "))
    if kind == "abstract":  # a body section is body, whatever it is called
        return "other"
    return "introduction" if kind == "other" and first and not title else kind
