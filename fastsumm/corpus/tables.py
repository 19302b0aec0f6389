"""The rows of CSV and TSV."""

import csv
import io
import itertools
import json
import re
from collections.abc import Iterator
from typing import IO

from fastsumm import limits
from fastsumm.corpus.containers import Container, Item
from fastsumm.errors import InputError, first_line
from fastsumm.readers.decoding import decode
from fastsumm.readers.records import exports
from fastsumm.readers.records.generic import TEXT_KEYS
from fastsumm.readers.registry import CONTAINER_NAME

_STRAY = re.compile("[\udc80-\udcff]")  # bytes that are not UTF-8
_HEADER_WITHIN = 30  # lines: spreadsheets put titles and notes above the header
_VALUE = re.compile(r"\W*\d.*|.{80,}", re.S)  # a number, a date or a text: no column's name


def lines_of(file: Container) -> Iterator[str]:
    text = io.TextIOWrapper(file.stream, _encoding(file), "surrogateescape", newline="")
    return iter(lambda: _line(text), "")


def _encoding(file: Container) -> str:
    return file.options.encoding or json.detect_encoding(file.head)  # by its mark; else UTF-8


def table_items(file: Container) -> Iterator[Item]:
    """Rows are numbered by the line they start on. The header is the line that names the text."""
    lines = lines_of(file)
    csv.field_size_limit(max(csv.field_size_limit(), min(limits.BYTES.value, 2**31 - 1)))
    try:
        above, delimiter, header = _find_header(lines, file.options.text_key)
    except InputError as error:
        yield Item(file.place, "error", str(error), since=2)
        return
    layout = exports.layout_of(dict.fromkeys(header))
    # The first release took other tables for one paper, refused them, or misplaced their header.
    named = {name.lower() for name in header} & {*TEXT_KEYS, str(file.options.text_key).lower()}
    since = 1 if named and CONTAINER_NAME.search(file.place) else 2
    # In a TSV that was never quoted, a text may open with a quotation mark.
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    if delimiter == "\t" and _unquoted(file.head, _encoding(file)):
        reader = csv.reader(lines, delimiter=delimiter, quoting=csv.QUOTE_NONE)
    while True:
        number = above + reader.line_num + 1
        try:
            cells = next(reader)
            if layout and cells and cells[0].lstrip('\ufeff"').rstrip('"') == header[0]:
                continue  # exports of 500 or 1,000 citations each get joined end to end
            if "".join(cells).strip():
                record, warnings = record_of(
                    header, exports.aligned(header, cells) if layout else cells
                )
                if delimiter == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
                    warnings.append("a quoted cell holds tabs and lines; a stray quote joins rows")
                yield Item(f"{file.place}:{number}", "row", (record, warnings), since)
        except StopIteration:
            return
        except (csv.Error, InputError) as error:
            last = above + reader.line_num
            where = f"the row on lines {number} to {last}" if last > number else "the row"
            yield Item(f"{file.place}:{number}", "error", f"{where} cannot be read: {error}", since)


def _line(text: IO[str]) -> str:
    try:
        line = text.readline(limits.BYTES.value + 1)
    except UnicodeError as error:
        raise InputError(f"{first_line(error)}; set its encoding") from error
    limits.BYTES.check(len(line))
    return line


def _unquoted(head: bytes, encoding: str) -> bool:
    sample = io.StringIO(head.decode(encoding, "ignore"), newline="")
    try:
        list(csv.reader(sample, delimiter="\t", strict=True))
    except csv.Error as error:
        return "expected after" in str(error)
    return False


def _find_header(lines: Iterator[str], text_key: str | None) -> tuple[int, str, list[str]]:
    first, widest = "", 0  # the most cells of a line above that could be the header itself
    for number, line in enumerate(itertools.islice(lines, _HEADER_WITHIN), 1):
        splits = [
            (next(csv.reader([line], delimiter=d, skipinitialspace=True), []), d) for d in ",;\t|"
        ]
        splits.sort(key=lambda split: -len(split[0]))
        for cells, delimiter in splits:
            names = [_mended(cell)[0].strip() for cell in cells]
            # A row of data may hold the word "Article".
            is_row = first and (widest >= max(2, sum(map(bool, names))) or _has_values(names))
            if (text_key or not is_row) and _names_text(names, text_key):
                return number, delimiter, names
        names = [cell.strip() for cell in splits[0][0]]
        if not _has_values(names) and (filled := sum(map(bool, names))) > widest:
            first, widest = line.strip(), filled
        first = first or line.strip()
    raise InputError(
        f"no column {text_key or 'text'!r} in a table that starts {first[:80]!r}; "
        "name one with --text-key"
    )


def _has_values(cells: list[str]) -> bool:
    return any(map(_VALUE.fullmatch, cells))


def _names_text(names: list[str], text_key: str | None) -> bool:
    """Whether this header has the column to summarize. It is an error if two could be."""
    for keys in [[text_key.lower()]] if text_key else [TEXT_KEYS[:1], TEXT_KEYS, ["abstract"]]:
        found = [name for name in names if name.lower() in keys]
        if len(set(found)) < len(found):
            raise InputError(f"two columns are named {found[0]!r}; rename one")
        if len({name.lower() for name in found}) > 1:
            either = " or ".join(map(repr, found))
            raise InputError(f"its text may be the column {either}; name one with --text-key")
        if found:
            return True
    layout = None if text_key else exports.layout_of(header := dict.fromkeys(names))
    if layout and not exports.has_abstracts(layout, header):
        raise InputError(
            "this export has no abstracts; export it again with them (from PubMed, in the format "
            "'PubMed'), or name a column with --text-key"
        )
    return bool(layout)


def _mended(cell: str) -> tuple[str, list[str]]:
    return decode(cell.encode("utf-8", "surrogateescape")) if _STRAY.search(cell) else (cell, [])


def record_of(header: list[str], cells: list[str]) -> tuple[dict[str, str], list[str]]:
    if any(cells[len(header) :]) or any(header[len(cells) :]):
        raise InputError(
            f"it has {len(cells)} cells and the header {len(header)}; check its quotes"
        )
    mended = [_mended(cell) for cell in cells]
    record = {name: text for name, (text, _) in zip(header, mended, strict=False)}
    return record, [warning for _, warnings in mended for warning in warnings][:1]
