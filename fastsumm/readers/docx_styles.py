"""How a run of a Word document looks, once its styles and their ancestors are applied."""

import re
from typing import NamedTuple

from fastsumm.readers.source import Element

_OFF = ("0", "false", "off")
_DISTANCE = re.compile(r"(-?\d{1,4}(?:\.\d{1,4})?)(pt)?")
_LEAST_SHIFT = 3  # half-points; converters from PDF move ordinary text by one or two
_LONGEST_CHAIN = 30  # of styles based on one another, which may go round in a circle


class Look(NamedTuple):
    bold: bool = False
    hidden: bool = False
    font: str = ""  # of ASCII characters
    other_font: str = ""
    aligned: int = 0  # 1 for a superscript, -1 for a subscript
    moved: int = 0  # the same, by a distance from the baseline


def attribute(element: Element, name: str = "val") -> str:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), "")


def child(element: Element, tag: str) -> Element:
    """Like ``find``, at a fraction of its cost."""
    return None if element is None else next(element.iterchildren(tag), None)


class Styles:
    def __init__(self, root: Element) -> None:
        styles = [] if root is None else root.findall("style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        defaults = (s for s in styles if attribute(s, "default") not in ("", *_OFF))
        self._default = next(
            (attribute(s, "styleId") for s in defaults if attribute(s, "type") == "paragraph"), ""
        )
        base = None if root is None else root.find("docDefaults/rPrDefault/rPr")
        self._base = _changed(Look(), base)
        self._looks: dict[tuple[str, str], Look] = {}

    def of(self, paragraph: Element) -> str:
        """The id of its style."""
        return attribute(child(child(paragraph, "pPr"), "pStyle")) or self._default

    def name(self, style: str) -> str:
        """Ids are translated, names are not."""
        return (attribute(child(self._styles.get(style), "name")) or style).lower()

    def outline_level(self, paragraph: Element) -> int:
        """1 for a top heading, 0 for body text."""
        for owner in (paragraph, *self._chain(self.of(paragraph))):
            if level := attribute(child(child(owner, "pPr"), "outlineLvl")):
                return int(level) + 1 if re.fullmatch("[0-8]", level) else 0
        return 0

    def look(self, run: Element, paragraph_style: str) -> Look:
        own = next(reversed(list(run.iterchildren("rPr"))), None)  # a formula's run has two
        key = paragraph_style, attribute(child(own, "rStyle"))
        if key not in self._looks:
            look = self._base
            for style in reversed(self._chain(key[1]) + self._chain(key[0])):
                look = _changed(look, child(style, "rPr"))
            self._looks[key] = look
        return _changed(self._looks[key], own)

    def _chain(self, style: str) -> list[Element]:
        """A style, then those that it is based on."""
        chain: list[Element] = []
        while style in self._styles and len(chain) < _LONGEST_CHAIN:
            chain.append(self._styles[style])
            style = attribute(child(chain[-1], "basedOn"))
        return chain


def _changed(look: Look, properties: Element) -> Look:
    for each in () if properties is None else properties:
        if (tag := each.tag) == "b":
            look = look._replace(bold=attribute(each) not in _OFF)
        elif tag == "vanish":
            look = look._replace(hidden=attribute(each) not in _OFF)
        elif tag == "vertAlign":
            look = look._replace(
                aligned={"superscript": 1, "subscript": -1}.get(attribute(each), 0)
            )
        elif tag == "position" and (found := _DISTANCE.fullmatch(attribute(each))):
            shift = float(found[1]) * (2 if found[2] else 1)
            look = look._replace(moved=(shift >= _LEAST_SHIFT) - (shift <= -_LEAST_SHIFT))
        elif tag == "rFonts":
            fonts = {key.rpartition("}")[2]: value for key, value in each.items()}
            look = look._replace(
                font=fonts.get("asciiTheme") or fonts.get("ascii") or look.font,
                other_font=fonts.get("hAnsiTheme") or fonts.get("hAnsi") or look.other_font,
            )
    return look
