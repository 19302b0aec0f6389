"""Records as CSV that a spreadsheet opens safely."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from fastsumm.render.controls import without_controls
from fastsumm.render.values import as_text

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as the system's code page
COLUMNS = ("id", "title", "year", "doi", "summary", "warnings", "error")
_FORMULA = re.compile(r"[\t\r]|[\s\ufeff]*+[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d++)?", re.ASCII)
# Semicolons and tabs too, since a spreadsheet may be set to split at them as well.
_NEEDS_QUOTES = re.compile(r'[",;\t\n]|^ ')
_LINE_END = re.compile(r"\r\n?")


def inert(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. A number stays a number."""
    text = without_controls(text)
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def doi_link(record: Mapping[str, Any]) -> str:
    doi = as_text(record.get("doi"))
    return doi and f"https://doi.org/{quote(doi, safe='/():')}"


def header(keep: Sequence[str]) -> str:
    """A kept key that has the name of a column becomes ``kept.KEY``."""
    names = list(COLUMNS)
    for name in keep:
        while name.lower() in map(str.lower, names):
            name = f"kept.{name}"
        names.append(name)
    return _line(names)


def row(record: Mapping[str, Any], keep: Sequence[str]) -> str:
    shown = {**record, "doi": doi_link(record), "warnings": "\n".join(record.get("warnings", ()))}
    return _line([*map(shown.get, COLUMNS), *map(record.get("kept", {}).get, keep)])


def _line(values: Iterable[Any]) -> str:
    """It ends in a bare line feed, which a text stream on Windows cannot turn into two ends."""
    cells = (_LINE_END.sub("\n", inert(as_text(value))) for value in values)
    return ",".join(_quoted(c) if _NEEDS_QUOTES.search(c) else c for c in cells) + "\n"


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'
