"""A saved web page. trafilatura finds the article; figures and exponents are seen to first."""

import re

import lxml.etree
import lxml.html

from fastsumm.document import Document
from fastsumm.errors import InputError
from fastsumm.extras import require
from fastsumm.readers.markup import Element, Prose
from fastsumm.readers.outline import Block, document_from

_PROSE = Prose(skipped=("table", "graphic", "code", "lb"), blocks=("p", "item"))
_FLOAT = re.compile(
    r"(^|\s)(fig|figure|figcaption|caption|tw|table-wrap|ltx_(figure|table)|disp-formula)(\s|$)",
    re.I,
)
_DROPPED = ("figure", "figcaption", "script", "style", "nav", "aside", "footer", "annotation")


def read_html(data: bytes) -> Document:
    """``data`` is UTF-8, whatever the page says of itself."""
    trafilatura = require("trafilatura", "html", "reading HTML")
    try:
        parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
        page = lxml.html.document_fromstring(data, parser)
    except lxml.etree.LxmlError as error:
        raise InputError(f"the page is empty or damaged ({error})") from error
    if any(error.level_name == "FATAL" and "depth" in error.message for error in parser.error_log):
        raise InputError("the page's elements are nested more than 256 deep")
    titles = page.xpath("//meta[@name='citation_title']/@content") or map(
        _PROSE.line, page.iter("h1")
    )
    title = " ".join(next(iter(titles), "").split())
    try:
        _simplify(page)
    except ValueError as error:  # lxml reads control characters but will not write them
        raise InputError("the page holds binary data") from error
    own = _blocks(page)
    found = trafilatura.bare_extraction(page, include_tables=False, include_comments=False)
    blocks = _blocks(found.body) if found is not None else []
    if not any(block.level for block in blocks) and any(block.level for block in own):
        blocks = own  # on a short page the extractor gives up the structure
    return document_from([block for block in blocks or own if block.text != title], title)


def _simplify(page: Element) -> None:
    for element in list(page.iterfind("body//*")):
        data_table = element.tag == "table" and element.find(".//h2") is None  # or it is layout
        if element.tag in _DROPPED or data_table or _FLOAT.search(element.get("class", "")):
            element.drop_tree()
    for raised in reversed(list(page.iter("sup"))):  # inner ones first
        if text := _PROSE.line(raised):
            linked = raised.find("a") is not None or raised.getparent().tag == "a"
            cited = text if text[0] in "[(" else f"[{text}]"
            raised.clear(keep_tail=True)
            raised.text = (
                f" {cited}" if linked else f"^{text.lstrip('^')}" if text[-1].isdigit() else text
            )
    lxml.etree.strip_tags(page, "sup", "sub")


def _blocks(root: Element) -> list[Block]:
    blocks: list[Block] = []
    for element in root.iter("p", "item", "li", "quote", "head", *(f"h{n}" for n in range(1, 7))):
        if next(element.iterancestors("p", "item", "li", "quote"), None) is not None:
            continue
        rank = element.get("rend", "") if element.tag == "head" else element.tag
        if not re.fullmatch(r"h\d", rank):
            blocks += map(Block, _PROSE.paragraphs(element) if element.tag != "head" else ())
        elif text := _PROSE.line(element):
            blocks.append(Block(text, int(rank[1])))
    return blocks
