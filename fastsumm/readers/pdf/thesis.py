"""A thesis's chapters, and the abstract among the pages that come before them."""

import itertools
import re

from fastsumm.headings import is_back_matter, is_summary, kind_of
from fastsumm.languages import in_any_language
from fastsumm.readers.pdf.abstract import is_first
from fastsumm.readers.pdf.layout import Body
from fastsumm.readers.pdf.pieces import CHAPTER, Piece, is_keywords, is_small, is_text

_PRELIMINARY = re.compile(in_any_language("boilerplate.preliminary_heading"), re.I)
_MOST_PAGES = 40  # before the first chapter
_LONGEST_PRELIMINARY = 4500  # characters; a longer section under another name is the body
_LONGEST_ABSTRACT = 4900  # characters; the outline takes a longer one for the body


def front_of(
    pieces: list[Piece], body: Body, contents: int | None
) -> tuple[list[Piece], int] | None:
    """The abstract and where the first chapter starts, or None if this is no thesis.

    ``contents`` is the page of the table of contents.
    """
    first_page = pieces[0].box.page
    starts = [at for at, piece in enumerate(pieces) if piece.heading]
    if not starts or _is_long([piece for piece in pieces[: starts[0]] if is_text(piece, body)]):
        return None
    abstract: list[Piece] = []
    label_page, preliminary = -1, False
    for at, end in itertools.pairwise([*starts, len(pieces)]):
        name, page = " ".join(pieces[at].text.split()), pieces[at].box.page
        if page > first_page + _MOST_PAGES:
            break
        prose = [p for p in pieces[at + 1 : end] if _is_paragraph(p, body)]
        chapter = bool(CHAPTER.match(name))
        if kind_of(name) == "abstract" or is_summary(name):
            if not abstract:
                abstract, label_page = prose, page
        elif page == label_page and not chapter and not _is_preliminary(name):
            if is_first(name):
                break
            abstract += prose  # a part of a structured abstract
        elif _is_preliminary(name):
            preliminary = preliminary or not is_back_matter(name)
        elif chapter or is_first(name) or kind_of(name) != "other" or _is_long(prose):
            listed = contents is not None and first_page < contents <= page
            # An article may have contents too, after an abstract without a label.
            listed = listed and (bool(abstract) or page > first_page + 2)
            late = label_page > first_page + 2
            runs_on = _is_long(abstract[len(abstract) // 2 :])  # into a body with no heading
            if page > first_page and (listed or preliminary or chapter or late) and not runs_on:
                return _opening(abstract, label_page), at
            break
    return None


def _is_preliminary(heading: str) -> bool:
    return is_back_matter(heading) or bool(_PRELIMINARY.fullmatch(heading))


def _is_paragraph(piece: Piece, body: Body) -> bool:
    return (is_text(piece, body) or is_small(piece, body)) and not is_keywords(piece.text)


def _is_long(prose: list[Piece]) -> bool:
    return sum(len(piece.text) for piece in prose) > _LONGEST_PRELIMINARY


def _opening(abstract: list[Piece], page: int) -> list[Piece]:
    """From its first prose, below the title and the author, up to a page that is skipped."""
    kept: list[Piece] = []
    size = 0
    for piece in itertools.dropwhile(lambda piece: not piece.box.is_prose, abstract):
        size += len(piece.text)
        if piece.box.page > page + 1 or (kept and size > _LONGEST_ABSTRACT):
            break
        kept.append(piece)
        page = piece.box.page
    return kept
