"""Markdown: its prose, without code, tables, pictures or formulas."""

import itertools
import re
from typing import Any

from markdown_it import MarkdownIt

from fastsumm.document import Document
from fastsumm.readers.outline import Block, document_from
from fastsumm.readers.plain import blocks_of

_FRONT_MATTER = re.compile(r"\A---\n(\w+:.*?)\n(?:---|\.\.\.)\n", re.S)
_TITLE = re.compile(r"""^title: *["']?(.*?)["']? *$""", re.M)
_FORMULA = re.compile(r"^\$\$[^$]*\$\$ *$", re.M)
_TAG = re.compile(
    r"<(/?)(sup|sub|[ibua]|em|strong|span|br|img)(\s+\w+=[^>]*)?\s*/?>|<!--.*-->", re.S
)


def read_markdown(text: str) -> Document:
    title = ""
    if front := _FRONT_MATTER.match(text):
        stated = _TITLE.search(front[1])
        title, text = stated[1] if stated else "", text[front.end() :]
    # In a paper an indented paragraph is prose more often than code.
    tokens = MarkdownIt("commonmark").enable("table").disable("code").parse(_FORMULA.sub("", text))
    blocks: list[Block] = []
    paragraphs: list[str] = []
    marked = any(token.type == "heading_open" for token in tokens)

    def settle() -> None:  # lines that Markdown does not mark may still be headings
        found = blocks_of("\n\n".join(paragraphs))
        blocks.extend(b._replace(level=b.level and (7 if marked else b.level)) for b in found)
        paragraphs.clear()

    for opening, token in itertools.pairwise(tokens):
        if token.type == "inline" and (content := _inline(token).strip()):
            if opening.type == "heading_open":
                settle()
                blocks.append(Block(content, int(opening.tag[1])))
            elif opening.type == "paragraph_open":
                paragraphs.append(content)
    settle()
    return document_from(blocks, title)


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
