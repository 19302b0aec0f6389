"""A saved web page. trafilatura finds the article; figures and exponents are seen to first."""

import re

import lxml.etree
import lxml.html

from fastsumm.document import Document
from fastsumm.errors import InputError
from fastsumm.extras import require
from fastsumm.headings import standard_level
from fastsumm.readers.markup import Element
from fastsumm.readers.prose import Prose, math_text
from fastsumm.readers.source import Source
from fastsumm.readers.superscripts import superscript
from fastsumm.text.outline import Block, document_from
from fastsumm.text.structure import blocks_of

_PROSE = Prose(skipped=("table", "graphic", "code", "lb"), blocks=("p", "item"))
_FLOAT = re.compile(
    r"(^|\s)(fig|figure|figcaption|caption|tw|table-wrap|ltx_(figure|table)|disp-formula)(\s|$)",
    re.I,
)
_HEADINGS = tuple(f"h{n}" for n in range(1, 7))
_DROPPED = "figure figcaption table script style nav aside footer annotation".split()


def read_html(source: Source) -> list[Document]:
    trafilatura = require("trafilatura", "html", "reading HTML")
    try:
        parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
        page = lxml.html.document_fromstring(source.markup, parser)
    except lxml.etree.LxmlError as error:
        raise InputError(f"the page is empty or damaged ({error})") from error
    if any(error.level_name == "FATAL" and "depth" in error.message for error in parser.error_log):
        raise InputError("the page's elements are nested more than 256 deep")
    titles = page.xpath("//meta[@name='citation_title']/@content") or map(
        _PROSE.line, page.xpath("//article//h1 | //main//h1") or page.iter("h1")
    )
    title = " ".join(next(iter(titles), "").split())
    try:
        _simplify(page)
    except ValueError as error:  # lxml reads control characters but will not write them
        raise InputError("the page holds binary data") from error
    own = _blocks(page)
    listings = "\n\n".join(pre.text_content() for pre in page.iter("pre"))
    if len(listings) > 0.8 * len(" ".join(page.text_content().split())):  # a text file in a page
        return [document_from(blocks_of(listings))]
    found = trafilatura.bare_extraction(page, include_tables=False, include_comments=False)
    blocks = _blocks(found.body) if found is not None else []
    if not any(block.level for block in blocks) and any(block.level for block in own):
        blocks = own  # on a short page the extractor gives up the structure
    if not (blocks := blocks or own):
        raise InputError("the page holds no text; save it from a browser once it has loaded")
    return [document_from([block for block in blocks if block.text != title], title)]


def _simplify(page: Element) -> None:
    for element in list(page.iterfind("body//*")):
        layout = element.tag == "table" and element.xpath(".//h1 | .//h2 | .//h3")
        if layout:
            for part in element.xpath(". | ./tbody | ./tr | ./tr/td | ./tbody/tr | ./tbody/tr/td"):
                part.tag = "div"
        elif element.tag in _DROPPED or _FLOAT.search(element.get("class", "")):
            element.drop_tree()
    for formula in page.xpath("//math"):
        text = " " if formula.get("display") == "block" else math_text(formula)
        formula.clear(keep_tail=True)
        formula.tag, formula.text = "span", text
    for line_break in page.iter("br"):
        line_break.tail = f" {line_break.tail or ''}"
    _mark_headings(page)
    for raised in reversed(list(page.iter("sup"))):  # inner ones first
        if text := _PROSE.line(raised):
            linked = raised.find("a") is not None or raised.getparent().tag == "a"
            previous = raised.getprevious()
            before = raised.getparent().text if previous is None else previous.tail
            raised.clear(keep_tail=True)
            # With no text right before it, it follows an element, such as a name in italics.
            raised.text = superscript(text.lstrip("^"), (before or "x")[-1], cites=linked)
    for code in page.xpath("//code[not(ancestor::pre)]"):
        code.tag = "span"
    lxml.etree.strip_tags(page, "sup", "sub")


def _mark_headings(page: Element) -> None:
    """Word and many converters write a heading as a paragraph in another type."""
    marked = {_PROSE.line(heading).lower() for heading in page.iter(*_HEADINGS)}
    for element in page.xpath("//*[self::p or self::div][not(.//*[@href] or .//p or .//div)]"):
        text = _PROSE.line(element)
        if 0 < len(text) < 60 and text.lower() not in marked and (level := standard_level(text)):
            element.tag = f"h{level + 1}"


def _blocks(root: Element) -> list[Block]:
    blocks: list[Block] = []
    for element in root.iter("p", "item", "li", "quote", "head", *_HEADINGS):
        if next(element.iterancestors("p", "item", "li", "quote"), None) is not None:
            continue
        rank = element.get("rend", "") if element.tag == "head" else element.tag
        if not re.fullmatch(r"h\d", rank):
            blocks += map(Block, _PROSE.paragraphs(element) if element.tag != "head" else ())
        elif text := _PROSE.line(element):
            blocks.append(Block(text, int(rank[1])))
    return blocks
