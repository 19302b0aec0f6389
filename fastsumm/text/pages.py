"""Text that came from printed pages: running heads, page and line numbers, and columns."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from fastsumm.headings import standard_level
from fastsumm.languages import in_any_language
from fastsumm.text.blocks import CAPTION, is_dense, is_prose

_PAGE_NUMBER = re.compile(rf"(?:[-–] ?)?{in_any_language('layout.page_number')}(?: ?[-–])?", re.I)
_NUMBER_LINE = re.compile(rf"\n[ \t]*+({_PAGE_NUMBER.pattern})[ \t\r]*+(?=\n|\Z)", re.I)
_CELL = re.compile(r"\S++(?: {1,2}\S++)*+")
_IMPRINT = re.compile(r"\bdoi[:.]|\bDOI\b|\bwww\.|©")  # the first page has a foot of its own
_DIGITS = re.compile(r"\d+")
_LINE = re.compile(r"\S[^\n\r]*")
_EDGE = 4  # lines at the top and at the bottom of a page that may be running heads
_SHORTEST_PAGE = 500  # characters
_LINE_NUMBERS = (
    re.compile(r"^[ \f]*+(\d{1,4})(?:[ \t]++|\r?$)", re.M),
    re.compile(r"  (\d{1,4})\r?$", re.M),  # in the right margin
)
# Four words on each side of a gap. A table has fewer, and justified text no gap so wide.
_SIDE_BY_SIDE = re.compile(r"[a-z]{2}\S{0,2} {3,}+(?:[^\s\d]{1,20} ){3}[^\s\d]")
_WORDS_BEFORE = re.compile(r"\S(?: \S{1,20}){3}\Z")


def paged(text: str) -> str:
    """With a form feed after each page, at the same offsets; empty if it shows no pages."""
    if is_dense(text):
        return ""
    if "\f" in text:
        return text
    ends: list[int] = []
    last = 0
    for found in _NUMBER_LINE.finditer(text):
        number = int(_DIGITS.findall(found[1])[0])
        follows = 0 < number - last <= 2 if ends else number <= 2 or not found[1].isdigit()
        if follows and found.start() - (ends[-1] if ends else 0) > _SHORTEST_PAGE:
            ends.append(found.end())
            last = number
        elif follows and not found[1].isdigit():
            last = number
    # Numbered headings whose numbers stand alone are fewer than pages would be.
    if len(ends) < max(2, len(text) // 12_000):
        return ""
    cuts = zip([-1, *ends], [*ends, len(text)], strict=True)
    return "\f".join(text[start + 1 : end] for start, end in cuts)[: len(text)]


def without_running_heads(text: str) -> str:
    """Spaces stand in their place, and in that of page numbers, so that offsets stay."""
    pages = text.split("\f")
    at_edge, anywhere = Counter[str](), Counter[str]()
    for page in pages:
        cells = {(key, edge) for _, key, edge in _cells(page)}
        at_edge.update(key for key, edge in cells if edge)
        anywhere.update({key for key, _ in cells})
    count = sum(bool(page.strip()) for page in pages)
    heads = {key for key, n in at_edge.items() if n >= (3 if count > 5 else 2)}
    # Text that is turned in the margin lands anywhere on its page.
    heads |= {key for key, n in anywhere.items() if n >= max(3, 0.4 * count)}
    if sum(len(key) * anywhere[key] for key in heads) > 0.3 * sum(map(len, anywhere.elements())):
        heads = set()  # the pages themselves repeat
    for number, page in enumerate(pages):
        parts, done = [], 0
        for cell, key, edge in _cells(page):
            imprint = not number and _IMPRINT.search(cell[0]) and not is_prose(cell[0] + ".")
            if (edge and (imprint or _PAGE_NUMBER.fullmatch(cell[0]))) or (
                key in heads and _may_run(cell[0])
            ):
                parts += [page[done : cell.start()], " " * len(cell[0])]
                done = cell.end()
        pages[number] = "".join(parts) + page[done:]
    return "\f".join(pages)


def _cells(page: str) -> Iterator[tuple[re.Match[str], str, bool]]:
    """Each stretch between wide gaps, its wording, and whether it is at the top or bottom."""
    lines = [line.span() for line in _LINE.finditer(page)]
    for number, (start, end) in enumerate(lines):
        edge = not _EDGE <= number < len(lines) - _EDGE
        for cell in itertools.islice(_CELL.finditer(page, start, end), 12):
            if edge or len(cell[0]) >= 12:
                yield cell, _DIGITS.sub("", cell[0]).strip(" |").replace(" ", ""), edge


def _may_run(text: str) -> bool:
    """Headings, captions and the last words of a sentence also recur."""
    ending = text[0].islower() and text[-1] == "." and len(text) < 40
    return sum(map(str.isalpha, text)) > 3 and not (
        ending or standard_level(text) or CAPTION.match(text)
    )


def line_numbers(text: str) -> list[tuple[int, int]]:
    """The spans of a manuscript's line numbers, which count every line or every fifth."""
    if is_dense(text):
        return []
    for pattern in _LINE_NUMBERS:
        numbers = [(int(found[1]), *found.span(1)) for found in pattern.finditer(text)]
        if len(numbers) < 10:
            continue
        lines = sum(len(line[0]) > 20 for line in _LINE.finditer(text))
        for step in (1, 5):
            spans = [
                (start, end)
                for at, (number, start, end) in enumerate(numbers)
                if any(number - other[0] == step for other in numbers[max(0, at - 3) : at])
                or any(other[0] - number == step for other in numbers[at + 1 : at + 4])
            ]
            if len(spans) >= max(10, 0.5 * lines / step) and _inside_sentences(text, spans):
                return spans
    return []


def _inside_sentences(text: str, spans: list[tuple[int, int]]) -> bool:
    """The numbers of a list or a table stand before no word in lower case."""
    return 5 * sum(
        text[end : end + 99].lstrip(" \r\n0123456789")[:1].islower() for _, end in spans
    ) > len(spans)


def has_columns(text: str) -> bool:
    """Whether many lines hold prose on both sides of a gap."""
    gaps = sum(
        bool(_WORDS_BEFORE.search(text, max(0, gap.start() - 70), gap.start() + 2))
        for gap in _SIDE_BY_SIDE.finditer(text)
    )
    return gaps >= max(4, text.count("\n") // 50)
