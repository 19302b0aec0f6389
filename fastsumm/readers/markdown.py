"""Markdown: its prose, without code, tables, pictures or formulas."""

import html
import itertools
import re
import textwrap
from typing import Any

from markdown_it import MarkdownIt

from fastsumm.document import Document
from fastsumm.readers.source import Source
from fastsumm.text.outline import Block, body_from, document_from
from fastsumm.text.structure import blocks_of

_FRONT_MATTER = re.compile(r"\A---\n([\w-]+:.*?)\n(?:---|\.\.\.)\n", re.S)
_FIELD = re.compile(r"^(title|abstract): *(?:[|>][+-]?)?(.*(?:\n(?: .*|$))*)", re.M)
# What CommonMark does not know, or would misread.
_REWRITES = (
    (re.compile("\xa0"), " "),
    (re.compile(r"^\$\$[^$]*\$\$ *(?:\{#[^}\n]*\})?$", re.M), ""),  # a display formula
    (re.compile(r"^\[\^[^\]\s]+\]:.*(?:\n.+)*|\[\^[^\]\s\[]+\]", re.M), ""),  # a footnote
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
    stated: dict[str, list[str]] = {}
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        for name, value in _FIELD.findall(front[1]):
            blocks = _blocks(textwrap.dedent(value).strip().strip("\"'"))
            stated[name] = [" ".join(b.text.split()) for b in blocks if not b.level]
    title = " ".join(stated.get("title", ()))
    if abstract := stated.get("abstract"):
        return [body_from(_blocks(text), title, abstract)]
    return [document_from(_blocks(text), title)]


def _blocks(text: str) -> list[Block]:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    # In a paper an indented paragraph is prose more often than code.
    tokens = MarkdownIt("commonmark").enable("table").disable("code").parse(text)
    blocks: list[Block] = []
    paragraphs: list[str] = []
    below = 6 if any(token.type == "heading_open" for token in tokens) else 0
    floats = bullets = 0  # how many are open

    def settle() -> None:  # lines that Markdown does not mark may still be headings
        found = blocks_of("\n\n".join(paragraphs))
        blocks.extend(b._replace(level=b.level and below + b.level) for b in found)
        paragraphs.clear()

    for opening, token in itertools.pairwise([*tokens[:1], *tokens]):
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
