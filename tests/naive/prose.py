"""The running text of marked-up paragraphs, from lxml's tree."""

import re
from collections.abc import Collection

from fastsumm.readers.mathml import math_text
from fastsumm.readers.source import Element
from fastsumm.readers.superscripts import CITATION_NUMBERS, subscript, superscript
from fastsumm.text.alphabet import readable

_TEX = re.compile(r"\$+([^$]{1,200})\$")
_PLAIN = frozenset(("xref", "italic", "bold", "ext-link"))
_FORMULAS = frozenset(("inline-formula", "alternatives", "tex-math"))
_WORD_END = re.compile(r"(?:[^\W\d]\)?[.,;:]?|\d\.?|\)[.,;:]?)\Z")
_BETWEEN_CITATIONS = frozenset((", ", *",-–−"))
_BREAK = "\0"  # between paragraphs; XML cannot hold it


class Prose:
    """Reads running text, given which tags hold no prose and which are paragraphs of their own."""

    def __init__(self, skipped: Collection[str], blocks: Collection[str]) -> None:
        self._skipped, self._blocks = frozenset(skipped), frozenset(blocks)

    def paragraphs(self, element: Element) -> list[str]:
        if element is None or element.tag in self._skipped:
            return []
        pieces: list[str] = []
        self._gather(element, pieces)
        return [text for raw in "".join(pieces).split(_BREAK) if (text := readable(raw))]

    def line(self, element: Element) -> str:
        return readable(self._joined(element))

    def _joined(self, element: Element) -> str:
        pieces: list[str] = []
        if element is not None:
            self._gather(element, pieces)
        return "".join(pieces).replace(_BREAK, " ").strip()

    def _gather(self, element: Element, pieces: list[str]) -> None:
        if text := element.text:
            pieces.append(text)
        marks = "[( \xa0,-–"  # a link after these needs no look, until citations prove to be bare
        for child in element:
            tag = child.tag
            if tag in _PLAIN and not len(child):  # nine children in ten
                if text := child.text:
                    if tag == "xref" and pieces and pieces[-1][-1:] not in marks:
                        marks = "[(" if _cite(child, pieces) else marks
                    else:
                        pieces.append(text)
            elif tag in self._skipped:
                pieces.append(self._joined(child) if tag == "code" and _is_inline(child) else " ")
            elif tag in self._blocks:
                pieces.append(_BREAK)
                self._gather(child, pieces)
                pieces.append(_BREAK)
            elif tag in ("sup", "sub"):
                pieces.append(self._shifted(child, pieces[-1][-1:] if pieces else ""))
            elif tag in _FORMULAS:
                pieces.append(self._formula(child))
            elif tag == "math":
                pieces.append(math_text(child))
            elif tag != "graphic":
                self._gather(child, pieces)
            if tail := child.tail:
                pieces.append(tail)

    def _shifted(self, element: Element, before: str) -> str:
        """10<sup>6</sup> reads 10^6, CO<sub>2</sub> CO2, and a raised citation [3]."""
        if element.tag == "sup" and _continued(element.getprevious()):
            return ""
        pieces: list[str] = []
        self._gather(element, pieces)
        while _continued(element):
            element = element.getnext()
            pieces.append(element.text or "")
        text = "".join(pieces)
        if not text.strip():
            return text
        if element.tag == "sub":
            return subscript(text, before)
        link = element[0] if len(element) else element.getparent()
        return superscript(text, before, link.tag == "xref" and link.get("ref-type") == "bibr")

    def _formula(self, element: Element) -> str:
        """A formula inside a sentence, once: publishers give MathML, TeX and a picture of it."""
        if (math := next(element.iter("{*}math"), None)) is not None:
            return math_text(math)
        if (tex := next(element.iter("tex-math"), None)) is not None:
            source = (tex.text or "").rpartition("\\begin{document}")[2]
            found = _TEX.search(source)
            return found[1] if found else source.partition("\\end{document}")[0]
        return self._joined(element)


def _continued(element: Element) -> bool:
    """Typesetters split an exponent into its sign and its digits."""
    after = None if element is None or element.tail or len(element) else element.getnext()
    return after is not None and element.tag == after.tag == "sup" and not len(after)


def _cite(link: Element, pieces: list[str]) -> bool:
    """Add a link. True if only a style sheet raised it: 1947<xref>1</xref> never reads 19471."""
    text, last, previous = link.text, pieces[-1], link.getprevious()
    adjacent = previous is not None and previous.tag == "xref" and not previous.tail
    if not text[0].isdigit():
        pieces.append(text)
    elif adjacent and last == "]":
        pieces[-1:] = [f",{text}", "]"]
    elif adjacent and last[-1].isdigit():
        pieces.append(f",{text}")
    elif last in _BETWEEN_CITATIONS and pieces[-2:-1] == ["]"]:
        pieces[-2:] = [last + text, "]"]
    elif (
        _WORD_END.search(last[-3:])
        and link.get("ref-type") in ("bibr", "ref", "fn")
        and CITATION_NUMBERS.fullmatch(text)
    ):
        pieces += [f" [{text}", "]"]
    else:
        pieces.append(text)
    return pieces[-1] == "]"


def _is_inline(code: Element) -> bool:
    """A name within a sentence, unlike a listing."""
    previous = code.getprevious()
    before = code.getparent().text if previous is None else previous.tail
    return bool(f"{before or ''}{code.tail or ''}".strip()) and "\n" not in "".join(code.itertext())
