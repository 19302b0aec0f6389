"""An item parsed into documents, or into the reason why it holds none."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from fastsumm.corpus.containers import Item, ReadOptions
from fastsumm.corpus.items import items
from fastsumm.corpus.listing import SPECIAL, files, is_special
from fastsumm.document import Document, amended
from fastsumm.errors import FastsummError, InputError, reporting_memory
from fastsumm.readers import completeness
from fastsumm.readers.records import generic, read_json_line
from fastsumm.readers.registry import parse
from fastsumm.readers.source import Source


class Entry(NamedTuple):
    id: str
    document: Document | None
    error: str = ""
    record: dict[str, Any] | None = None


@reporting_memory
def contents(item: Item, reading: ReadOptions) -> tuple[list[Any], list[str]]:
    """The item's Documents or records, and any warning about all of them."""
    if item.form == "error":
        raise InputError(item.content)
    if item.form == "row":
        record, warnings = item.content
        return [record], warnings
    if item.form == "line":
        return read_json_line(source := Source(item.content, item.place)), source.warnings
    found = parse(source := Source(item.content, item.place, reading.encoding))
    if len(found) == 1 and isinstance(found[0], Document):
        source.warnings += completeness.of_file(found[0], source)
    return found, source.warnings


def load(item: Item, reading: ReadOptions) -> Iterator[Entry]:
    """One entry, or one for each article of a set, under its own id or as ``place#1`` and so on."""
    try:
        found, warnings = contents(item, reading)
    except RecursionError:
        yield Entry(item.place, None, f"{item.place}: its markup is nested too deeply to read")
        return
    except FastsummError as error:
        yield Entry(item.place, None, f"{item.place}: {error}")
        return
    for number, each in enumerate(found, 1):
        place = f"{item.place}#{number}" if len(found) > 1 else item.place
        in_set = len(found) > 1 or item.form == "member"
        yield _entry(place, each, warnings, reading, in_set)


def _entry(
    place: str, found: Any, warnings: list[str], reading: ReadOptions, in_set: bool
) -> Entry:
    name, record = place, None
    try:
        if isinstance(found, Document):
            name = (in_set and found.id) or place
        else:
            record = generic.checked(found)
            name = generic.id_of(record, reading.id_key, reading.text_key) or place
            found = reporting_memory(generic.document_of)(record, reading.text_key)
            if not reading.text_key:  # or the user has chosen what to leave out
                warnings = [*warnings, *completeness.of_record(found, record)]
    except FastsummError as error:
        return Entry(name, None, f"{place}: {error}", record)
    document = amended(found, id=name, _warnings=(*warnings, *found._warnings))
    return Entry(name, document, "", record)


def entries(inputs: Iterable[str | os.PathLike[str]], reading: ReadOptions) -> Iterator[Entry]:
    names = dict.fromkeys(named := list(map(str, inputs)))
    for path in files(named):
        stray = path not in names and is_special(path)
        for item in [Item(path, "error", SPECIAL)] if stray else items(path, reading):
            yield from load(item, reading)
