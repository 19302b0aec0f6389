"""Markdown: its prose, without code, tables, pictures or formulas."""

import dataclasses
import html
import itertools
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt

from fastsumm.document import Document
from fastsumm.metadata import KEYS, stated
from fastsumm.readers.converted import without_furniture, without_page_marks
from fastsumm.readers.mending import lost_letters, rejoined, unhyphenated, with_ligatures
from fastsumm.readers.plain import read_plain
from fastsumm.readers.pmc_text import is_pmc_text
from fastsumm.readers.source import Source
from fastsumm.text.blocks import Block
from fastsumm.text.outline import body_from, document_from
from fastsumm.text.pages import paged
from fastsumm.text.structure import blocks_of

_FRONT_MATTER = re.compile(r"\A---\n([\w-]+:.*?)\n(?:---|\.\.\.)\n", re.S)
_FIELD = re.compile(r"^([\w-]+): *(?:[|>][+-]?)?(.*(?:\n(?: .*|$))*+)", re.M)
_SYNONYMS = {"date": "year", "lang": "language"}
_HEADING = re.compile(r"^#{1,6} +\S", re.M)
_UNDERLINE = re.compile(r"\S *+\n(?:={3,}+|-{3,}+) *+$", re.M)
# These go before the text is cut into chunks, since they may be of any length.
_FENCED = re.compile(
    r"^ {0,3}(`{3,}+(?![^\n`]*+`)|~{3,}+).*?(?:^ {0,3}\1[`~]*+ *+$|\Z)", re.M | re.S
)
_COMMENT = re.compile(r"^<!--.*?(?:-->|\Z)", re.M | re.S)
_ROW = r"(?=[^\n|]*+\|).*+\n?"
_TABLE = re.compile(
    rf"^{_ROW}(?=[ :-]*+\|)[ |:]*+-[-|: ]*+$\n?(?:{_ROW})*+|^(?:\|.*\|$\n?)++", re.M
)
_LINK_TARGET = re.compile(r"^\[[^\[\]\n]{1,200}\]: +\S+.*", re.M)
# The parser needs hundreds of bytes for each mark, so it gets a chunk at a time.
_CHUNK, _LONG = 30_000, 200_000
_MARKS = "[]*_`<>&\\"
# What CommonMark does not know, or would misread.
_REWRITES = (
    (re.compile("\xa0"), " "),
    (re.compile(r"^\$\$[^$]*\$\$ *(?:\{#[^}\n]*\}|\(\d{1,3}\))?$", re.M), ""),  # a display formula
    (re.compile(r"^\[\^[^\]\s]+\]:.*(?:\n.+)*+|\[\^[^\]\s\[]+\]", re.M), ""),  # a footnote
    (re.compile(r"^:::.*", re.M), ""),  # pandoc's divisions,
    (re.compile(r"\{[#.][A-Za-z][^{}\n]*\}|\{-\}"), ""),  # attributes,
    (re.compile(r"(\^[^\s^$]{1,20})\^(?![\w{(−-])"), r"\1"),  # exponents
    (re.compile(r"(?<=\w)~([\w+-]{1,20})~"), r"\1"),  # and subscripts
    (re.compile(r"(?<=[A-Z0-9])\*(?=\d)"), r"\\*"),  # HLA-B*57 and 2*3 open no emphasis
)
_TAG = re.compile(
    r"<(/?)(sup|sub|[ibuap]|em|strong|span|br|img|div)(\s+\w+=[^>]*)?\s*/?>|<!--.*-->", re.S
)
_HTML_FLOAT = re.compile(r"<(/?)(?:table|figure)\b", re.I)
_HTML_PARAGRAPH = re.compile(r"<p\b[^<>]*>((?:[^<]+|<(?!/?p\b))*)", re.I)
_ANY_TAG = re.compile(r"<[^<>]*>")


def read_markdown(source: Source) -> list[Document]:
    text = source.plain
    if is_pmc_text(text) or _is_paged(text):
        return read_plain(source)
    text = with_ligatures(text)
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        for name, value in _FIELD.findall(front[1][:_LONG]):
            fields[name.lower()] = textwrap.dedent(value).strip().strip("\"'")
    title, abstract = (
        [" ".join(b.text.split()) for b in _blocks(fields.get(name, "")) if not b.level]
        for name in ("title", "abstract")
    )
    text, missing = without_page_marks(text)
    blocks = unhyphenated(rejoined(without_furniture(_blocks(text)), guessed=_below(text) + 3))
    name = " ".join(title)
    document = body_from(blocks, name, abstract) if abstract else document_from(blocks, name)
    fields = {key: fields.get(other, "") for other, key in _SYNONYMS.items()} | fields
    metadata = stated(**{key: fields.get(key) for key in KEYS})
    warnings = (*missing, *lost_letters(document))
    return [dataclasses.replace(document, metadata=metadata, _warnings=warnings)]


def _is_paged(text: str) -> bool:
    """A PDF's bare text may have tables, or marks by chance, as in "**p < 0.01"."""
    headings = len(_HEADING.findall(text))
    if headings and "\f" not in text:
        return False
    return 2 * headings < paged(text).count("\f") and not _FRONT_MATTER.match(text)


def _chunks(text: str) -> Iterator[str]:
    """Cut between paragraphs, or failing that between lines or words."""
    start = 0
    while start < len(text):
        end = start + _CHUNK
        if end < len(text):
            cuts = (text.rfind(gap, start + _CHUNK // 2, end) for gap in ("\n\n", "\n", " "))
            end = next((cut + 1 for cut in cuts if cut > 0), end)
        yield text[start:end]
        start = end


def _tokens(text: str) -> Iterator[Any]:
    """The parser's tokens; or a str for a stretch of a long file that is too dense for a paper."""
    # In a paper an indented paragraph is prose more often than code.
    parser = MarkdownIt("commonmark").enable("table").disable("code")
    links: dict[str, Any] = {}
    parser.parse("\n\n".join(_LINK_TARGET.findall(text))[:_LONG], links)
    for chunk in _chunks(text):
        crowded = 20 * chunk.count("\n") > len(chunk) or 6 * sum(map(chunk.count, _MARKS)) > len(
            chunk
        )
        if crowded and len(text) > _LONG:
            yield chunk.translate(dict.fromkeys(map(ord, "#*_`"))).strip()
        else:
            yield from parser.parse(chunk, links)


def _below(text: str) -> int:
    """The levels that Markdown's own headings take up, above any that are guessed."""
    return 6 if _HEADING.search(text) or _UNDERLINE.search(text) else 0


def _blocks(text: str) -> list[Block]:
    if not text:
        return []
    for pattern in (_FENCED, _COMMENT, _TABLE):
        text = pattern.sub("\n", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    blocks: list[Block] = []
    paragraphs: list[str] = []
    below = _below(text)
    floats = bullets = 0  # how many are open
    opening: Any

    def settle() -> None:  # lines that Markdown does not mark may still be headings
        found = blocks_of("\n\n".join(paragraphs))
        blocks.extend(b._replace(level=b.level and below + b.level) for b in found)
        paragraphs.clear()

    for opening, token in itertools.pairwise(itertools.chain([""], _tokens(text))):
        if isinstance(token, str):
            settle()
            blocks += [Block(token)] if token else []
            continue
        bullets += token.nesting if token.tag == "ul" else 0
        if token.type == "html_block" and not token.content.startswith("<!--"):
            marks = _HTML_FLOAT.findall(token.content)
            floats = max(0, floats + marks.count("") - marks.count("/"))
            for inside in () if floats or marks else _HTML_PARAGRAPH.findall(token.content):
                paragraphs.append(html.unescape(_ANY_TAG.sub("", inside.replace("<sup>", "^"))))
        elif token.type == "inline" and (content := _inline(token).strip()):
            if opening.type == "heading_open":
                settle()
                blocks.append(Block(content, int(opening.tag[1])))
                floats = 0
            elif opening.type == "paragraph_open" and not floats:
                if bullets:
                    settle()
                    blocks.append(Block(content))
                else:
                    paragraphs.append(content)
    settle()
    return blocks


def _inline(token: Any) -> str:
    pieces = []
    for child in token.children:
        if child.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
        elif child.type == "html_inline" and (tag := _TAG.fullmatch(child.content)):
            pieces.append({("", "sup"): "^", ("", "br"): " "}.get((tag[1], tag[2]), ""))
        elif child.type != "image":
            pieces.append(child.content)
    return "".join(pieces)
