"""What converters from PDF, such as marker, docling and nougat, leave in their Markdown."""

import re
from collections import Counter

from fastsumm.headings import standard_level
from fastsumm.languages import in_any_language
from fastsumm.text.blocks import CAPTION, Block, ends_sentence, is_entry, is_imprint

_MISSING = re.compile(
    r"\[MISSING_PAGE_[A-Z]{1,12}(?::\d{1,5})?\]|^\+\+\+ ?==(?:WARNING|ERROR).*", re.M
)
_ANCHOR = r'(?:<span id="[^"\n]{0,80}"></span> ?)'
_LINK_TEXT = r"((?:\\.|[^\[\]\\\n]){0,200}+)"
_FLOAT = "table|tabular|figure|algorithm|equation|align"
_REWRITES = tuple(
    (re.compile(pattern, re.M), replacement)
    for pattern, replacement in (
        (r"^\{\d{1,5}\}-{3,}+ *$|^-{2,}+ ?(?i:(?:end of )?page)\b.{0,30}-{2,}$|^\+\+\+$|\f", "\n"),
        (rf"^{_ANCHOR}{{0,9}}<sup>[^<\n]{{1,6}}</sup>.*", ""),  # a footnote
        (rf"^{in_any_language('layout.footnote_label')} [^\s:]{{1,12}}: .*", ""),
        (_ANCHOR, ""),
        # A link inside the paper that follows a sentence's stop is a footnote's mark.
        (r"(?<=[a-z)][.,])(?:\[\d{1,2}\]\(#page-[\d-]{1,12}\)){1,9}", ""),
        (rf"\[{_LINK_TEXT}\]\(#page-[\d-]{{1,12}}\)", r"\1"),
        (rf"^\\begin\{{({_FLOAT})\*?\}}.*(?:\n(?!\\end\{{\1\*?\}}).+)*+(?:\n\\end.*)?", "\n"),
        (
            r"^\\\[(?=[^\n]{0,200}[\\^_=][^\]])[^\n]*\\\] ?(?:\(\d{1,3}\))?$",
            "\n",
        ),  # a display formula
        (r"\\\(((?:(?!\\[()]).){1,300}+)\\\)", r"$\1$"),
    )
)
_PAGE_NUMBER = re.compile(in_any_language("layout.page_number"), re.I)
_DIGITS = re.compile(r"\d+")
_LONGEST_HEAD = 150


def without_page_marks(text: str) -> tuple[str, list[str]]:
    """The text without page marks, anchors, footnotes and LaTeX's floats; and any warning."""
    text, missing = _MISSING.subn("\n", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    warning = f"the converter failed on {missing} page(s), which are missing; read the PDF itself"
    return text, [warning] if missing else []


def without_furniture(blocks: list[Block]) -> list[Block]:
    """Without page numbers, the publisher's notes, and running heads: short lines that recur."""
    short = [
        b.text for b in blocks if 10 < len(b.text) < _LONGEST_HEAD and b.level not in range(1, 7)
    ]
    counts = Counter(_DIGITS.sub("", text) for text in short)

    def is_furniture(text: str, level: int) -> bool:
        if level in range(1, 7) or len(text) > 700:  # Markdown marks it as a heading
            return False
        if _PAGE_NUMBER.fullmatch(text) or (is_imprint(text) and not level):
            return True
        recurs = counts[_DIGITS.sub("", text)] > 2 and text[-1] not in ":,"
        sentence = ends_sentence(text) and not text.endswith("al.")
        return recurs and not (
            sentence or standard_level(text) or CAPTION.match(text) or is_entry(text)
        )

    return [block for block in blocks if not is_furniture(block.text, block.level)] or blocks
