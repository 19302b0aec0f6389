"""An item parsed into documents, or into the reason why it holds none."""

import dataclasses
import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from fastsumm.corpus.containers import Item, ReadOptions
from fastsumm.corpus.items import items
from fastsumm.corpus.listing import files
from fastsumm.document import Document
from fastsumm.errors import FastsummError, InputError
from fastsumm.readers.records import generic, read_json_line
from fastsumm.readers.registry import parse
from fastsumm.readers.source import Source


class Entry(NamedTuple):
    id: str
    document: Document | None
    error: str = ""
    record: dict[str, Any] | None = None


def contents(item: Item, reading: ReadOptions) -> tuple[list[Any], list[str]]:
    """The item's Documents or records, and any warning about all of them."""
    if item.form == "error":
        raise InputError(item.content)
    if item.form == "row":
        record, warnings = item.content
        return [record], warnings
    source = Source(item.content, item.place, reading.encoding if item.form == "file" else None)
    return (parse if item.form == "file" else read_json_line)(source), source.warnings


def load(item: Item, reading: ReadOptions) -> Iterator[Entry]:
    """One entry, but for a file that holds a set of articles: those are ``place#1`` and so on."""
    try:
        found, warnings = contents(item, reading)
    except RecursionError:
        yield Entry(item.place, None, f"{item.place}: its markup is nested too deeply to read")
        return
    except FastsummError as error:
        yield Entry(item.place, None, f"{item.place}: {error}")
        return
    for number, each in enumerate(found, 1):
        yield _entry(
            f"{item.place}#{number}" if len(found) > 1 else item.place, each, warnings, reading
        )


def _entry(place: str, found: Any, warnings: list[str], reading: ReadOptions) -> Entry:
    name, record = place, None
    try:
        if not isinstance(found, Document):
            record = generic.checked(found)
            name = generic.id_of(record, reading.id_key) or place
            found = generic.document_of(record, reading.text_key)
    except FastsummError as error:
        return Entry(name, None, f"{place}: {error}")
    document = dataclasses.replace(found, id=name, _warnings=(*warnings, *found._warnings))
    return Entry(name, document, "", record)


def entries(inputs: Iterable[str | os.PathLike[str]], reading: ReadOptions) -> Iterator[Entry]:
    for path in files(inputs):
        for item in items(path, reading):
            yield from load(item, reading)
