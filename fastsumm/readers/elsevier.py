"""Elsevier's full-text XML: the API's response, the document inside it, or the bare article."""

import dataclasses
import re
from collections.abc import Iterator

from fastsumm.document import Document, Part, assemble
from fastsumm.errors import InputError
from fastsumm.headings import is_back_matter, kind_of
from fastsumm.languages import in_any_language
from fastsumm.metadata import stated
from fastsumm.readers.markup import XML_LANG
from fastsumm.readers.prose import Prose
from fastsumm.readers.source import Element, Source
from fastsumm.text.alphabet import readable
from fastsumm.text.structure import structured

_PROSE = Prose(
    skipped="""
        alt-text br caption display e-component figure formula hsp
        inline-figure label section-title table textbox vsp
    """.split(),
    blocks="para simple-para list-item def-description displayed-quote enunciation".split(),
)
_ARTICLES = ("article", "simple-article", "converted-article", "chapter", "book-review")
_ENVELOPES = ("full-text-retrieval-response", "doc")
_OWN_PARTS = "item-info", "body/sections", "head/author-group", "simple-head"
# Set apart like a formula, but prose all the same.
_DISPLAYED_PROSE = ("list", "def-list", "displayed-quote", "enunciation")
_BACK_ROLES = ("acknowledgement", "acknowledgment", "conflict-of-interest", "data-availability")
_NOT_THE_ABSTRACT = ("graphical", "teaser", "author-highlights", "editor-highlights")
_GLYPHS = {"sbnd": "–", "dbnd": "=", "tbnd": "≡", "rad": "•"}  # bonds and radicals
_ABSTRACT_LABEL = re.compile(rf"\A(?:{in_any_language('layout.abstract_label')})[:.]?\s*(?=[A-Z])")


def read_elsevier(source: Source) -> list[Document]:
    return list(map(_document, _papers(source.root)))


def _papers(element: Element) -> Iterator[Element]:
    if element.tag == "article":  # a root of this name keeps its children's namespaces
        for each in element.iter("*"):
            each.tag = each.tag.rpartition("}")[2]
    if element.tag in _ARTICLES:
        if _has(element, *_OWN_PARTS):
            yield element
    elif element.tag in _ENVELOPES and _has(
        element, "coredata", "serial-item", "meta/eid", "rawtext"
    ):
        yield element
    else:
        for child in element.iterchildren("*"):
            yield from _papers(child)


def _has(element: Element, *paths: str) -> bool:
    return any(element.find(path) is not None for path in paths)


def _document(paper: Element) -> Document:
    article = next(paper.iter(*_ARTICLES), paper)
    _as_jats(article)
    head = next(article.iterchildren("head", "simple-head", "book-review-head"), article)
    title = _PROSE.line(head.find("title"))
    if title and (subtitle := _PROSE.line(head.find("subtitle"))):
        title += f" {subtitle}" if title[-1] in ".:?!" else f": {subtitle}"
    title = title or _first(paper, "coredata/title")
    language = article.get(XML_LANG)
    described = _ABSTRACT_LABEL.sub("", _first(paper, "coredata/description"))
    abstract = _abstract(head, language) or [described]
    body = article.find("body/sections")
    body = article.find("sections") if body is None else body  # a book's chapter
    parts = [] if body is None else list(_parts(body, "", "other", top=True))
    document = assemble([Part("Abstract", "abstract", abstract), *parts], title=title)
    if not document.body and (raw := _raw_text(paper)):
        warning = "the file has only raw text, so captions and references may be read as prose"
        document = Document(raw, title=title, abstract=document.abstract, _warnings=(warning,))
        document = structured(document)
    elif not document.text:
        raise InputError("it has neither an abstract nor a body; fetch it with view=FULL")
    return dataclasses.replace(
        document,
        metadata=stated(
            doi=_first(paper, "coredata/doi", ".//meta/doi") or _first(article, "*/doi"),
            pmid=_first(paper, "pubmed-id"),
            year=_first(paper, "coredata/coverDate", ".//meta/cover-date-year"),
            journal=_first(paper, "coredata/publicationName", ".//meta/srctitle"),
            language=language,
        ),
    )


def _first(element: Element, *paths: str) -> str:
    return next(filter(None, (_PROSE.line(element.find(path)) for path in paths)), "")


def _raw_text(paper: Element) -> str:
    """Scanned volumes have no markup."""
    raw = paper.findtext(".//rawtext", "").strip() or paper.findtext("originalText", "")
    return "\n".join(map(readable, raw.splitlines())).strip()


def _as_jats(article: Element) -> None:
    """Give inline elements the names that ``Prose`` knows."""
    references = {entry.get("id") for entry in article.iter("bib-reference")}
    notes = {note.get("id") for note in article.iter("footnote", "table-footnote")}
    for each in list(
        article.iter("cross-ref", "cross-refs", "inf", "glyph", "display", "footnote")
    ):
        targets = set(each.get("refid", "").split())
        if each.tag == "inf":
            each.tag = "sub"
        elif each.tag == "glyph":
            each.text = _GLYPHS.get(each.get("name"), "")
        elif each.tag == "display":
            each.tag = "para" if _has(each, *_DISPLAYED_PROSE) else "display"
        elif targets & notes or each.tag == "footnote":
            each.clear(keep_tail=True)
        elif targets & references or any(target.startswith("bib") for target in targets):
            each.tag = "xref"
            each.set("ref-type", "bibr")


def _abstract(head: Element, language: str | None) -> list[str]:
    """The authors' own, in the paper's language. Highlights are marked as abstracts too."""
    abstracts = sorted(
        (each for each in head.iterfind("abstract") if each.get("class") not in _NOT_THE_ABSTRACT),
        key=lambda a: (a.get("class", "author") != "author", a.get(XML_LANG, language) != language),
    )
    return next(filter(None, map(_PROSE.paragraphs, abstracts)), [])


def _parts(section: Element, heading: str, kind: str, top: bool) -> Iterator[Part]:
    paragraphs: list[str] = []
    opening = top
    for child in section.iterchildren("*"):
        if child.get("view", "").startswith("compact"):  # the extended view follows, in full
            continue
        if child.tag != "section":
            paragraphs += _PROSE.paragraphs(child)
            continue
        yield Part(heading, "introduction" if opening else kind, paragraphs)
        title, role = _PROSE.line(child.find("section-title")), child.get("role", "")
        paragraphs, opening = [], False
        kinds = (kind, kind_of(title), kind_of(role.replace("-", " ")))
        own = next((each for each in kinds if each not in ("other", "abstract")), "other")
        if role not in _BACK_ROLES and not is_back_matter(title, top):
            yield from _parts(child, title, own, top=False)
    yield Part(heading, kind, paragraphs)
