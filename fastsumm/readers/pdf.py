"""PDF: tell headings and prose from everything else on the page, by type and place."""

import dataclasses
import re
from typing import NamedTuple

from fastsumm.document import NUMBERING, Document, bare_heading, kind_of
from fastsumm.errors import InputError
from fastsumm.readers.outline import CAPTION, Block, document_from, ends_sentence, is_back_matter
from fastsumm.readers.pdf_layout import Body, Box, body_of, boxes_of, in_order, same_size
from fastsumm.readers.pdf_lines import Line, is_bold, is_italic, pages_of
from fastsumm.readers.plain import numbered_level, standard_level
from fastsumm.text.alphabet import readable
from fastsumm.text.hyphens import wrapped_hyphens

_ABSTRACT = re.compile(r"(?:A ?b ?s ?t ?r ?a ?c ?t|A ?B ?S ?T ?R ?A ?C ?T)\b\s*[:.—–]?\s*")
_LABEL = re.compile(r"(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE|Algorithm) ?S?[\dIVX]{1,3}\b")
_IMPRINT = re.compile(
    r"\w@\w|©|Creative Commons|(?i:all rights reserved|open.access article|corresponding author)"
    r"|^\W*(?:Copyright|Citation|Received|Correspondence|Funding|Competing [Ii]nterests|Editor)\b"
)
_LOWER_WORD = re.compile(r"\b[a-z]{2,}\b")
_LETTERS = re.compile(r"[^\W\d_]{3}")
_ENTRY = re.compile(r"(?:\[\d{1,3}\]|\d{1,3}\.) [A-Z][^\n]{0,30}[A-Z][.,]")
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
    name = _mended([Block("\n".join(line.text for line in title.lines))])[0].text if title else ""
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
    return 2 * len(_LOWER_WORD.findall(text)) > len(text.split()) and ". " in text + " "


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
    return all(map(is_bold, fonts)) or line.size > 0.94 * body.size


def _heading_lines(lines: list[Line], at: int, box: Box, body: Body) -> int:
    """How many lines from ``at`` on make a heading."""
    line = lines[at]
    after = lines[at + 1].text if at + 1 < len(lines) else ""
    if line.text[0].islower() or len(line.text) > 130:
        return 0
    opens = at == 0 or ends_sentence(lines[at - 1].text) or _stands_out(lines[at - 1], body)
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
    end = at + 1
    while end < len(lines) and lines[end].font == line.font and _stands_out(lines[end], body):
        if numbered_level(lines[end].text):
            break
        end += 1
    last = lines[end - 1].text
    runs_on = end < len(lines) and lines[end].text.split()[0].islower()
    strong = is_bold(line.font) or numbered_level(line.text)
    if end - at > 3 or runs_on or last[-1] in ",;" or (last[-1] == "." and not strong):
        return 0
    return end - at


def _pieces(box: Box, body: Body) -> list[Piece]:
    lines = box.lines
    pieces: list[Piece] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        if at == 0 and _is_caption(lines, body):
            break
        label = _ABSTRACT.match(line.text)
        if label and not line.text[label.end() :][:1].islower():
            pieces.append(Piece([line._replace(text="Abstract")], box, True))
            if rest := line.text[label.end() :]:
                pieces.append(Piece([line._replace(text=rest)], box))
            at += 1
        elif count := _heading_lines(lines, at, box, body):
            pieces.append(Piece(lines[at : at + count], box, True))
            at += count
        else:
            if not pieces or pieces[-1].heading or _breaks(lines[at - 1], line, box):
                pieces.append(Piece([], box))
            pieces[-1].lines.append(line)
            at += 1
    return pieces


def _breaks(last: Line, line: Line, box: Box) -> bool:
    """Whether ``line`` starts a paragraph: it is indented, or its first word had room above."""
    if CAPTION.match(line.text) and (line.text[0] in "KI" or is_bold(line.words[0].font)):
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
    kinds = {at: kind_of(" ".join(p.text.split())) for at, p in enumerate(early) if p.heading}
    label = next((at for at, kind in kinds.items() if kind == "abstract"), None)
    opening = next(
        (at for at, kind in kinds.items() if kind == "introduction" or _first(early[at].text)), None
    )
    if label is not None and (opening is None or label < opening):
        first = next((p for p in early[label:] if not p.heading), None)
        if first is None:
            return [], 0
        end = label + 1
        for at in range(label + 1, len(early)):
            piece = early[at]
            if piece.heading:
                labelled = kinds[at] != "other" and not NUMBERING.match(piece.text)
                if labelled and (at == label + 1 or early[label + 1].heading):
                    if kinds[at] == "introduction" and at > label + 4:
                        break
                    continue
                break
            if _alike(piece, first):
                end = at + 1
            elif _is_text(piece, body) and len(piece.lines) > 3 and not _IMPRINT.search(piece.text):
                break
        else:  # no heading ends it
            end = max(
                at + 1 for at in range(label, end) if at == label or early[at].box is first.box
            )
        found = [p for p in early[label:end] if not p.heading and _alike(p, first)]
        return found, end
    if body.plain or (
        opening is not None and any(k != "other" for a, k in kinds.items() if a < opening)
    ):
        return [], 0
    if opening is None:
        # With no heading to go by, only a change of type or width shows where an abstract ends.
        opening = next((at for at, p in enumerate(early) if _is_column(p, body)), 0)
    prose = [
        p
        for p in early[:opening]
        if not p.heading and _prose(p.text.replace("\n", " ")) and not _IMPRINT.search(p.text)
    ]
    first = max(prose, key=lambda piece: len(piece.text), default=None)
    if first is None or len(first.text) < 200:
        return [], 0
    found = [piece for piece in prose if _alike(piece, first)]
    return (found, opening) if sum(len(p.text) for p in found) < 3500 else ([], 0)


def _first(heading: str) -> bool:
    return bool(re.match(r"[1I]\.?\s", heading))


def _alike(piece: Piece, other: Piece) -> bool:
    return same_size(piece.size, other.size) and not _IMPRINT.search(piece.text)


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
    tops = [p.lines[0] for p in kept if p.heading and standard_level(p.lines[0].text) == 1]
    top = max(tops, key=lambda line: (line.size, is_bold(line.font)), default=None)
    if abstract and kept and not kept[0].heading:
        blocks.append(Block("Introduction", 1))
    back = False
    for piece in kept:
        if not piece.heading:
            _extend(blocks, piece)
            continue
        level = _level(piece, top)
        # Author biographies and the like follow the references under headings of their own.
        back = bare_heading(piece.text) == "references" or (back and kind_of(piece.text) == "other")
        blocks.append(Block("References", 1) if back else Block(piece.text, level))
    return blocks


def _running(pieces: list[Piece], body: Body, first_page: int) -> list[Piece]:
    """The headings and the prose under them."""
    kept: list[Piece] = []
    small = 0.0  # the size of a section that is set smaller than the rest, as methods can be
    for at, piece in enumerate(pieces):
        text = piece.text
        if piece.heading:
            ahead = pieces[at + 1 : at + 4]
            following = next((p for p in ahead if not p.heading), None)
            leads = following is not None and (
                _is_text(following, body) or _is_small(following, body)
            )
            if (
                standard_level(text)
                or is_back_matter(text)
                or (leads and _leads(piece, ahead[0], body))
            ):
                kept.append(piece)
        elif CAPTION.match(text) and (text[0] in "KI" or not kept or ends_sentence(kept[-1].text)):
            continue
        elif piece.box.page == first_page and not body.plain and _IMPRINT.search(text):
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


def _leads(heading: Piece, following: Piece, body: Body) -> bool:
    """A label in a figure can be bold too, but the text after it then starts in mid-sentence."""
    if numbered_level(heading.text):
        return True
    aligned = abs(heading.lines[0].left - following.box.left) < 3 * body.size
    near = 0 < following.lines[0].y - heading.lines[-1].y < 3.5 * body.pitch
    return near and (aligned or not is_italic(heading.lines[0].font))


def _is_small(piece: Piece, body: Body) -> bool:
    wide = piece.box.right - piece.box.left > 0.7 * body.width
    return wide and piece.size > 0.75 * body.size and _prose(piece.box.text)


def _level(heading: Piece, top: Line | None) -> int:
    line = heading.lines[0]
    if level := numbered_level(line.text):
        return level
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
    parts, done = [], 0
    for start, end in wrapped_hyphens(whole):
        parts.append(whole[done:start])
        done = end
    texts = map(readable, ("".join(parts) + whole[done:]).split("\0"))
    return [Block(text, block.level) for text, block in zip(texts, blocks, strict=False) if text]
