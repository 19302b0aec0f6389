"""Take a manuscript's line numbers out of its words.

Tables, lists and references count upwards too. Line numbers differ in that they stand beside lines
that begin in mid-sentence, and either keep to a margin or run through most of the document.
"""

import bisect
import functools
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from fastsumm.readers.pdf.characters import Word

_STEPS = (1, 5, 10, 2, 3, 4)  # from one printed number to the next
_COLUMNS = 12  # how many are tried: both margins and the gutter, on odd and even pages, and spare
_RIVALS = 8  # equal numbers on a page that the next may follow; this bounds the work on a table


class _Count(NamedTuple):
    """Numbers down a page that rise in equal steps."""

    page: int
    words: list[Word]

    @property
    def step(self) -> int:
        return int(self.words[1].text) - int(self.words[0].text) if len(self.words) > 1 else 0


class _Sheet:
    """A page's words, and its rows when they are asked for."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.numbers = sorted(filter(_is_number, words), key=lambda word: word.y)

    @functools.cached_property
    def rows(self) -> list[list[Word]]:
        """Those with more than numbers, from the top; each from the left."""
        rows: list[list[Word]] = []
        for word in sorted(self.words, key=lambda word: word.y):
            if not rows or word.y - rows[-1][0].y > 0.6 * max(word.size, rows[-1][0].size):
                rows.append([])
            rows[-1].append(word)
        return [sorted(r, key=lambda word: word.left) for r in rows if not all(map(_is_number, r))]

    def beside(self, number: Word) -> list[Word]:
        """The words of the nearest row, as a ruler's numbers keep to no baseline."""
        at = bisect.bisect(self.rows, number.y, key=lambda row: row[0].y)
        near = self.rows[max(at - 1, 0) : at + 1]
        row = min(near, key=lambda row: abs(row[0].y - number.y), default=[])
        return [word for word in row[:12] if not _is_number(word)]

    def is_in_run(self, number: Word) -> bool:
        """It is set as the word after it is, with no more than a space between them."""
        return any(
            word.size == number.size and 0 < word.left - number.right < 0.7 * word.size
            for word in self.beside(number)
        )

    def crossing(self, x: float) -> int:
        return sum(word.left < x < word.right and not _is_number(word) for word in self.words)


def without_line_numbers(pages: list[list[Word]]) -> list[list[Word]]:
    sheets = [_Sheet(words) for words in pages]
    counts = [c for at, sheet in enumerate(sheets) for c in _counts(at, sheet.numbers, True)]
    columns = _columns(counts)
    readings = [[number for x, column in columns for number in _in_margin(sheets, x, column)]]
    readings += [_throughout(sheets, column) for _, column in columns]
    for side in (0, -1):  # in the line's own run, a number stands wherever the line starts or ends
        ends = ([row[side] for row in sheet.rows if _is_number(row[side])] for sheet in sheets)
        counts = [c for at, numbers in enumerate(ends) for c in _counts(at, numbers, False)]
        readings.append(_throughout(sheets, counts))
    found = max(map(set, readings), key=len)
    if not found:
        return pages
    return [[word for word in words if (at, word) not in found] for at, words in enumerate(pages)]


def _is_number(word: Word) -> bool:
    return len(word.text) <= 6 and word.text.lstrip(" ").isdecimal()


def _counts(page: int, numbers: list[Word], aligned: bool) -> list[_Count]:
    counts: list[_Count] = []
    ending: defaultdict[int, list[_Count]] = defaultdict(list)  # by their last value

    def continued(word: Word, value: int) -> _Count | None:
        for step in _STEPS:
            rivals = ending.get(value - step, []) if value % step == 0 else []
            for at in reversed(range(len(rivals))[-_RIVALS:]):
                last = rivals[at].words[-1]
                shift = min(abs(word.left - last.left), abs(word.right - last.right))
                below = word.y - last.y > 0.7 * step * word.size
                if below and rivals[at].step in (0, step) and (not aligned or shift < 3):
                    return rivals.pop(at)
        return None

    for word in numbers:
        value = int(word.text)
        if (count := continued(word, value)) is None:
            counts.append(count := _Count(page, []))
        count.words.append(word)
        ending[value].append(count)
    return counts


def _columns(counts: list[_Count]) -> list[tuple[float, list[_Count]]]:
    """The counts that stand at one place on their pages, with a point that all of them cover."""
    columns: list[tuple[float, list[_Count]]] = []
    for count in sorted(counts, key=lambda count: -len(count.words)):
        word = count.words[0]
        column = next((c for x, c in columns if word.left - 5 < x < word.right + 5), None)
        if column is not None:
            column.append(count)
        elif count.step and len(columns) < _COLUMNS:
            columns.append(((word.left + word.right) / 2, [count]))
    firsts = ([count.words[0] for count in column if count.step] for _, column in columns)
    narrowest = (min(words, key=lambda word: word.right - word.left) for words in firsts)
    return [((w.left + w.right) / 2, c) for w, (_, c) in zip(narrowest, columns, strict=True)]


def _in_margin(sheets: list[_Sheet], x: float, column: list[_Count]) -> list[tuple[int, Word]]:
    """If the column numbers lines where text does not reach: every number that stands in it."""
    counts = [count for count in column if count.step]
    if _share(counts, (sheets[page] for page in {count.page for count in counts})) < 0.3:
        return []
    found = [(count.page, word) for count in counts for word in count.words]
    in_run = sum(sheets[page].is_in_run(word) for page, word in found)
    if 2 * in_run > len(found) or not _beside_prose(sheets, counts):
        return []
    crossing = [sheet.crossing(x) for sheet in sheets]
    sides = {count.page % 2 for count in counts}  # facing pages have other margins
    facing = [at for at in range(len(sheets)) if at % 2 in sides]
    if sum(crossing[at] for at in facing) > 0.15 * sum(len(sheets[at].rows) for at in facing):
        return []
    sizes = {word.size for _, word in found}
    for at, sheet in enumerate(sheets):
        if crossing[at] <= 0.15 * len(sheet.rows):
            found += [(at, w) for w in sheet.numbers if w.left < x < w.right and w.size in sizes]
    return found


def _throughout(sheets: list[_Sheet], counts: list[_Count]) -> list[tuple[int, Word]]:
    """If the counts number most lines of the document: their numbers, and no others."""
    long = [count for count in counts if len(count.words) > 2]
    if not long or _share(long, sheets) < 0.6 or not _beside_prose(sheets, long):
        return []
    step = max(long, key=lambda count: len(count.words)).step
    found: list[tuple[int, Word]] = []
    following = step
    for count in sorted(counts, key=lambda count: (count.page, count.words[0].y)):
        # A page's last few lines, or a last page's few, go on from the number before.
        goes_on = int(count.words[0].text) == following and count.step in (0, step)
        restarts = int(count.words[0].text) == step
        if goes_on or (count.step == step and (restarts or len(count.words) > 2)):
            found += [(count.page, word) for word in count.words]
            following = int(count.words[-1].text) + step
    return found


def _share(counts: list[_Count], sheets: Iterable[_Sheet]) -> float:
    """Of the rows of ``sheets``, how many the counts stand for."""
    counted = sum(len(count.words) * count.step for count in counts)
    return counted / max(sum(len(sheet.rows) for sheet in sheets), 1)


def _beside_prose(sheets: list[_Sheet], counts: list[_Count]) -> bool:
    rows = [sheets[count.page].beside(word) for count in counts for word in count.words]
    full = [row[0].text.lstrip()[:1] for row in rows if len(row) >= 4]
    if len(rows) < 3 or 3 * len(full) < len(rows):
        return False
    running = sum(first.isalpha() and not first.isupper() for first in full)
    # No list counts in fives, or leaves no line of a document without a number.
    every = len(rows) >= 15 and _share(counts, sheets) > 0.9
    return running >= 0.2 * len(rows) or every or all(count.step == 5 for count in counts)
