"""Take tables of contents, and lists of figures and tables, off their pages."""

import re

from fastsumm.languages import in_any_language
from fastsumm.readers.pdf.lines import PAGE_LABEL, Line, Page, rows_of

_LIST_HEADING = re.compile(in_any_language("boilerplate.contents_heading"), re.I)
_LEADER = re.compile(rf"(?:(?:[.·_] ?){{4}}|… ?…\.*) ?{PAGE_LABEL.pattern}\Z")
_LONGEST_ENTRY = 15  # rows, as a list of figures may give whole captions


def without_contents(pages: list[Page]) -> tuple[list[Page], int | None]:
    """The pages, and the number of the first that held such a list."""
    kept, first, going_on = [], None, False
    for number, page in enumerate(pages):
        rows = rows_of(page.lines)
        listed = _listed(rows, going_on)
        if listed:
            gone = {id(line) for at in listed for line in rows[at]}
            page = page._replace(lines=[line for line in page.lines if id(line) not in gone])
            first = number if first is None else first
        going_on = bool(listed) and max(listed) >= len(rows) - _LONGEST_ENTRY
        kept.append(page)
    return kept, first


def _listed(rows: list[list[Line]], going_on: bool) -> list[int]:
    """The rows from a list's heading to its last entry. Leaders show a list without a heading."""
    listed: list[int] = []
    texts = [" ".join(line.text for line in row) for row in rows]
    at = 0
    while at < len(rows):
        headed = bool(_LIST_HEADING.fullmatch(texts[at]))
        expected = headed or (going_on and not at)
        if expected or _LEADER.search(texts[at][-24:]):
            end, entries, leaders = _extent(rows, texts, at, _LONGEST_ENTRY if expected else 3)
            if leaders >= (1 if expected else 3) or (
                expected and entries >= max(3, (end - at) / 4)
            ):
                listed += range(at, end)
                at = end - 1
            elif entries:
                at = end - 1
        at += 1
    return listed


def _extent(rows: list[list[Line]], texts: list[str], start: int, reach: int) -> tuple[int, ...]:
    """The row after the last entry, and how many entries there are: in all, and with leaders."""
    end, entries, leaders = start, 0, 0
    for at in range(start, len(rows)):
        if at - end > reach:
            break
        if _LEADER.search(texts[at][-24:]):
            leaders += 1
        elif at - end > 3 or not _ends_in_page(rows[at], texts[at]):
            continue
        end, entries = at + 1, entries + 1
    return end, entries, leaders


def _ends_in_page(row: list[Line], text: str) -> bool:
    """A line of prose may end in a number too, but neither set apart nor after so few words."""
    title, _, label = text.rpartition(" ")
    apart = row[-1].text == label or (len(title) < 60 and not title[:1].islower())
    return apart and bool(PAGE_LABEL.fullmatch(label)) and any(map(str.isalpha, title))
