"""PDF: tell headings and prose from everything else on the page, by type and place."""

import dataclasses
import re
from collections import Counter
from typing import NamedTuple

from fastsumm.document import NUMBERING, Document, kind_of
from fastsumm.errors import InputError
from fastsumm.readers.outline import CAPTION, Block, document_from, ends_sentence, is_back_matter
from fastsumm.readers.pdf_layout import (
    Body,
    Box,
    body_of,
    boxes_of,
    in_order,
    is_references,
    same_size,
)
from fastsumm.readers.pdf_lines import Line, is_bold, is_italic, pages_of
from fastsumm.readers.plain import numbered_level, standard_level
from fastsumm.text.alphabet import readable
from fastsumm.text.hyphens import wrapped_hyphens

_ABSTRACT = re.compile(r"(?:A(?i: ?b ?s ?t ?r ?a ?c ?t)|a b s t r a c t|abstract\Z)\b\s*[:.—–]?\s*")
_LABEL = re.compile(r"(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE|Algorithm) ?S?[\dIVX]{1,3}\b")
_IMPRINT = re.compile(
    r"\w@\w|©|Creative Commons|(?i:all rights reserved|open.access article|corresponding author)"
    r"|^\W*(?:Copyright|Citation|Received|Correspondence|Funding|Competing [Ii]nterests|Editor)\b"
)
_CODE = re.compile(r"^\W|[{}=#$_;]|<-|::|\w\(|^\w>")
_UNSPACED_BREAK = re.compile(r"([/–—])(?<=\w.)\n")
_LOWER_WORD = re.compile(r"\b[a-z]{2,}\b")
_LETTERS = re.compile(r"[^\W\d_]{3}")
_ENTRY = re.compile(r"(?:\[\d{1,3}\]|\d{1,3}\.) [A-Z][^\n]{0,30}[A-Z][.,]")
_RUN_IN = re.compile(r"(\d{1,2}(?:\.\d{1,2})+\.? [A-Z][^.]{2,120})\.\s(?=[A-Z\d])")
_POINTS_ON = re.compile(r"\b(?:in|see|and)\Z")  # to a figure or table named on the next line
_LONGEST_ABSTRACT = 4500  # characters
_NO_TEXT = "the PDF has no text, so it is probably a scan; run OCR on it first"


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


def read_pdf(data: bytes) -> Document:
    """A Document of the prose alone. Raises InputError for a scan, a locked or a damaged file."""
    pages = pages_of(data)
    if not any(page.lines for page in pages):
        raise InputError(_NO_TEXT)
    body = body_of(pages)
    boxed = boxes_of(pages, body)
    title = _title(next((boxes for boxes in boxed if boxes), []), body)
    pieces = []
    for boxes in boxed:
        cells = _cells(boxes, body)
        for box in in_order([box for box in boxes if box not in cells]):
            if box is not title:
                pieces += _pieces(box, body)
    blocks = _mended(_blocks(pieces, body))
    name = _name(title) if title else ""
    if not any(not block.level for block in blocks):  # nothing looks like prose: keep it all
        texts = ("\n".join(line.text for line in page.lines) for page in pages)
        blocks = _mended([Block(text) for text in texts])
    if not blocks:
        raise InputError(_NO_TEXT)
    # Without a title of its own at the front, the outline would take the first heading for one.
    document = document_from([Block(name, 1), *blocks] if name else blocks, name)
    if blank := sum(not page.lines for page in pages):
        warning = f"no text on {blank} of {len(pages)} PDF pages; run OCR if they are scans"
        document = dataclasses.replace(document, _warnings=(warning,))
    return document


def _title(boxes: list[Box], body: Body) -> Box | None:
    """The largest phrase on the first page. A journal's name may be larger, but it is short."""
    large = [
        box
        for box in boxes
        if box.size > 1.1 * body.size
        and len(box.text) < 400
        and _LETTERS.search(box.text)
        and not (standard_level(box.text) or numbered_level(box.text))
    ]
    return max(large, key=lambda b: (len(b.text.split()) > 3, b.size, -b.top), default=None)


def _name(title: Box) -> str:
    lines = title.lines
    if len(lines) > 1 and len(lines[0].words) <= 3 and lines[0].font != lines[1].font:
        lines = lines[1:]  # the kind of article
    return " ".join(b.text for b in _mended([Block("\n".join(line.text for line in lines))]))


def _cells(boxes: list[Box], body: Body) -> set[Box]:
    """Narrow boxes side by side, as in a table or a figure, and bare numbers."""
    narrow = sorted((b for b in boxes if b.right - b.left < 0.6 * body.width), key=lambda b: b.top)
    cells = {box for box in narrow if not any(map(str.isalpha, box.text))}
    narrow = [b for b in narrow if not (standard_level(b.text) or numbered_level(b.text))]
    for at, box in enumerate(narrow):
        beside = [other for other in narrow[at + 1 : at + 12] if other.top < box.bottom]
        if len(beside) > 1 or (beside and min(len(box.lines), len(beside[0].lines)) > 2):
            cells.update([box, *beside])
    return {box for box in cells if len(box.text) < 25 * len(box.lines) or not _prose(box.text)}


def _prose(text: str) -> bool:
    return 2 * len(_LOWER_WORD.findall(text)) > len(text.split()) and "." in text


def _is_caption(lines: list[Line], body: Body) -> bool:
    """A sentence may begin with "Table 2" too, but not with the label in another type."""
    first = lines[0]
    if CAPTION.match(first.text) or _LABEL.fullmatch(first.text):
        return True
    other_type = is_bold(first.words[0].font) or not same_size(first.size, body.size)
    return other_type and bool(_LABEL.match(first.text))


def _stands_out(line: Line, body: Body) -> bool:
    """Set wholly in a type that running text does not have."""
    if line.size < 0.78 * body.size or not _LETTERS.search(line.text):
        return False
    if line.size > 1.08 * body.size:
        return True
    if line.text.isupper() and numbered_level(line.text):
        return True
    fonts = {word.font for word in line.words if _LETTERS.search(word.text)}
    if body.font in fonts or not fonts:
        return False
    return all(map(is_bold, fonts)) or line.size > 0.9 * body.size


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
    if not marked:
        alone = len(lines) == 1 and len(line.text) < 70 and line.text[-1].isalpha()
        return int(alone and same_size(line.size, body.size) and bool(numbered_level(line.text)))
    if not fresh and lines[at - 1].font == line.font:
        return 0
    end = at + 1
    while end < len(lines) and lines[end].font == line.font and _stands_out(lines[end], body):
        if numbered_level(lines[end].text):
            break
        end += 1
    last = lines[end - 1].text
    runs_on = end < len(lines) and lines[end].text.split()[0].islower()
    strong = end - at == 1 and (is_bold(line.font) or numbered_level(line.text))
    if end - at > 3 or runs_on or last[-1] in ",;" or (last[-1] == "." and not strong):
        return 0
    return end - at


def _pieces(box: Box, body: Body) -> list[Piece]:
    lines = box.lines
    pieces: list[Piece] = []
    at = 0
    if _is_caption(lines, body):
        if not same_size(box.size, body.size) or lines[0].words[0].font != body.font:
            return []
        # In the body's own type, it may be a sentence's end, or have prose right below it.
        at = next((n for n in range(1, len(lines)) if _breaks(lines[n - 1], lines[n], box)), 0)
        at = at or len(lines)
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
    if _is_keywords(line.text) or (CAPTION.match(line.text) and is_bold(line.words[0].font)):
        return True
    if line.text.startswith(("©", "Copyright ©")):
        return True
    if line.font != last.font and numbered_level(line.text) > 1:
        return True
    if not ends_sentence(last.text) or line.text[0].islower():
        return False
    needed = line.words[0].right - line.left + 2 * line.size
    return line.left - last.left > 0.6 * line.size or box.right - last.right > needed


def _is_text(piece: Piece, body: Body) -> bool:
    """Running text in the body's size, unlike a formula, a table's row or a figure's label."""
    if not same_size(piece.size, body.size):
        return False
    text = piece.text
    if body.plain:
        return True
    if not _LETTERS.search(text):
        return False
    wide = piece.box.right - piece.box.left > 0.7 * body.width
    usual = any(line.font == body.font for line in piece.lines)
    if usual and (ends_sentence(text) or text[-1] == ":" or (wide and len(piece.lines) > 1)):
        return True
    wordy = 2 * len(_LOWER_WORD.findall(text)) > len(text.split())
    return wordy and (wide or (usual and text[0].islower()))


def _front(pieces: list[Piece], body: Body) -> tuple[list[Piece], int]:
    """The abstract, and where the body starts. Authors and the imprint are in neither."""
    early = [piece for piece in pieces if piece.box.page <= pieces[0].box.page + 2]
    kinds = {at: kind_of(p.text) for at, p in enumerate(early) if p.heading}
    label = next((at for at, kind in kinds.items() if kind == "abstract"), None)
    opening = next(
        (at for at, kind in kinds.items() if kind == "introduction" or _first(early[at].text)), None
    )
    if label is not None and (opening is None or label < opening):
        return _labelled_abstract(early, label, body)
    if body.plain:
        return [], 0
    named = (at for at, k in kinds.items() if k != "other" and standard_level(early[at].text))
    if opening is None or next(named, opening) < opening:
        # With no heading to go by, only a change of type or width shows where an abstract ends.
        opening = next((at for at, p in enumerate(early) if _is_column(p, body)), 0)
    prose = [
        p
        for p in early[:opening]
        if not (p.heading or _is_imprint(p) or CAPTION.match(p.text)) and _prose(p.text)
    ]
    first = max(prose, key=lambda piece: len(piece.text), default=None)
    if first is None or len(first.text) < 200:
        return [], 0
    found = [piece for piece in prose if _alike(piece, first)]
    return (found, opening) if sum(len(p.text) for p in found) < _LONGEST_ABSTRACT else ([], 0)


def _labelled_abstract(early: list[Piece], label: int, body: Body) -> tuple[list[Piece], int]:
    """The paragraphs in one type after the heading "Abstract", and the index after them."""
    page, y = early[label].box.page, early[label].lines[0].y
    below = [
        (at, piece)
        for at, piece in enumerate(early)
        if at > label and (piece.box.page > page or piece.lines[0].y > y - piece.size)
    ]
    found: list[tuple[int, Piece]] = []
    parts: set[str] = set()  # of a structured abstract
    for at, piece in below:
        if piece.heading:
            kind = kind_of(piece.text)
            again = kind == "introduction" and parts - {"introduction", "other"}
            if again or NUMBERING.match(piece.text) or (found and not parts):
                break
            parts.add(kind)
        elif CAPTION.match(piece.text):
            if found and _is_keywords(piece.text):
                break
        elif not found or _alike(piece, found[0][1]):
            # A paragraph in another font or width, after a finished one, starts the body.
            if found and not parts and _differs(piece, found[-1][1]) and _is_column(piece, body):
                break
            found.append((at, piece))
        elif _is_column(piece, body) and not _is_imprint(piece):
            break
    if sum(len(piece.text) for _, piece in found) > _LONGEST_ABSTRACT:  # nothing marked its end
        found = found[:1]
    return [piece for _, piece in found], found[-1][0] + 1 if found else 0


def _differs(piece: Piece, last: Piece) -> bool:
    wider = (piece.box.right - piece.box.left) - (last.box.right - last.box.left)
    other = piece.lines[-1].font != last.lines[-1].font or abs(wider) > 3 * piece.size
    return other and ends_sentence(last.text)


def _is_imprint(piece: Piece) -> bool:
    """Only its start counts, as an abstract may end with a copyright notice."""
    return bool(_IMPRINT.search(piece.text[:300]))


def _is_keywords(text: str) -> bool:
    return text[0] in "KI" and bool(CAPTION.match(text))


def _first(heading: str) -> bool:
    return bool(re.match(r"[1I]\.?\s", heading))


def _alike(piece: Piece, other: Piece) -> bool:
    return same_size(piece.size, other.size) and not _is_imprint(piece)


def _is_column(piece: Piece, body: Body) -> bool:
    width = piece.box.right - piece.box.left
    usual = piece.lines[-1].font == body.font and abs(width - body.width) < 0.08 * body.width
    return usual and len(piece.lines) > 1 and _is_text(piece, body) and _prose(piece.box.text)


def _blocks(pieces: list[Piece], body: Body) -> list[Block]:
    if not pieces:
        return []
    abstract, start = _front(pieces, body)
    blocks = [Block("Abstract", 1)] if abstract else []
    for piece in abstract:
        _extend(blocks, piece)
    kept = _running(pieces[start:], body, pieces[0].box.page)
    tops = [p.lines[0] for p in kept if p.heading and standard_level(p.text) == 1]
    tops = [line for line in tops if not is_back_matter(line.text)]
    styles = Counter((line.size, line.font) for line in tops)
    top = max(tops, key=lambda line: (line.size, styles[line.size, line.font]), default=None)
    if abstract and kept and not kept[0].heading:
        blocks.append(Block("Introduction" if tops else "Main text", 1))
    back = False
    for piece in kept:
        if not piece.heading:
            text = piece.text
            if piece.lines[0].words[0].font != body.font and (run_in := _RUN_IN.match(text)):
                blocks += [Block(run_in[1], numbered_level(text)), Block(text[run_in.end() :])]
            else:
                _extend(blocks, piece)
            continue
        level = _level(piece, top)
        # Author biographies and the like follow the references under headings of their own.
        back = is_references(piece.text) or (back and not standard_level(piece.text))
        blocks.append(Block("References", 1) if back else Block(piece.text, level))
    return blocks


def _running(pieces: list[Piece], body: Body, first_page: int) -> list[Piece]:
    """The headings and the prose under them."""
    kept: list[Piece] = []
    small = 0.0  # the size of a section that is set smaller than the rest, as methods can be
    for at, piece in enumerate(pieces):
        text = piece.text
        if piece.heading:
            if is_back_matter(text):
                # On the first page of a longer paper, it belongs to a side bar.
                if piece.box.page > first_page or pieces[-1].box.page <= first_page + 1:
                    kept.append(piece)
            elif standard_level(text) or _leads(piece, pieces[at + 1 : at + 30], body):
                kept.append(piece)
        elif (
            _is_keywords(text)
            or (
                _is_caption(piece.lines, body)
                and not (kept and _POINTS_ON.search(kept[-1].text[-9:]))
            )
            or (piece.box.page == first_page and not body.plain and _is_imprint(piece))
        ):
            continue
        elif _is_text(piece, body):
            kept.append(piece)
            small = 0.0
        elif _is_small(piece, body) and not _ENTRY.match(text):
            if at and kept and kept[-1] is pieces[at - 1] and kept[-1].heading:
                small = small or (piece.size if standard_level(kept[-1].text) else 0.0)
            if same_size(piece.size, small):
                kept.append(piece)
    return kept


def _leads(heading: Piece, ahead: list[Piece], body: Body) -> bool:
    """A label in a figure can be bold too, but no prose follows right below it."""
    ahead = [piece for piece in ahead if piece.size > 0.75 * body.size][:3]
    if not any(not p.heading and (_is_text(p, body) or _is_small(p, body)) for p in ahead):
        return False
    if numbered_level(heading.text):
        return True
    following = ahead[0]
    aligned = abs(heading.lines[0].left - following.box.left) < 3 * body.size
    near = 0 < following.lines[0].y - heading.lines[-1].y < 3.5 * body.pitch
    opens = not following.text[0].islower()
    return near and opens and (aligned or not is_italic(heading.lines[0].font))


def _is_small(piece: Piece, body: Body) -> bool:
    wide = piece.box.right - piece.box.left > 0.7 * body.width
    return wide and piece.size > 0.75 * body.size and _prose(piece.box.text)


def _level(heading: Piece, top: Line | None) -> int:
    line = heading.lines[0]
    if level := numbered_level(line.text):
        listed = top and not numbered_level(top.text) and line.font != top.font
        return 3 if listed else level
    if top is None or is_back_matter(line.text):
        return 1
    as_top = line.font == top.font and same_size(line.size, top.size)
    if as_top and line.text.isupper() == top.text.isupper():
        return 1
    return 1 if standard_level(line.text) and kind_of(line.text) != "methods" else 3


def _extend(blocks: list[Block], piece: Piece) -> None:
    """Add a paragraph, or the rest of one that a column's end, a page's or a figure cut short."""
    text = piece.text
    if blocks and not blocks[-1].level:
        last = blocks[-1].text
        if not ends_sentence(last) or text[0].islower():
            blocks[-1] = Block(f"{last}\n{text}")
            return
    blocks.append(Block(text))


def _mended(blocks: list[Block]) -> list[Block]:
    """Each block on one line. Hyphens are judged together, as the paper's own spelling decides."""
    whole = "\0".join(block.text for block in blocks).replace("\u2010\n", "-\n")
    whole = _UNSPACED_BREAK.sub(r"\1", whole)
    parts, done = [], 0
    for start, end in wrapped_hyphens(whole):
        parts.append(whole[done:start])
        done = end
    texts = map(readable, ("".join(parts) + whole[done:]).split("\0"))
    return [Block(text, block.level) for text, block in zip(texts, blocks, strict=False) if text]
