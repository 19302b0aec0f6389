"""Columns that stand side by side in text, as ``pdftotext -layout`` sets them, in reading order."""

import re
from collections import Counter

_GAP = re.compile(r"(?<=\S) {2,}+(?=\S)")
_WORDY = re.compile(r"[^\W\d]{2}\S{0,30} \S{1,30} \S{1,30} \S{0,30}[^\W\d]{2}")
_DRIFT = 6  # how far from the gutter a column's line may start
_WIDEST = 600


def in_order(lines: list[str], front: bool, depth: int = 2) -> list[str]:
    """A page's lines, with an empty one after each column. ``front`` pages may have a side bar."""
    gutter = _gutter(lines) if depth else 0
    if not gutter:
        return lines
    halves = [_halves(line, gutter) for line in lines]
    widths = [_width([pair[side] for pair in halves if pair]) for side in (0, 1)]
    ordered: list[str] = []
    band: list[tuple[str, str]] = []
    for line, pair in zip([*lines, ""], [*halves, None], strict=True):
        if pair:
            band.append(pair)
            continue
        for side in (0, 1):
            column = [pair[side] for pair in band]
            if any(column) and not (front and widths[side] < 0.65 * widths[1 - side]):
                ordered += ["", *in_order(_closed_up(band, side), front, depth - 1), ""]
        ordered += [""] if band else []
        ordered.append(line)
        band = []
    return ordered


def _gutter(lines: list[str]) -> int:
    """Where most lines go on with words after words and a gap; 0 if few do."""
    starts = Counter(
        gap.end()
        for line in lines
        for gap in _GAP.finditer(line, 0, _WIDEST)
        if _WORDY.search(line, max(0, gap.start() - 45), gap.start())
        and _WORDY.search(line, gap.end(), gap.end() + 45)
    )
    best = max(starts, key=lambda x: (sum(starts[x + k] for k in range(3)), starts[x]), default=0)
    return best if sum(starts[best + k] for k in range(-_DRIFT, _DRIFT)) >= 4 else 0


def _halves(line: str, gutter: int) -> tuple[str, str] | None:
    """None for a line that runs across the gutter."""
    for shift in sorted(range(-_DRIFT, 2 * _DRIFT), key=abs):
        cut = gutter + shift
        if cut >= 2 and not line[cut - 2 : cut].strip():
            if cut >= len(line) and shift > _DRIFT:
                break
            return line[:cut].rstrip(), line[cut:]
    return None


def _width(lines: list[str]) -> int:
    """Of the longer lines, since a column may be mostly a table or figure."""
    lengths = sorted(len(" ".join(line.split())) for line in lines if line.strip())
    return lengths[int(0.9 * len(lengths))] if lengths else 0


def _closed_up(band: list[tuple[str, str]], side: int) -> list[str]:
    """Where the columns' lines are not level, each leaves an empty line in the other."""
    return [
        pair[side]
        for at, pair in enumerate(band)
        if pair[side] or not pair[1 - side] or not (at and band[at - 1][side])
    ]
