"""Rows of CSV, TSV and Parquet: each a number, and the form and content of an item."""

import csv
import io
import itertools
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from fastsumm import limits
from fastsumm.errors import InputError, first_line
from fastsumm.extras import require
from fastsumm.readers.decoding import decode
from fastsumm.readers.records.generic import TEXT_KEYS

Rows = Iterator[tuple[int, tuple[str, Any]]]
_STRAY = re.compile("[\udc80-\udcff]")  # bytes that are not UTF-8
_HEADER_WITHIN = 30  # lines: spreadsheets put titles and notes above the header


def delimited_rows(
    head: bytes, stream: IO[bytes], text_key: str | None, encoding: str | None
) -> Rows:
    """Rows are numbered by the line they start on. The header is the line that names the text."""
    named = encoding or json.detect_encoding(head)  # by its mark or zero bytes; else UTF-8
    text = io.TextIOWrapper(stream, named, "surrogateescape", newline="")
    lines = iter(lambda: _line(text), "")
    csv.field_size_limit(max(csv.field_size_limit(), min(limits.BYTES.value, 2**31 - 1)))
    above, delimiter, header = _find_header(lines, [text_key] if text_key else TEXT_KEYS)
    # In a TSV that was never quoted, a text may open with a quotation mark.
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    if delimiter == "\t" and _unquoted(head, named):
        reader = csv.reader(lines, delimiter=delimiter, quoting=csv.QUOTE_NONE)
    while True:
        number = above + reader.line_num + 1
        try:
            cells = next(reader)
            if "".join(cells).strip():
                record, warnings = _record(header, cells)
                if delimiter == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
                    warnings.append("a quoted cell holds tabs and lines; a stray quote joins rows")
                yield number, ("row", (record, warnings))
        except StopIteration:
            return
        except (csv.Error, InputError) as error:
            last = above + reader.line_num
            where = f"the row on lines {number} to {last}" if last > number else "the row"
            yield number, ("error", f"{where} cannot be read: {error}")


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


def _find_header(lines: Iterator[str], keys: Any) -> tuple[int, str, list[str]]:
    wanted, first = {key.lower() for key in keys}, ""
    for number, line in enumerate(itertools.islice(lines, _HEADER_WITHIN), 1):
        first = first or line.strip()
        splits = [
            (next(csv.reader([line], delimiter=d, skipinitialspace=True), []), d) for d in ",;\t|"
        ]
        for cells, delimiter in sorted(splits, key=lambda split: -len(split[0])):
            names = [_mended(cell)[0].strip() for cell in cells]
            if found := [name for name in names if name.lower() in wanted]:
                if len(set(found)) < len(found):
                    raise InputError(f"two columns are named {found[0]!r}; rename one")
                return number, delimiter, names
    raise InputError(
        f"no column {keys[0]!r} in a table that starts {first[:80]!r}; name one with --text-key"
    )


def _mended(cell: str) -> tuple[str, list[str]]:
    return decode(cell.encode("utf-8", "surrogateescape")) if _STRAY.search(cell) else (cell, [])


def _record(header: list[str], cells: list[str]) -> tuple[dict[str, str], list[str]]:
    if any(cells[len(header) :]) or any(header[len(cells) :]):
        raise InputError(
            f"it has {len(cells)} cells and the header {len(header)}; check its quotes"
        )
    mended = [_mended(cell) for cell in cells]
    record = {name: text for name, (text, _) in zip(header, mended, strict=False)}
    return record, [warning for _, warnings in mended for warning in warnings][:1]


def parquet_rows(whole: IO[bytes]) -> Rows:
    parquet = require("pyarrow.parquet", "parquet", "Parquet")
    import pyarrow

    try:
        file = parquet.ParquetFile(whole, buffer_size=2**20, pre_buffer=False)
        batches = file.iter_batches(64, use_threads=False)
        for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            yield number, ("row", (row, []))
    except (pyarrow.ArrowException, UnicodeError) as error:
        raise InputError(f"damaged or cut-off Parquet ({first_line(error)})") from error
