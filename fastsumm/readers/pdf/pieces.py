"""Cut a box of lines into headings and paragraphs, and tell what each looks like."""

import re
from typing import NamedTuple

from fastsumm.headings import numbered_level, standard_level
from fastsumm.languages import in_any_language
from fastsumm.readers.pdf.layout import (
    Body,
    Box,
    is_wordy,
    same_size,
)
from fastsumm.readers.pdf.lines import Line, is_bold
from fastsumm.text.outline import CAPTION, FLOAT_LABEL, KEYWORDS, ends_sentence

_ABSTRACT = re.compile(in_any_language("layout.typeset_abstract_label") + r"\b\s*[:.—–]?\s*")
_LABEL = re.compile(rf"{FLOAT_LABEL} ?S?[\dIVX]{{1,3}}\b")
_IMPRINT = re.compile(r"\w@\w|©|" + in_any_language("layout.imprint"))
_CODE = re.compile(r"^\W|[{}=#$_;]|<-|::|\w\(|^\w>")
# A thesis numbers its figures by chapter.
_CHAPTER_CAPTION = re.compile(
    rf"{FLOAT_LABEL} [A-Z\d]{{1,2}}[.-]\d{{1,3}}(?:[.:]|\s[|—–-])?\s[A-Z]"
)
CHAPTER = re.compile(in_any_language("boilerplate.chapter_label"))
LETTERS = re.compile(r"[^\W\d_]{3}")


class Piece(NamedTuple):
    """A heading, or as much of a paragraph as lies in one box."""

    lines: list[Line]
    box: Box
    heading: bool = False

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def size(self) -> float:
        return self.lines[0].size


def is_caption(lines: list[Line], body: Body) -> bool:
    """A sentence may begin with "Table 2" too, but not with the label in another type."""
    first = lines[0]
    if (
        CAPTION.match(first.text)
        or _CHAPTER_CAPTION.match(first.text)
        or _LABEL.fullmatch(first.text)
    ):
        return True
    other_type = is_bold(first.words[0].font) or not same_size(first.size, body.size)
    return other_type and bool(_LABEL.match(first.text))


def _stands_out(line: Line, body: Body) -> bool:
    """Set wholly in a type that running text does not have."""
    if line.size < 0.78 * body.size or not LETTERS.search(line.text):
        return False
    if line.size > 1.08 * body.size:
        return True
    if line.text.isupper() and numbered_level(line.text):
        return True
    fonts = {word.font for word in line.words if LETTERS.search(word.text)}
    if body.font in fonts or not fonts:
        return False
    return all(map(is_bold, fonts)) or line.size > 0.9 * body.size


def _opens_section(line: Line, body: Body) -> bool:
    named = _ABSTRACT.fullmatch(line.text) or standard_level(line.text)
    return bool(named) and same_size(line.size, body.size) and _stands_out(line, body)


def _heading_lines(lines: list[Line], at: int, fresh: bool, body: Body) -> int:
    """How many lines from ``at`` on make a heading. ``fresh``: no paragraph is open."""
    line = lines[at]
    after = lines[at + 1].text if at + 1 < len(lines) else ""
    if line.text[0].islower() or len(line.text) > 130 or _CODE.search(line.text):
        return 0
    opens = fresh or ends_sentence(lines[at - 1].text)
    marked = _stands_out(line, body)
    if standard_level(line.text) and (marked or (opens and not after[:1].islower())):
        wraps = marked and after[:1].islower() and lines[at + 1].font == line.font
        if not wraps and (at == 0 or marked or line.text[-1] != "."):
            return 1
    if not opens:
        return 0
    if CHAPTER.fullmatch(line.text) and (marked or len(lines) == 1 or line.text.isupper()):
        return 1
    if not marked:
        alone = len(lines) == 1 and len(line.text) < 70 and line.text[-1].isalpha()
        return int(alone and same_size(line.size, body.size) and bool(numbered_level(line.text)))
    if not fresh and lines[at - 1].font == line.font:
        return 0
    end = at + 1
    while end < len(lines) and lines[end].font == line.font and _stands_out(lines[end], body):
        if numbered_level(lines[end].text) or end - at > 3:
            break
        end += 1
    last = lines[end - 1].text
    runs_on = end < len(lines) and lines[end].text.split()[0].islower()
    strong = end - at == 1 and (is_bold(line.font) or numbered_level(line.text))
    if end - at > 3 or runs_on or last[-1] in ",;" or (last[-1] == "." and not strong):
        return 0
    return end - at


def pieces_of(box: Box, body: Body) -> list[Piece]:
    lines = box.lines
    pieces: list[Piece] = []
    at = 0
    if is_caption(lines, body):
        if not same_size(box.size, body.size) or lines[0].words[0].font != body.font:
            # In double spacing, the next section follows in the same box.
            at = next(
                (n for n in range(1, len(lines)) if _opens_section(lines[n], body)), len(lines)
            )
        else:
            # In the body's own type, it may be a sentence's end, or have prose right below it.
            ends = (n for n in range(1, len(lines)) if _breaks(lines[n - 1], lines[n], box))
            at = next(ends, len(lines))
            pieces.append(Piece(lines[:at], box))
    while at < len(lines):
        line = lines[at]
        fresh = not pieces or pieces[-1].heading
        label = _ABSTRACT.match(line.text)
        if label and not line.text[label.end() :][:1].islower():
            pieces.append(Piece([line._replace(text="Abstract")], box, True))
            if rest := line.text[label.end() :]:
                pieces.append(Piece([line._replace(text=rest)], box))
            at += 1
        elif count := _heading_lines(lines, at, fresh, body):
            pieces.append(Piece(lines[at : at + count], box, True))
            at += count
        else:
            if fresh or _breaks(lines[at - 1], line, box):
                pieces.append(Piece([], box))
            pieces[-1].lines.append(line)
            at += 1
    return pieces


def _breaks(last: Line, line: Line, box: Box) -> bool:
    """Whether ``line`` starts a paragraph: it is indented, or its first word had room above."""
    if is_keywords(line.text) or (CAPTION.match(line.text) and is_bold(line.words[0].font)):
        return True
    if line.text.startswith(("©", "Copyright ©")):
        return True
    if line.font != last.font and numbered_level(line.text) > 1:
        return True
    if not ends_sentence(last.text) or line.text[0].islower():
        return False
    needed = line.words[0].right - line.left + 2 * line.size
    return line.left - last.left > 0.6 * line.size or box.right - last.right > needed


def is_text(piece: Piece, body: Body) -> bool:
    """Running text in the body's size, unlike a formula, a table's row or a figure's label."""
    if not same_size(piece.size, body.size):
        return False
    text = piece.text
    if body.plain:
        return True
    if not LETTERS.search(text):
        return False
    wide = piece.box.right - piece.box.left > 0.7 * body.width
    usual = any(line.font == body.font for line in piece.lines)
    if usual and (ends_sentence(text) or text[-1] == ":" or (wide and len(piece.lines) > 1)):
        return True
    return is_wordy(text) and (wide or (usual and text[0].islower()))


def is_imprint(piece: Piece) -> bool:
    """Only its start counts, as an abstract may end with a copyright notice."""
    return bool(_IMPRINT.search(piece.text[:300]))


def is_keywords(text: str) -> bool:
    return bool(KEYWORDS.match(text))


def is_column(piece: Piece, body: Body) -> bool:
    width = piece.box.right - piece.box.left
    usual = piece.lines[-1].font == body.font and abs(width - body.width) < 0.08 * body.width
    return usual and len(piece.lines) > 1 and is_text(piece, body) and piece.box.is_prose


def is_small(piece: Piece, body: Body) -> bool:
    wide = piece.box.right - piece.box.left > 0.7 * body.width
    return wide and piece.size > 0.75 * body.size and piece.box.is_prose
