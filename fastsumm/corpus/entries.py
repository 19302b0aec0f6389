"""An item parsed into documents, or into the reason why it holds none."""

import dataclasses
import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from fastsumm.corpus.items import Item, Reading, items
from fastsumm.corpus.listing import files
from fastsumm.document import Document
from fastsumm.errors import FastsummError, InputError
from fastsumm.readers import bioc, records
from fastsumm.readers.formats import parse


class Entry(NamedTuple):
    id: str
    document: Document | None
    error: str = ""
    record: dict[str, Any] | None = None


def load(item: Item, reading: Reading) -> Iterator[Entry]:
    """One entry, but for a file that holds a set of articles: those are ``place#1`` and so on."""
    try:
        if item.form == "error":
            raise InputError(item.content)
        if item.form == "file":
            found, warnings = parse(item.content, reading.encoding)
        elif item.form == "line":
            values, warnings = records.from_json(item.content)
            found = bioc.unfolded(values)
        else:
            found, warnings = [item.content[0]], item.content[1]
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


def _entry(place: str, found: Any, warnings: list[str], reading: Reading) -> Entry:
    name, record = place, None
    try:
        if not isinstance(found, Document):
            record = records.checked(found)
            name = records.id_of(record, reading.id_key) or place
            found = records.document_of(record, reading.text_key)
    except FastsummError as error:
        return Entry(name, None, f"{place}: {error}")
    document = dataclasses.replace(found, id=name, _warnings=(*warnings, *found._warnings))
    return Entry(name, document, "", record)


def entries(inputs: Iterable[str | os.PathLike[str]], reading: Reading) -> Iterator[Entry]:
    for path in files(inputs):
        for item in items(path, reading):
            yield from load(item, reading)
