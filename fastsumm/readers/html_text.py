"""The text of a web page as a browser sets it: headings, paragraphs, and the boxes they lie in."""

import re
from collections.abc import Callable
from typing import NamedTuple

from fastsumm.headings import numbered_level, standard_level
from fastsumm.readers.citation_marks import bracketed, marked
from fastsumm.readers.mathml import math_text
from fastsumm.readers.reference_lists import is_entry
from fastsumm.readers.source import Element
from fastsumm.readers.superscripts import subscript, superscript
from fastsumm.readers.symbol_font import as_drawn
from fastsumm.text.alphabet import readable
from fastsumm.text.outline import ends_sentence

_LEVELS = {f"h{n}": n for n in range(1, 7)}
_BLOCKS = frozenset(_LEVELS).union(
    """
    address article aside blockquote body caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form header hgroup hr legend li main menu nav ol p section summary
    table tbody td tfoot th thead tr ul
    """.split()
)
_NO_TEXT = frozenset(
    """
    annotation audio canvas del iframe meta noscript object option pre rp rt script select style
    svg template textarea title video
    """.split()
)
_KERNING = "\u200a\u200b\u2060"  # set between a slanted letter and its exponent
_CONTROLS = dict.fromkeys(range(32), " ")
_RAISED = re.compile(r"vertical-align: *super|(?<![\w-])sup(?:er(?:script)?)?(?![\w-])", re.I)
_SYMBOL = re.compile(r"(?<![\w-])font-family: *['\"]?symbol\b", re.I)
_FLOAT_LINK = re.compile(r"#.{0,60}?(?:fig|tab|eq|sec)|#[FTE]\d", re.I)
_NOT_IN_SENTENCE = ("hidden", "sidenote", "marginnote", "disp-formula", "display-formula")
_LONGEST_HEADING, _WRAPPED = 120, 100  # characters; a line may be wrapped up to the second


class Passage(NamedTuple):
    text: str
    level: int  # of a heading, else 0
    parent: Element
    is_linked: bool  # most of it is the text of links
    is_bold: bool


class Box(NamedTuple):
    """An element that holds ``passages[start:end]``."""

    role: str
    start: int
    end: int


class _Line(NamedTuple):
    text: str
    linked: int  # characters
    is_bold: bool


class PageText:
    """One pass over a page. ``role_of`` names the elements whose extent is of interest."""

    def __init__(self, root: Element, role_of: Callable[[Element], str]) -> None:
        self.passages: list[Passage] = []
        self.boxes: list[Box] = []  # inner ones first
        self._role_of = role_of
        self._lines: list[_Line] = []
        self._pieces: list[str] = []
        self._linked = self._plain = 0  # characters of the open line in links, and not in bold
        self._parent, self._level = root, 0
        self._sign: tuple[Element, int] | None = None  # a raised one, and where its piece ends
        self._gather(root, link=False, bold=False, font="")
        self._end_paragraph()

    def _gather(self, element: Element, link: bool, bold: bool, font: str) -> None:
        self._add(element.text, link, bold, font)
        for child in element:
            tag = child.tag
            if tag == "br":
                self._end_line()
            elif tag in _BLOCKS and not (self._level and tag in ("div", "p")):
                outer = self._open(child)
                self._gather(child, link, bold, font)
                self._close(child, *outer)
            elif tag in _NO_TEXT or not isinstance(tag, str):
                if tag == "pre":
                    self._end_paragraph()
            elif tag.rpartition(":")[2] == "math":
                self._pieces.append(" " if child.get("display") == "block" else math_text(child))
            elif self._is_apart(child):
                # Formulas are drawn for the eye, and hidden as MathML for screen readers.
                if (formula := next(child.iter("math"), None)) is not None:
                    shown = formula.get("display") != "block"
                    self._pieces.append(math_text(formula) if shown else " ")
            else:
                symbol = child.get("face", "").lower() == "symbol"
                symbol = symbol or bool(_SYMBOL.search(child.get("style", "")))
                pieces, start = self._pieces, len(self._pieces)
                self._gather(
                    child,
                    link or (tag == "a" and "href" in child.attrib),
                    bold or tag in ("b", "strong"),
                    "symbol" if symbol else font,
                )
                if pieces is self._pieces:  # no line has ended inside it
                    self._shift(child, start, link)
            self._add(child.tail, link, bold, font)

    def _is_apart(self, inline: Element) -> bool:
        """A pop-up or a button inside a sentence; but a button may hold a heading or citation."""
        if inline.tag == "button":
            return not self._level and not any(c.isdigit() for c in inline.text_content())
        if inline.tag != "span" or not inline.attrib:
            return False
        role = self._role_of(inline)
        if role == "tooltip":  # the same name is given to the word that opens one
            return inline.get("role") == role or "text" in inline.get("class", "")
        return role in _NOT_IN_SENTENCE or inline.get("aria-hidden") == "true"

    def _add(self, text: str | None, link: bool, bold: bool, font: str) -> None:
        if text:
            self._pieces.append(as_drawn(text, font))
            size = len(text.strip())
            self._linked += size * link
            self._plain += size * (not bold)

    def _shift(self, element: Element, start: int, in_link: bool) -> None:
        """Rewrite the pieces from ``start`` on, if they are raised, lowered or a citation."""
        tag = element.tag
        if tag == "span" and _RAISED.search(f"{element.get('class')} {element.get('style')}"):
            tag = "sup"
        if tag not in ("sup", "sub", "a") or len(self._pieces) - start > _WRAPPED:
            return
        text = "".join(self._pieces[start:])
        if (
            tag == "sup"
            and text[:1].isdigit()
            and start
            and self._sign == (element.getprevious(), start)
        ):
            start -= 1  # typesetters split an exponent into its sign and its digits
            text = self._pieces[start] + text
        self._sign = (element, start + 1) if tag == "sup" and text in ("-", "−", "+") else None
        if start and tag != "a":
            self._pieces[start - 1] = self._pieces[start - 1].rstrip(_KERNING)
        before = self._pieces[start - 1][-1:] if start else ""
        if tag == "sub":
            text = subscript(text, before)
        elif tag == "a":  # only a style sheet raises it
            glued = before.isalnum() or before in (".", ",", ")") or not before.isprintable()
            target = element.get("href", "")
            if glued and not before.isspace() and "#" in target and not _FLOAT_LINK.search(target):
                text = marked(text)
        else:
            bare = "".join(c for c in text if c.isprintable()).strip().lstrip("^")
            linked = in_link or next(element.iter("a"), None) is not None
            if (linked or bare in (",", "–")) and marked(bare) != bare:
                text = marked(bare)
            elif bare:
                text = superscript(bare + " " * text[-1].isspace(), before)
        self._pieces[start:] = [text] if text else []

    def _open(self, block: Element) -> tuple[Element, int, int]:
        self._end_paragraph()
        outer = self._parent, self._level, len(self.passages)
        self._parent, self._level = block, _LEVELS.get(block.tag, 0)
        if block.get("role") == "heading":
            self._level = _LEVELS.get(f"h{block.get('aria-level')}", 2)
        return outer

    def _close(self, block: Element, parent: Element, level: int, start: int) -> None:
        self._end_paragraph()
        self._parent, self._level = parent, level
        if len(self.passages) > start and (role := self._role_of(block)):
            self.boxes.append(Box(role, start, len(self.passages)))

    def _end_line(self) -> None:
        """Two breaks end a paragraph. One does if the lines on its sides do not belong together."""
        text = "".join(self._pieces)
        line = _Line(readable(text.translate(_CONTROLS)), self._linked, not self._plain)
        self._pieces, self._linked, self._plain = [], 0, 0
        if self._lines and not self._level and (not line.text or _parted(self._lines, line)):
            self._emit()
        if line.text:
            self._lines.append(line)

    def _end_paragraph(self) -> None:
        if self._pieces:
            self._end_line()
        self._emit()

    def _emit(self) -> None:
        lines, self._lines = self._lines, []
        if lines and (text := bracketed(" ".join(line.text for line in lines))):
            linked = 4 * sum(line.linked for line in lines) > 3 * len(text)
            bold = all(line.is_bold for line in lines)
            self.passages.append(Passage(text, self._level, self._parent, linked, bold))


def _parted(lines: list[_Line], line: _Line) -> bool:
    last = lines[-1]
    if line.text[0].islower():
        return False
    closed = ends_sentence(last.text)
    if (len(lines) == 1 and _may_head(last)) or (closed and _may_head(line)):
        return True
    if closed and len(last.text) > _WRAPPED:
        return True
    return is_entry(line.text) and (closed or is_entry(last.text))


def _may_head(line: _Line) -> bool:
    text = line.text
    if len(text) > _LONGEST_HEADING:
        return False
    return bool(line.is_bold or standard_level(text) or (numbered_level(text) and len(text) < 50))
