"""How each output format goes to a stream, and how its parts are written and read back."""

import codecs
import csv
import io
import itertools
import json
from collections.abc import Callable, Iterator, Sequence
from typing import IO, Any, NamedTuple

from fastsumm.batch.results import Result
from fastsumm.errors import OptionError
from fastsumm.extras import require
from fastsumm.render import listing, sheet

Record = dict[str, Any]
FORMATS = ("jsonl", "parquet", "csv", "html")


class StreamFormat(NamedTuple):
    opening: str
    entry: Callable[[str], str]  # from a line of JSON
    closing: str = ""


class PartFormat(NamedTuple):
    suffix: str
    write: Callable[[list[Result], Sequence[str], IO[bytes]], None]
    read: Callable[[IO[bytes], Sequence[str]], Iterator[Record]]  # ValueError on damage
    stored: Callable[[bytes], list[Result]]  # its records, ready to be written again


def stream_format(form: str, keep: Sequence[str], encoding: str | None = None) -> StreamFormat:
    if form == "jsonl":
        return StreamFormat("", lambda line: f"{line}\n")
    if (codec := codecs.lookup(encoding or "utf-8").name) not in ("utf-8", "utf-8-sig"):
        raise OptionError(f'{form} is UTF-8, not {encoding}; open the file with encoding="utf-8"')
    if form == "html":
        return StreamFormat(
            listing.OPENING, lambda line: listing.article(json.loads(line)), listing.CLOSING
        )
    mark = sheet.BYTE_ORDER_MARK if codec == "utf-8" else ""  # the other codec writes its own
    return StreamFormat(mark + sheet.header(keep), lambda line: sheet.row(json.loads(line), keep))


def part_format(form: str) -> PartFormat:
    """A page is made from parts of JSON Lines."""
    if form == "parquet":
        require("pyarrow", "parquet", "Parquet")
        from fastsumm.batch import parquet_parts

        return PartFormat(form, parquet_parts.write, parquet_parts.read, parquet_parts.stored)
    suffix, read = ("csv", _read_sheet) if form == "csv" else ("jsonl", _read_lines)

    def write(results: list[Result], keep: Sequence[str], file: IO[bytes]) -> None:
        text = stream_format(suffix, keep)
        entries = (r.line if r.stored else text.entry(r.line) for r in results)
        file.write((text.opening + "".join(entries)).encode())

    def stored(data: bytes) -> list[Result]:
        lines = list(io.StringIO(data.decode("utf-8-sig"), newline=""))
        if form == "csv":  # a cell may hold line breaks
            reader = csv.reader(lines)
            ends = [reader.line_num for _ in reader]
            lines = ["".join(lines[start:end]) for start, end in itertools.pairwise(ends)]
        return [Result(line, stored=True) for line in lines]

    return PartFormat(suffix, write, read, stored)


def _read_lines(file: IO[bytes], keep: Sequence[str]) -> Iterator[Record]:
    for line in file:
        record = json.loads(line)
        if not line.endswith(b"\n") or not isinstance(record["id"], str):
            raise ValueError("cut off, or no record")
        yield record


def _read_sheet(file: IO[bytes], keep: Sequence[str]) -> Iterator[Record]:
    text, opening = file.read().decode(), stream_format("csv", keep).opening
    if not text.startswith(opening) or not text.endswith("\n"):
        raise ValueError("cut off, or saved by a spreadsheet")
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    own = len(sheet.COLUMNS)
    try:
        for cells in csv.reader(io.StringIO(text[len(opening) :], newline=""), strict=True):
            values = [cell or None for cell in cells]
            record: Record = dict(zip(sheet.COLUMNS, values[:own], strict=True))
            yield record | {"kept": dict(zip(keep, values[own:], strict=True))}
    except csv.Error as error:
        raise ValueError(error) from error
