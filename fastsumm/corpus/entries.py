"""An item parsed into a document, or into the reason why it is none."""

import dataclasses
import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from fastsumm.corpus.items import Item, items
from fastsumm.corpus.listing import files
from fastsumm.document import Document
from fastsumm.errors import FastsummError, InputError
from fastsumm.readers import records
from fastsumm.readers.formats import parse


class Reading(NamedTuple):
    """How to read a corpus."""

    text_key: str | None = None
    id_key: str | None = None
    encoding: str | None = None


class Entry(NamedTuple):
    id: str
    document: Document | None
    error: str = ""
    record: dict[str, Any] | None = None


def load(item: Item, reading: Reading) -> Entry:
    name, record = item.place, None
    try:
        if item.form == "error":
            raise InputError(item.content)
        if item.form == "file":
            document = parse(item.content, reading.encoding)
        else:
            record, warnings = records.from_json(item.content, reading.encoding)
            name = records.id_of(record, reading.id_key) or name
            document = records.document_of(record, reading.text_key, warnings)
    except FastsummError as error:
        return Entry(name, None, f"{item.place}: {error}")
    return Entry(name, dataclasses.replace(document, id=name), "", record)


def entries(inputs: Iterable[str | os.PathLike[str]], reading: Reading) -> Iterator[Entry]:
    for path in files(inputs):
        for item in items(path):
            yield load(item, reading)
