"""Put the title, abstract, headings and prose of a PDF together."""

import dataclasses
import re
from collections import Counter

from fastsumm.document import Document
from fastsumm.errors import InputError
from fastsumm.headings import (
    is_appendix,
    is_back_matter,
    is_references,
    kind_of,
    numbered_level,
    standard_level,
)
from fastsumm.languages import in_any_language
from fastsumm.readers.pdf.abstract import abstract_of
from fastsumm.readers.pdf.contents import without_contents
from fastsumm.readers.pdf.covers import cover_count, without_stamps
from fastsumm.readers.pdf.identifiers import metadata_of
from fastsumm.readers.pdf.layout import (
    Body,
    Box,
    body_of,
    boxes_of,
    in_order,
    same_size,
    without_folios,
)
from fastsumm.readers.pdf.lines import Line, is_italic
from fastsumm.readers.pdf.pages import Pdf, opened
from fastsumm.readers.pdf.pieces import (
    CHAPTER,
    Piece,
    is_caption,
    is_imprint,
    is_keywords,
    is_small,
    is_text,
    pieces_of,
)
from fastsumm.readers.pdf.thesis import front_of
from fastsumm.readers.pdf.title import title_of
from fastsumm.readers.source import Source
from fastsumm.text.alphabet import readable
from fastsumm.text.hyphens import wrapped_hyphens
from fastsumm.text.outline import Block, document_from, ends_sentence

_UNSPACED_BREAK = re.compile(r"([/–—])(?<=\w.)\n")
_ENTRY = re.compile(r"(?:\[\d{1,3}\]|\d{1,3}\.) [A-Z][^\n]{0,30}[A-Z][.,]")
_RUN_IN = re.compile(r"(\d{1,2}(?:\.\d{1,2})+\.? [A-Z][^.]{2,120})\.\s(?=[A-Z\d])")
# To a figure or table that is named on the next line.
_POINTS_ON = re.compile(rf"\b{in_any_language('layout.pointing_word')}\Z")
_NO_TEXT = "the PDF has no text, so it is probably a scan; run OCR on it first"
_ALL_HIDDEN = "all of the PDF's text is invisible; if you need it, extract it with pdftotext"


def read_pdf(source: Source) -> list[Document]:
    """A Document of the prose alone. Raises InputError for a scan, a locked or a damaged file."""
    pdf = opened(source.data)
    if not any(page.lines for page in pdf.pages):
        raise InputError(_ALL_HIDDEN if pdf.hidden else _NO_TEXT)
    covers = cover_count(pdf.pages)
    pages = pdf.pages[covers:]
    body = body_of(pages)
    inner, contents = without_contents(without_folios(list(map(without_stamps, pages)), body))
    boxed = boxes_of(inner, body)
    first = next((boxes for boxes in boxed if boxes), [])
    on_covers = [box for page in pdf.pages[:covers] for box in boxes_of([page], body)[0]]
    title = title_of(first, on_covers, body, pdf.information["Title"])
    pieces = []
    for boxes in boxed:
        cells = _cells(boxes, body)
        for box in in_order([box for box in boxes if box not in cells]):
            if title and box.lines[0] is title[0]:
                box.lines = box.lines[len(title) :]
            pieces += pieces_of(box, body) if box.lines else []
    blocks = _mended(_blocks(pieces, body, contents))
    name = _name(title) if title else ""
    if not any(not block.level for block in blocks):  # nothing looks like prose: keep it all
        texts = ("\n".join(line.text for line in page.lines) for page in pages)
        blocks = _mended([Block(text) for text in texts])
    if not blocks:
        raise InputError(_NO_TEXT)
    # Without a title of its own at the front, the outline would take the first heading for one.
    document = document_from([Block(name, 1), *blocks] if name else blocks, name)
    warnings = document._warnings + _warnings(pdf)
    return [dataclasses.replace(document, metadata=metadata_of(pdf, covers), _warnings=warnings)]


def _warnings(pdf: Pdf) -> tuple[str, ...]:
    found = []
    if pdf.scanned:
        count = len(pdf.pages)
        found.append(f"no text on {pdf.scanned} of {count} PDF pages; run OCR if they are scans")
    # A few hidden words are usual. So many may be text that was wrongly taken for hidden.
    if 4 * pdf.hidden > sum(len(line.words) for page in pdf.pages for line in page.lines):
        found.append(f"{pdf.hidden} words of the PDF are invisible and were left out")
    return tuple(found)


def _name(lines: list[Line]) -> str:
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
    return {box for box in cells if len(box.text) < 25 * len(box.lines) or not box.is_prose}


def _blocks(pieces: list[Piece], body: Body, contents: int | None) -> list[Block]:
    if not pieces:
        return []
    abstract, start = front_of(pieces, body, contents) or abstract_of(pieces, body)
    blocks = [Block("Abstract", 1)] if abstract else []
    blocks += [Block(piece.text) for piece in abstract]
    kept = _running(pieces[start:], body, pieces[0].box.page)
    tops = [p.lines[0] for p in kept if p.heading and standard_level(p.text) == 1]
    tops = [line for line in tops if not is_back_matter(line.text)]
    styles = Counter((line.size, line.font) for line in tops)
    top = max(tops, key=lambda line: (line.size, styles[line.size, line.font]), default=None)
    if abstract and kept and not kept[0].heading:
        blocks.append(Block("Introduction" if tops else "Main text", 1))
    return _joined(blocks + _body_blocks(kept, body, top))


def _body_blocks(kept: list[Piece], body: Body, top: Line | None) -> list[Block]:
    """Without appendices after the references. The outline finds where other back matter ends."""
    blocks = []
    after_references = in_appendix = False
    for at, piece in enumerate(kept):
        text = piece.text
        if piece.heading:
            chapter = CHAPTER.match(text)
            if chapter or (standard_level(text) and not is_appendix(text)):
                after_references = is_references(text) or (
                    after_references and is_back_matter(text)
                )
                in_appendix = False
            in_appendix = in_appendix or (after_references and is_appendix(text))
            if in_appendix:
                continue
            if chapter:  # apart, so that the title alone tells the chapter's kind
                blocks += [Block(chapter[0].strip(" \n.:—–-"), 1), Block(text[chapter.end() :], 1)]
            else:
                blocks.append(
                    Block(text, 1 if at and _is_label(kept[at - 1]) else _level(piece, top))
                )
        elif in_appendix:
            continue
        elif piece.lines[0].words[0].font != body.font and (run_in := _RUN_IN.match(text)):
            blocks += [Block(run_in[1], numbered_level(text)), Block(text[run_in.end() :])]
        else:
            blocks.append(Block(text))
    return [block for block in blocks if block.text]


def _is_label(piece: Piece) -> bool:
    """It is "Chapter 2" alone, so the next heading is the chapter's title."""
    return piece.heading and bool(CHAPTER.fullmatch(piece.text))


def _running(pieces: list[Piece], body: Body, first_page: int) -> list[Piece]:
    """The headings and the prose under them."""
    kept: list[Piece] = []
    small = 0.0  # the size of a section that is set smaller than the rest, as methods can be
    for at, piece in enumerate(pieces):
        text = piece.text
        if piece.heading:
            if is_references(text) or CHAPTER.match(text) or (kept and _is_label(kept[-1])):
                kept.append(piece)
            elif is_back_matter(text):
                # On the first page of a longer paper, it belongs to a side bar.
                if piece.box.page > first_page or pieces[-1].box.page <= first_page + 1:
                    kept.append(piece)
            elif (
                standard_level(text)
                or is_appendix(text)
                or _leads(piece, pieces[at + 1 : at + 30], body)
            ):
                kept.append(piece)
        elif (
            is_keywords(text)
            or (
                is_caption(piece.lines, body)
                and not (kept and _POINTS_ON.search(kept[-1].text[-9:]))
            )
            or (piece.box.page == first_page and not body.plain and is_imprint(piece))
        ):
            continue
        elif is_text(piece, body):
            kept.append(piece)
            small = 0.0
        elif is_small(piece, body) and not _ENTRY.match(text):
            if at and kept and kept[-1] is pieces[at - 1] and kept[-1].heading:
                small = small or (piece.size if standard_level(kept[-1].text) else 0.0)
            if same_size(piece.size, small):
                kept.append(piece)
    return kept


def _leads(heading: Piece, ahead: list[Piece], body: Body) -> bool:
    """A label in a figure can be bold too, but no prose follows right below it."""
    ahead = [piece for piece in ahead if piece.size > 0.75 * body.size][:3]
    if not any(not p.heading and (is_text(p, body) or is_small(p, body)) for p in ahead):
        return False
    if numbered_level(heading.text):
        return True
    if heading.size > 1.5 * body.size and ahead[0].box.page == heading.box.page > 1:
        return True  # a chapter's title, far above its text
    following = ahead[0]
    aligned = abs(heading.lines[0].left - following.box.left) < 3 * body.size
    near = 0 < following.lines[0].y - heading.lines[-1].y < 3.5 * body.pitch
    opens = not following.text[0].islower()
    return near and opens and (aligned or not is_italic(heading.lines[0].font))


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


def _joined(blocks: list[Block]) -> list[Block]:
    """With the paragraphs whole that a column's end, a page's or a figure cut short."""
    groups: list[list[Block]] = []
    for block in blocks:
        last = groups[-1][-1] if groups else None
        prose = last and not (last.level or block.level)
        if last and prose and (not ends_sentence(last.text) or block.text[0].islower()):
            groups[-1].append(block)
        else:
            groups.append([block])
    return [Block("\n".join(block.text for block in group), group[0].level) for group in groups]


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
