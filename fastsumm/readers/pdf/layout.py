"""From the lines of a PDF to boxes of text in reading order, without running heads and feet."""

import functools
import itertools
import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from fastsumm.headings import is_references
from fastsumm.languages import in_any_language
from fastsumm.readers.pdf.lines import PAGE_LABEL, Line, Page, rows_of
from fastsumm.text.outline import ends_sentence

_PAGE_NUMBER = re.compile(rf"(?i)[-–\s]*{in_any_language('layout.page_number')}[-–\s]*")
_NOT_LETTERS = re.compile(r"[\W\d]+")
_LOWER_WORD = re.compile(r"\b[a-z]{2,}\b")
_DEEPEST = 24  # columns within bands within columns; this bounds the work on a dense page
_MARGIN = 0.13  # of a page's height
_OPEN_BOXES = 40  # how many recent boxes a line may continue; this bounds the work on a dense page


class Body(NamedTuple):
    """How the running text is set."""

    size: float
    font: str
    width: float
    pitch: float  # from one baseline to the next
    plain: bool  # the whole document has one font and size


@dataclass(eq=False)
class Box:
    """Lines of one size, each just below the last."""

    lines: list[Line]
    page: int
    left: float
    right: float

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def top(self) -> float:
        return self.lines[0].y - 0.7 * self.size

    @property
    def bottom(self) -> float:
        return self.lines[-1].y

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @functools.cached_property
    def is_prose(self) -> bool:
        """Each of its paragraphs asks, once the box is complete."""
        return is_prose(self.text)


def is_wordy(text: str) -> bool:
    return 2 * len(_LOWER_WORD.findall(text)) > len(text.split())


def is_prose(text: str) -> bool:
    return "." in text and is_wordy(text)


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.035 * max(one, other)


def body_of(pages: list[Page]) -> Body:
    lines = [line for page in pages for line in page.lines]
    plain = len({(line.size, line.font) for line in lines}) == 1
    # A long list of references can outweigh the paper.
    ends = (at for at, line in enumerate(lines) if len(line.text) < 20 and is_references(line.text))
    lines = lines[: next((at for at in ends if at > len(lines) // 5), None)]
    long = [line for line in lines if len(line.text) > 30] or lines
    styles: Counter[tuple[float, str]] = Counter()
    for line in long:
        styles[line.size, line.font] += len(line.text)
    size, font = styles.most_common(1)[0][0]
    long = [line for line in long if same_size(line.size, size)]
    widths = sorted(line.right - line.left for line in long)
    steps = Counter(round(b.y - a.y) for a, b in itertools.pairwise(long))
    pitch = next((s for s, _ in steps.most_common() if 0.9 * size < s < 2.6 * size), 1.2 * size)
    return Body(size, font, widths[len(widths) // 2], pitch, plain)


def without_folios(pages: list[Page], body: Body) -> list[Page]:
    """Without the row that holds the page number. A thesis has its section's name there too."""
    found = []
    for number, page in enumerate(pages):
        margin = 1.5 * _MARGIN * page.height
        rows = rows_of(page.lines)
        for row in rows[:1] + rows[1:][-1:]:
            if margin < row[0].y < page.height - margin or row[0].size > 1.15 * body.size:
                continue
            for end in {row[0].text, row[-1].text}:
                if PAGE_LABEL.fullmatch(end):
                    offset = int(end) - number if end.isdigit() else None
                    found.append((row, offset))
    offsets = Counter(offset for _, offset in found)
    places = {round(row[0].y) for row, offset in found if offsets[offset] > 2}
    gone = {
        id(line)
        for row, offset in found
        if offsets[offset] > 2 or (offset is None and round(row[0].y) in places)
        for line in row
    }
    return [p._replace(lines=[line for line in p.lines if id(line) not in gone]) for p in pages]


def boxes_of(pages: list[Page], body: Body) -> list[list[Box]]:
    """Each page's boxes, in no set order."""
    boxed = [_boxes(lines, number, body) for number, lines in enumerate(_inner_lines(pages))]
    marginal = {
        box: (_NOT_LETTERS.sub("", box.text), round(box.size))
        for page, boxes in zip(pages, boxed, strict=True)
        for box in boxes
        if len(box.lines) <= 4
        and (box.top < _MARGIN * page.height or box.bottom > (1 - _MARGIN) * page.height)
    }
    repeats = Counter(key for key, _ in {(key, box.page) for box, key in marginal.items()})

    def runs(box: Box, boxes: list[Box]) -> bool:
        if box not in marginal:
            return False
        if _PAGE_NUMBER.fullmatch(box.text):
            return True
        prose = same_size(box.size, body.size) and ends_sentence(box.text)
        return repeats[marginal[box]] > 1 and len(boxes) > 1 and not prose

    return [[box for box in boxes if not runs(box, boxes)] for boxes in boxed]


def _inner_lines(pages: list[Page]) -> list[list[Line]]:
    """Without a first or last line that recurs: in double spacing it would join the prose."""

    def key(line: Line) -> tuple[str, int]:
        return _NOT_LETTERS.sub("", line.text), round(line.y)

    def outer(page: Page) -> list[Line]:
        lines = sorted(page.lines, key=lambda line: line.y)
        margin = _MARGIN * page.height
        ends = (lines[0], lines[-1]) if len(lines) > 2 else ()
        return [
            line
            for line in ends
            if not margin < line.y < page.height - margin and not ends_sentence(line.text)
        ]

    outers = [outer(page) for page in pages]
    repeats = Counter(key(line) for lines in outers for line in lines)
    recurring = [[line for line in lines if repeats[key(line)] > 2] for lines in outers]
    return [
        [line for line in page.lines if line not in running]
        for page, running in zip(pages, recurring, strict=True)
    ]


def _boxes(lines: list[Line], page: int, body: Body) -> list[Box]:
    boxes: list[Box] = []
    recent: list[Box] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not same_size(line.size, body.size) and _has_body_words(line, body):
            line = line._replace(size=body.size)
        reach = 1.25 * body.pitch if same_size(line.size, body.size) else 1.6 * line.size
        reach = max(reach, 1.1 * line.size * body.pitch / body.size)
        recent = [
            box
            for box in recent[-_OPEN_BOXES:]
            if line.y - box.bottom <= max(reach + line.size, 1.6 * box.size)
        ]
        for box in reversed(recent):
            last = box.lines[-1]
            step = line.y - last.y
            if not same_size(line.size, last.size) or step > reach:
                continue
            if step < 0.3 * line.size and last.right <= line.left and line.right <= box.right + 1:
                # The rest of a line that a formula or a wide space broke.
                whole = f"{last.text} {line.text}"
                box.lines[-1] = last._replace(text=whole, right=line.right)
                break
            if step > 0.5 * line.size and line.left < box.right and box.left < line.right:
                box.lines.append(line)
                box.left, box.right = min(box.left, line.left), max(box.right, line.right)
                recent.remove(box)
                recent.append(box)
                break
        else:
            boxes.append(Box([line], page, line.left, line.right))
            recent.append(boxes[-1])
    return boxes


def _has_body_words(line: Line, body: Body) -> bool:
    """Code or a formula in another size can fill most of a line of running text."""
    return sum(word.size == body.size and word.font == body.font for word in line.words) > 1


def in_order(boxes: list[Box]) -> list[Box]:
    """Columns from left to right; a box across them ends the columns above it."""
    ordered: list[Box] = []
    pending = [(boxes, 0)]
    while pending:
        group, depth = pending.pop()
        parts = _columns(group)
        if len(parts) < 2:
            parts = _bands(group)
        if len(parts) < 2 or depth > _DEEPEST:
            ordered += sorted(group, key=lambda box: (box.top, box.left))
        else:
            pending += [(part, depth + 1) for part in reversed(parts)]
    return ordered


def _columns(boxes: list[Box]) -> list[list[Box]]:
    columns: list[list[Box]] = []
    edge = 0.0
    for box in sorted(boxes, key=lambda box: box.left):
        if not columns or box.left > edge - 2:
            columns.append([])
            edge = box.right
        columns[-1].append(box)
        edge = max(edge, box.right)
    return columns


def _bands(boxes: list[Box]) -> list[list[Box]]:
    """Strips across the page. Those that share a gutter stay together."""
    strips: list[list[Box]] = []
    edge = 0.0
    for box in sorted(boxes, key=lambda box: box.top):
        if not strips or box.top > edge:
            strips.append([])
            edge = box.bottom
        strips[-1].append(box)
        edge = max(edge, box.bottom)
    bands: list[list[Box]] = []
    outlines: list[Box] = []  # one box for each column of the last band
    for strip in strips:
        columns = _columns(outlines + strip)
        if bands and 1 < len(columns) <= _OPEN_BOXES:
            bands[-1] += strip
        else:
            bands.append(strip)
            columns = _columns(strip)
        outlines = [Box([], 0, c[0].left, max(box.right for box in c)) for c in columns]
    return bands
