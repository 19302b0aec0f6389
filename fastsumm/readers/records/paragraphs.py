"""The flat run of headings and paragraphs that a PDF parser leaves in a record, tidied."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from fastsumm.document import Document
from fastsumm.headings import numbered_level, standard_level
from fastsumm.text.alphabet import readable
from fastsumm.text.outline import KEYWORDS, Block, body_from, ends_sentence

Span = tuple[int, int]
_NUMBERS = re.compile(r"[1-9]\d{0,2}(?: ?[,–−-] ?\d{1,3})*")
_WORD = re.compile(r"[^\W\d_]{3,}")
_SUBHEADING = 3  # the level of a heading that has neither a number nor a common name
_FRAGMENT, _SAME = 200, 60  # characters: of a stray formula; of two copies of a paragraph


def text_of(value: Any) -> str:
    return readable(value) if isinstance(value, str) else ""


def heading(text: str, number: Any = None) -> Block:
    numbered = numbered_level(f"{number} X") if number else numbered_level(text)
    return Block(text, numbered or standard_level(text) or _SUBHEADING)


def with_marks(text: str, citations: Iterable[Span]) -> str:
    """A citation that was raised in print is a bare number here. It reads [12], as in JATS."""
    runs: list[Span] = []
    for start, end in sorted(citations):
        if runs and start - runs[-1][1] < 4 and not text[runs[-1][1] : start].strip(" ,–−-"):
            runs[-1] = (runs[-1][0], max(end, runs[-1][1]))
        elif 0 <= start < end:
            runs.append((start, end))
    pieces, done = [], 0
    for start, end in runs:
        cited, before = text[start:end].rstrip(" ,"), text[max(start - 40, 0) : start]
        inside = any(before.rfind(a) > before.rfind(b) for a, b in ("[]", "()"))
        end = start + len(cited)
        if _NUMBERS.fullmatch(cited) and not inside and not text[end : end + 1].isalnum():
            pieces += [text[done:start], f" [{cited}]"]
            done = end
    return readable("".join([*pieces, text[done:]]))


def document(title: str, abstract: list[str], blocks: Iterable[Block]) -> Document:
    """Parsers run the abstract on into the body, or repeat it there; each is kept once."""
    body = [block for block in blocks if block.level or not _is_fragment(block.text)]
    ends = {end for block in body for end in (block.text[:_SAME], block.text[-_SAME:])}
    abstract = [text for text in abstract if text and not KEYWORDS.match(text)]
    abstract[1:] = [text for text in abstract[1:] if not {text[:_SAME], text[-_SAME:]} & ends]
    repeated = {title, " ".join(abstract), *abstract}
    body = [block for block in body if block.level or block.text not in repeated]
    return body_from(list(_joined(body)), title, abstract)


def _is_fragment(text: str) -> bool:
    """A display formula, or the word that stands for one."""
    if len(text) > _FRAGMENT or (text.endswith((".", ":")) and "=" not in text):
        return False
    return (" " not in text and text.isascii()) or 3 * len("".join(_WORD.findall(text))) < len(text)


def _joined(blocks: list[Block]) -> Iterator[Block]:
    """A page's end, a figure or a formula cuts a paragraph in the middle of a sentence."""
    pieces: list[str] = []
    for block in blocks:
        if pieces and (block.level or ends_sentence(pieces[-1]) or not block.text[0].islower()):
            yield Block(" ".join(pieces))
            pieces = []
        if block.level:
            yield block
        else:
            pieces.append(block.text)
    if pieces:
        yield Block(" ".join(pieces))
