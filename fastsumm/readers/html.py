"""A saved web page. Its text is read once; trafilatura then says where the article lies."""

import dataclasses
import itertools
import re
from collections.abc import Sequence
from types import ModuleType

import lxml.etree
import lxml.html

from fastsumm import metadata
from fastsumm.document import Document
from fastsumm.errors import InputError
from fastsumm.extras import require
from fastsumm.headings import is_back_matter, kind_of, numbered_level, standard_level
from fastsumm.readers.html_furniture import (
    ABSTRACT,
    article_flags,
    prose_size,
    role_of,
    running_sums,
)
from fastsumm.readers.html_text import Box, PageText, Passage
from fastsumm.readers.plain import read_plain
from fastsumm.readers.reference_lists import without_references
from fastsumm.readers.source import Element, Source
from fastsumm.text.outline import Block, body_from, document_from, ends_sentence

# The names of meta tags, the most trusted first.
_META = {
    "doi": "citation_doi bepress_citation_doi prism.doi dc.identifier.doi dc.identifier",
    "pmid": "citation_pmid ncbi_pmid dc.identifier.pmid",
    "pmcid": "citation_pmcid dc.identifier.pmcid",
    "arxiv": "citation_arxiv_id",
    "year": "citation_publication_date citation_date citation_year citation_cover_date"
    " bepress_citation_date prism.publicationdate dc.date.issued dc.issued dc.date"
    " citation_online_date",
    "journal": "citation_journal_title bepress_citation_journal_title prism.publicationname",
    "language": "citation_language dc.language",
}
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1a]")
_GOES_ON = re.compile(r"[a-z,;.)\]]")
_MOST_EXTRACTED = 3000  # passages, or elements around them; trafilatura's time is not linear
_LONGEST_ABSTRACT, _LONG_PARAGRAPH, _LONGEST_HEADING = 5000, 400, 120  # characters


def read_html(source: Source) -> list[Document]:
    trafilatura = require("trafilatura", "html", "reading HTML")
    page = _parsed(source.markup)
    tags = _meta_tags(page)
    listings = "\n\n".join(pre.text_content() for pre in page.iter("pre"))
    text = PageText(page, role_of)
    if len(listings) > 4 * sum(len(passage.text) for passage in text.passages):  # a text file
        document = read_plain(Source(listings.encode(), encoding="utf-8"))[0]
    elif text.passages:
        document = _article(text, tags.get("citation_title", [""])[0], trafilatura)
    else:
        raise InputError("the page holds no text; save it from a browser once it has loaded")
    return [dataclasses.replace(document, metadata=_metadata(page, tags))]


def _parsed(data: bytes) -> Element:
    if 100 * len(_CONTROL.findall(data, 0, 100_000)) > min(len(data), 100_000):
        raise InputError("the page holds binary data")
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        page = lxml.html.document_fromstring(data, parser)
    except lxml.etree.LxmlError as error:
        raise InputError(f"the page is empty or damaged ({error})") from error
    if any(error.level_name == "FATAL" and "depth" in error.message for error in parser.error_log):
        raise InputError("the page's elements are nested more than 256 deep")
    return page


def _meta_tags(page: Element) -> dict[str, list[str]]:
    tags: dict[str, list[str]] = {}
    for meta in page.iter("meta"):
        name = meta.get("name") or meta.get("property") or ""
        name = name.lower().replace(":", ".").replace("dcterms.", "dc.")
        if value := " ".join(meta.get("content", "").split()):
            tags.setdefault(name, []).append(value)
    return tags


def _metadata(page: Element, tags: dict[str, list[str]]) -> metadata.Metadata:
    found = metadata.stated(language=page.get("lang") or page.get("xml:lang"))
    for key, names in _META.items():
        values = (value for name in names.split() for value in tags.get(name, ()))
        found |= next(filter(None, (metadata.stated(**{key: value}) for value in values)), {})
    return found


def _article(text: PageText, title: str, trafilatura: ModuleType) -> Document:
    passages = text.passages
    _mark_headings(passages)
    flags = article_flags(passages, text.boxes)
    title = title or _title(passages, flags)
    kept = [at for at, p in enumerate(passages) if flags[at] and _is_text(p) and p.text != title]
    abstract = _abstract(passages, text.boxes, kept)
    found = _extracted(passages, kept, trafilatura)
    if abstract is None:
        blocks = _blocks(passages, found) or _blocks(passages, range(len(passages)))
        return document_from(without_references(blocks), title)
    # A plain-language summary may come first, but so do authors and their addresses.
    before = [
        at for at in found if at < abstract.start and prose_size(passages[at]) > _LONG_PARAGRAPH
    ]
    after = [at for at in found if at >= abstract.end]
    inside = [passages[at] for at in kept if abstract.start <= at < abstract.end]
    inside = list(itertools.takewhile(lambda p: not (p.level and is_back_matter(p.text)), inside))
    body = without_references(_blocks(passages, before + after))
    return body_from(body, title, [passage.text for passage in inside if prose_size(passage)])


def _blocks(passages: Sequence[Passage], numbers: Sequence[int]) -> list[Block]:
    """A pop-up or a formula may have cut a sentence in two."""
    parts: list[tuple[list[str], int]] = []
    last = None
    for passage in (passages[at] for at in numbers):
        text = passage.text
        same = last and last.parent is passage.parent and not (last.level or passage.level)
        if last and same and not ends_sentence(last.text) and _GOES_ON.match(text):
            parts[-1][0].append(f" {text}" if text[0].isalpha() else text)
        else:
            parts.append(([text], passage.level))
        last = passage
    blocks = (Block("".join(pieces), level) for pieces, level in parts)
    return [b._replace(text=b.text.rstrip(":") or b.text) if b.level else b for b in blocks]


def _title(passages: Sequence[Passage], flags: list[bool]) -> str:
    """The first top heading, in the article if the page marks one: a site has its own."""
    tops = [p for p in itertools.compress(passages, flags) if p.parent.tag == "h1"]
    tops = [p for p in tops if not standard_level(p.text)]
    inner = (p for p in tops if next(p.parent.iterancestors("article", "main"), None) is not None)
    return next((passage.text for passage in itertools.chain(inner, tops)), "")


def _mark_headings(passages: list[Passage]) -> None:
    """Word and many converters write a heading as a paragraph in another type."""
    marked = {passage.text.lower() for passage in passages if passage.level > 1}
    for at, passage in enumerate(passages):
        text = passage.text
        if passage.level or passage.is_linked or len(text) > _LONGEST_HEADING:
            continue
        if passage.parent.tag in ("li", "th") or text.lower() in marked:
            continue
        if passage.parent.tag == "td" and not any(map(prose_size, passages[at + 1 : at + 2])):
            continue
        if len(text) < 60 and (level := standard_level(text)):
            passages[at] = passage._replace(level=level + 1)
        elif passage.is_bold and not ends_sentence(text):
            passages[at] = passage._replace(level=(numbered_level(text) or 5) + 1)


def _is_text(passage: Passage) -> bool:
    """Outside a paragraph's element, a few words are a label."""
    text, parent = passage.text, passage.parent
    if passage.level:
        return True
    if passage.is_linked:
        return False
    if text[0] in ",;.)]" or parent.tag in ("p", "li", "blockquote"):
        return True
    if parent.get("role") in ("paragraph", "listitem"):
        return True
    return text.count(" ") >= (2 if ends_sentence(text) or text[0].islower() else 8) or (
        text[-1] == "。"
    )


def _abstract(passages: Sequence[Passage], boxes: Sequence[Box], kept: list[int]) -> Box | None:
    """The element that holds it, which alone shows its end where the body has no first heading."""
    sizes = [0] * len(passages)
    for at in kept:
        sizes[at] = prose_size(passages[at])
    prose = running_sums(sizes)
    headings = (at for at in kept if passages[at].level)
    heading = next((at for at in headings if kind_of(passages[at].text) == "abstract"), None)
    best = None
    for box in boxes:
        if box.role != ABSTRACT or not 0 < prose[box.end] - prose[box.start] < _LONGEST_ABSTRACT:
            continue
        if heading is None:
            fits = 2 * prose[box.end] < prose[-1] and (best is None or box.start <= best.start)
        else:
            fits = heading < box.end and prose[box.start] == prose[heading]
        if fits and (best is None or prose[box.end] >= prose[best.end]):
            best = box
    return best


def _extracted(passages: Sequence[Passage], kept: list[int], trafilatura: ModuleType) -> list[int]:
    """From the first to the last that trafilatura takes, unless that loses much of the prose."""
    if not 0 < len(kept) <= _MOST_EXTRACTED:
        return kept
    if (skeleton := _skeleton([passages[at] for at in kept])) is None:
        return kept
    found = trafilatura.bare_extraction(skeleton, include_comments=False, fast=True)
    texts = set() if found is None else {text.strip() for text in found.body.itertext()}
    taken = [
        n for n, at in enumerate(kept) if passages[at].text in texts and not passages[at].level
    ]
    if not taken:
        return kept
    # It may take a part of an article for the whole, so a named section outside is kept too.
    named = [
        n
        for n, (at, following) in enumerate(itertools.pairwise(kept))
        if passages[at].level
        and kind_of(passages[at].text) != "other"
        and prose_size(passages[following])
    ]
    start, end = min(taken[:1] + named[:1]), max(taken[-1:] + named[-1:]) + 1
    while start and passages[kept[start - 1]].level:
        start -= 1
    if named and named[-1] >= taken[-1]:
        while end < len(kept) and not passages[kept[end]].level:
            end += 1
    sizes = [prose_size(passages[at]) for at in kept]
    return kept[start:end] if sum(sizes[start:end]) > 0.7 * sum(sizes) else kept


def _skeleton(passages: Sequence[Passage]) -> Element:
    """A page of only these passages, each in the elements that held it; None if they are many."""
    page = lxml.html.Element("html")
    body = lxml.etree.SubElement(page, "body")
    copies: dict[Element, Element] = {}
    for passage in passages:
        into = body
        for outer in reversed([*passage.parent.iterancestors("div", "section", "article", "main")]):
            if outer not in copies:
                names = {
                    k: v for k in ("class", "id", "role") if (v := outer.get(k, "")).isprintable()
                }
                copies[outer] = lxml.etree.SubElement(into, outer.tag, names)
            into = copies[outer]
        if len(copies) > _MOST_EXTRACTED:
            return None
        copy = lxml.etree.SubElement(into, f"h{min(passage.level, 6)}" if passage.level else "p")
        copy.text = passage.text if passage.text.isprintable() else ""
    return page
