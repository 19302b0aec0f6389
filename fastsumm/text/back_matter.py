"""Where back matter ends: a thesis goes on after a chapter's references, and so may a paper."""

import re
from collections.abc import Sequence

from fastsumm.headings import (
    is_appendix,
    is_back_matter,
    is_chapter,
    is_list,
    is_references,
    is_supplement,
    kind_of,
    standard_level,
)
from fastsumm.text.blocks import CAPTION, FLOAT_LABEL, NOTICE, Block, is_entry, is_prose

_FLOAT = re.compile(rf"{FLOAT_LABEL}\s*S?\d")
_LETTERED = re.compile(r"[AB]\.? [A-Z][a-z]")
# The characters of prose that show that the body goes on. The less else shows it, the more.
_LITTLE, _SOME, _MUCH = 100, 300, 2500
_AHEAD = 4  # blocks after that prose in which no reference may follow


def back_matter_end(blocks: Sequence[Block], heading: int, closed: bool) -> tuple[int, bool]:
    """The first block after the back matter under ``heading``, and whether it is surely body.

    ``closed`` says that the paper has had its discussion or conclusion.
    """
    name, level, _ = blocks[heading]
    listing = is_references(name)  # numbered references can look like headings
    end = len(blocks)
    for at in range(heading + 1, end):
        text, own, _ = blocks[at]
        if not own or CAPTION.match(text + " "):
            continue
        if is_back_matter(text) or (own <= level and (not listing or _is_section(blocks, at))):
            end = at
            break
    if (start := _body_start(blocks, heading, end, closed)) is not None:
        return start, True
    return end, False


def _is_section(blocks: Sequence[Block], at: int) -> bool:
    """A heading that no reference is taken for, as "3. Methods in ecology" might be."""
    text = blocks[at].text
    if standard_level(text) or is_appendix(text):
        return True
    named = len(text.split()) <= 6 and kind_of(text) != "other"
    return named and not any(is_entry(block.text) for block in blocks[at + 1 : at + 3])


def _body_start(blocks: Sequence[Block], heading: int, end: int, closed: bool) -> int | None:
    """The first stretch of prose that is long enough, from the headings that lead to it."""
    name = blocks[heading].text
    listed = is_references(name) or is_list(name)
    sealed = is_supplement(name) or (closed and not listed)  # its own prose may be of any length
    letters = {b.text[0] for b in blocks[heading + 1 : end] if b.level and _LETTERED.match(b.text)}
    if (
        closed
        and letters >= {"A", "B"}
        and not any(b.level and is_chapter(b.text) for b in blocks[heading:end])
    ):
        return None  # appendices
    start, size, floats = None, 0, False
    for at in range(heading + 1, end):
        text, level, _ = blocks[at]
        if CAPTION.match(text + " ") or (len(text) < 30 and _FLOAT.match(text)):
            floats = floats or not size  # a legend's further paragraphs look like the body
            start, size = (start, size) if size >= _SOME else (None, 0)
        elif is_entry(text) or NOTICE.search(text[:1000]):
            start, size = None, 0
        elif level:
            if start is None or is_chapter(text) or (size and not blocks[start].level):
                start, size = at, 0
        elif not is_prose(text):
            if not size and not (start is not None and is_chapter(blocks[start].text)):
                start = None
        elif listed or at > heading + 1:
            start, size = at if start is None else start, size + len(text)
            first = blocks[start]
            if first.level and is_chapter(first.text):
                needed = _LITTLE
            elif sealed:
                continue
            elif floats or not (first.level or (listed and not closed)):
                needed = _MUCH if closed or floats else 2 * _SOME
            else:
                needed = _SOME if closed else _LITTLE
            ahead = blocks[at + 1 : min(end, at + 1 + _AHEAD)]
            if size >= needed and (size >= _MUCH or not any(is_entry(b.text) for b in ahead)):
                return start
    return None
