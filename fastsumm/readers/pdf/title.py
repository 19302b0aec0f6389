"""Find a PDF's title."""

import itertools

from fastsumm.headings import numbered_level, standard_level
from fastsumm.readers.pdf.layout import Body, Box
from fastsumm.readers.pdf.lines import Line, is_bold
from fastsumm.readers.pdf.pieces import CHAPTER, LETTERS


def title_of(first: list[Box], covers: list[Box], body: Body, stated: str) -> list[Line]:
    """Its lines, from the paper's first page or a cover. ``stated`` is the file's own entry."""
    own = _largest(first, body) or _as_stated(first, stated) or _bold_opening(first, body)
    on_cover = _letters("".join(box.text for box in covers))
    if own and (not covers or _letters("".join(line.text for line in own))[:30] in on_cover):
        return own
    # Some servers move the title to their cover.
    return _as_stated(covers, stated) or _largest(covers, body) or own


def _largest(boxes: list[Box], body: Body) -> list[Line]:
    """The largest phrase. A journal's name may be larger, but it is short."""
    large = [
        box
        for box in boxes
        if box.size > 1.1 * body.size
        and len(box.text) < 400
        and LETTERS.search(box.text)
        and not _is_heading(box.text)
    ]
    best = max(large, key=lambda b: (len(b.text.split()) > 3, b.size, -b.top), default=None)
    return best.lines if best else []


def _as_stated(boxes: list[Box], stated: str) -> list[Line]:
    """A manuscript's title may be in the body's size. The entry counts only if it is printed."""
    wanted = _letters(stated)
    for box in boxes if len(wanted) > 15 else []:
        for count in range(1, min(len(box.lines), 5) + 1):
            if _letters("".join(line.text for line in box.lines[:count])) == wanted:
                return box.lines[:count]
    return []


def _bold_opening(boxes: list[Box], body: Body) -> list[Line]:
    """A phrase at the very top, as a word processor's manuscript has it."""
    top = min(boxes, key=lambda box: box.top, default=None)
    if top is None or is_bold(body.font):
        return []
    lines = list(itertools.takewhile(lambda line: is_bold(line.font), top.lines[:4]))
    lines = list(itertools.takewhile(lambda line: not _is_heading(line.text), lines))
    words = " ".join(line.text for line in lines).split()
    return lines if len(lines) < 4 < len(words) and not words[-1].endswith(".") else []


def _is_heading(text: str) -> bool:
    return bool(standard_level(text) or numbered_level(text) or CHAPTER.match(text))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text)).lower()
