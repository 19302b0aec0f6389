"""JATS, the XML of PubMed Central and most publishers.

The kernel reads an ordinary file's bytes. Any other file goes through lxml, which refuses it with
the cause, or hands each article on to the same kernel.
"""

import functools
import re
from collections.abc import Callable, Iterator

from fastsumm import limits, metadata
from fastsumm.document import PARAGRAPH_BREAK, Document, lay_out
from fastsumm.headings import is_back_matter, kind_of
from fastsumm.kernels.xml import fields
from fastsumm.readers.prose import Prose, Reading, tidied
from fastsumm.readers.reference_lists import heads_list, resumes_paper
from fastsumm.readers.registry import ASIDES, ORDINARY_ARTICLE
from fastsumm.readers.source import Element, Source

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
_IDENTIFIERS = {"doi": "doi", "pmid": "pmid", "pmc": "pmcid", "pmcid": "pmcid", "arxiv": "arxiv"}
# A paper is cited by the year of its issue. The dates of a release or correction are not its own.
_PUBLISHED = "ppub collection epub-ppub pub publication epub original-publication preprint".split()
_LONGEST_NOTE = 1000  # characters
_EPILOGUE = re.compile(ASIDES)
_IN_BODY = (fields.SECTION, fields.TEXT)
# A section is read or left out. Typesetters also nest the rest of a paper below a list of
# references or abbreviations, whose sections are then left out only until the paper resumes.
_READ, _LEFT, _LIST, _RESUMED = "read", "left", "list", "resumed"

Part = tuple[str, str, str]  # heading, kind, text
Tree = Callable[[], Element]  # the article as lxml has it, which few files need


def warmup() -> None:
    PROSE.read(b"<article/>", 0, fields.ARTICLE, 0)


def read_ordinary(source: Source) -> list[Document]:
    opening = ORDINARY_ARTICLE.match(source.data)
    assert opening is not None
    deepest = min(limits.XML_DEPTH.value, limits.XML_DEPTH.default)
    reading = PROSE.read(source.data, opening.start("root"), fields.ARTICLE, deepest)
    if reading is None or not _EPILOGUE.fullmatch(source.data, reading.end):
        return []
    source.visible = reading.visible
    return [_document(reading, lambda: source.root, lambda: b"preformat" in source.data)]


def read_jats(source: Source) -> list[Document]:
    articles = [source.root] if source.root.tag == "article" else source.root.iter("article")
    return [_from_tree(article) for article in articles if _is_jats(article)]


def _is_jats(article: Element) -> bool:
    """Elsevier's XML and DocBook have an <article> too, with other elements inside."""
    tags = {child.tag for child in article}
    return "front" in tags or not tags or ("body" in tags and "head" not in tags)


def _from_tree(article: Element) -> Document:
    return _document(PROSE.read_element(article, fields.ARTICLE), lambda: article, lambda: True)


def _document(reading: Reading, tree: Tree, may_have_pages: Callable[[], bool]) -> Document:
    title, abstracts, years, body, output = "", [], {}, [], reading.output
    stated: dict[str, str | None] = {}
    for role, depth, untidy, first, second, third, start, end in reading.records:
        form, text = output[first:second], output[start:end]
        if untidy:
            text = tidied(text)
        if role in _IN_BODY:
            body.append((role == fields.SECTION, depth - 1, form, text))
        elif role == fields.IDENTIFIER:
            if (key := _IDENTIFIERS.get(form.lower())) and not stated.get(key):
                stated[key] = text
        elif role == fields.DATE:
            years[form or output[second:third] or "pub"] = text or output[third:start]
        elif role == fields.ABSTRACT and text:
            abstracts.append((form, text))
        elif role == fields.TITLE:
            title = title or text
        elif role == fields.JOURNAL:
            stated["journal"] = text
        elif role == fields.ARTICLE:
            stated["language"] = form
    stated["year"] = next(filter(None, map(years.get, _PUBLISHED)), None)
    abstract, parts = _abstract(abstracts), _parts(body, tree)
    warnings: tuple[str, ...] = ()
    note = _note_size(parts)
    if note <= _LONGEST_NOTE and may_have_pages() and (pages := _page_text(tree(), note)):
        title, warnings = title or pages.title, pages._warnings
        parts = _page_parts(pages, bool(abstract))
    parts.insert(0, ("Abstract", "abstract", abstract))
    return lay_out(parts, title=title, metadata=metadata.stated(**stated), _warnings=warnings)


def _abstract(abstracts: list[tuple[str, str]]) -> str:
    _, text = min(
        abstracts,
        key=lambda a: (a[0] in _NOT_THE_ABSTRACT, "summary" in a[0], bool(a[0])),
        default=("", ""),
    )
    # eLife closes each abstract with a paragraph that is only its DOI.
    return PARAGRAPH_BREAK.join([p for p in text.split(PARAGRAPH_BREAK) if p[:4] != "DOI:"])


def _parts(body: list[tuple[bool, int, str, str]], tree: Tree) -> list[Part]:
    """From sections with their titles, and runs of paragraphs, each with its depth."""
    parts: list[Part] = []
    # For each open section: its heading, its kind, whether its own sections count as top ones,
    # and how it is read.
    opened = [("", "other", True, _READ)]
    sections = functools.partial(_section_prose, tree, [])
    count = 0
    for is_section, depth, stated, text in body:
        heading, kind, top, mode = opened[depth - 1]
        if not is_section:
            if text and mode is _READ:
                parts.append((heading, kind, text))
            continue
        first, count = not count and not parts, count + 1
        if count == 1 and parts:
            parts[0] = ("", "introduction", parts[0][2])
        if mode is _LIST and resumes_paper(text, sections(count - 1)):
            mode, opened[depth - 1] = _RESUMED, (heading, kind, top, _RESUMED)
        if mode is _LEFT or (mode is _READ and stated in _NOT_THE_BODY):
            own = _LEFT
        elif mode is _READ:
            own = _READ if not is_back_matter(text, top) else _LIST if heads_list(text) else _LEFT
        elif heads_list(text):
            own = _LIST
        else:
            kept = mode is _RESUMED and stated not in _NOT_THE_BODY
            own = _READ if kept and not is_back_matter(text, top) else _LEFT
        if own is _READ and kind == "other":
            kind = _kind(text, stated, first)
        opened[depth:] = [(text, kind, top and own is not _READ, own)]
    return parts


def _section_prose(tree: Tree, sections: list[Element], number: int) -> Iterator[str]:
    """The paragraphs in and below a section. ``sections`` keeps them all for the next call."""
    waiting = [] if sections else [tree().find("body")]
    while waiting:
        sections.append(waiting.pop())
        waiting += sections[-1].iterchildren("sec", reversed=True)
    yield from (PROSE.line(p) for p in sections[number + 1].iter("p") if p.getparent().tag == "sec")


def _kind(title: str, stated: str, first: bool) -> str:
    kind = kind_of(title)
    if kind in ("other", "abstract"):
        kind = "introduction" if stated == "intro" else kind_of(stated.replace("|", " "))
    if kind == "abstract":  # a body section is body, whatever it is called
        return "other"
    return "introduction" if kind == "other" and first and not title else kind


def _note_size(parts: list[Part]) -> int:
    """The characters of a short body, and at least too many for a longer one."""
    size = sum([len(text) for _, _, text in parts])
    return size if size > 3 * _LONGEST_NOTE else size - sum(p[2].count("\n") for p in parts)


def _page_text(article: Element, size: int) -> Document | None:
    """Of a scan or a PDF, PubMed Central has only the pages' text, at most with a note on it."""
    text = "\n\n".join(
        "".join(listing.itertext())
        for listing in article.iterfind("body[1]//preformat")
        if not size or listing.get("preformat-type", "").startswith("pmc-")
    )
    if len(text.strip()) <= size:
        return None
    from fastsumm.readers.plain import read_plain

    return read_plain(Source(text.encode(), encoding="utf-8"))[0]


def _page_parts(pages: Document, has_abstract: bool) -> list[Part]:
    parts = [
        (s.heading, s.kind, pages.text[s.start : s.end].strip())
        for s in pages.sections
        if not (has_abstract and s.kind == "abstract")
    ]
    return parts or [("", "other", pages.text.strip())]
