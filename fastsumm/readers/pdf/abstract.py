"""Find the abstract on the first pages, and where the body starts."""

import re

from fastsumm.headings import NUMBERING, kind_of, standard_level
from fastsumm.readers.pdf.layout import (
    Body,
    is_prose,
    same_size,
)
from fastsumm.readers.pdf.pieces import (
    Piece,
    is_column,
    is_imprint,
    is_keywords,
)
from fastsumm.text.outline import CAPTION, ends_sentence

_LONGEST_ABSTRACT = 4500  # characters


def abstract_of(pieces: list[Piece], body: Body) -> tuple[list[Piece], int]:
    """The abstract, and where the body starts. Authors and the imprint are in neither."""
    early = [piece for piece in pieces if piece.box.page <= pieces[0].box.page + 2]
    kinds = {at: kind_of(p.text) for at, p in enumerate(early) if p.heading}
    label = next((at for at, kind in kinds.items() if kind == "abstract"), None)
    opening = next(
        (at for at, kind in kinds.items() if kind == "introduction" or is_first(early[at].text)),
        None,
    )
    if label is not None and (opening is None or label < opening):
        return _labelled_abstract(early, label, body)
    if body.plain:
        return [], 0
    named = (at for at, k in kinds.items() if k != "other" and standard_level(early[at].text))
    if opening is None or next(named, opening) < opening:
        # With no heading to go by, only a change of type or width shows where an abstract ends.
        opening = next((at for at, p in enumerate(early) if is_column(p, body)), 0)
    prose = [
        p
        for p in early[:opening]
        if not (p.heading or is_imprint(p) or CAPTION.match(p.text)) and is_prose(p.text)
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
            if found and is_keywords(piece.text):
                break
        elif not found or _alike(piece, found[0][1]):
            # A paragraph in another font or width, after a finished one, starts the body.
            if found and not parts and _differs(piece, found[-1][1]) and is_column(piece, body):
                break
            found.append((at, piece))
        elif is_column(piece, body) and not is_imprint(piece):
            break
    if sum(len(piece.text) for _, piece in found) > _LONGEST_ABSTRACT:  # nothing marked its end
        found = found[:1]
    return [piece for _, piece in found], found[-1][0] + 1 if found else 0


def _differs(piece: Piece, last: Piece) -> bool:
    wider = (piece.box.right - piece.box.left) - (last.box.right - last.box.left)
    other = piece.lines[-1].font != last.lines[-1].font or abs(wider) > 3 * piece.size
    return other and ends_sentence(last.text)


def is_first(heading: str) -> bool:
    return bool(re.match(r"[1I]\.?\s", heading))


def _alike(piece: Piece, other: Piece) -> bool:
    return same_size(piece.size, other.size) and not is_imprint(piece)
