"""The documents inside a file, still unparsed. Nothing is unpacked to disk or held whole."""

import functools
import io
import json
from collections.abc import Callable, Iterator
from typing import IO

from fastsumm import limits
from fastsumm.corpus import archives, parquet, tables, tagged, xml_sets
from fastsumm.corpus.containers import Container, Item, ReadOptions
from fastsumm.corpus.listing import open_file
from fastsumm.errors import OUT_OF_MEMORY, InputError, OptionError, first_line
from fastsumm.readers.compression import DAMAGE, peeked, unpacked
from fastsumm.readers.registry import container_of
from fastsumm.readers.source import Source

_DEEPEST = 4  # layers of archives and compression


def items(
    path: str,
    reading: ReadOptions,
    name: str | None = None,
    opener: Callable[[str], IO[bytes]] | None = None,
) -> Iterator[Item]:
    try:
        stream = (opener or open_file)(path)
    except (ConnectionError, TimeoutError):
        raise
    except OSError as error:
        yield Item(name or path, "error", f"{first_line(error)}; check the path")
        return
    with stream:
        yield from items_of(stream, name or path, reading)


def items_of(stream: IO[bytes], place: str, reading: ReadOptions, depth: int = 0) -> Iterator[Item]:
    """Damage ends a file with one error item. A lost connection is raised: it may come back."""
    try:
        yield from _inside(stream, place, reading, depth)
    except (ConnectionError, TimeoutError, OptionError):
        raise
    except (*DAMAGE, InputError) as error:
        yield _failure(place, error)
    except MemoryError:
        yield Item(place, "error", OUT_OF_MEMORY)


def _failure(place: str, error: Exception) -> Item:
    plain = isinstance(error, InputError) or getattr(error, "errno", None)
    message = first_line(error) if plain else f"damaged or cut off ({first_line(error)})"
    return Item(place, "error", message)


def _inside(source: IO[bytes], place: str, reading: ReadOptions, depth: int) -> Iterator[Item]:
    if depth > _DEEPEST:
        raise InputError("archives are nested too deeply; unpack the outer ones")
    head, stream = peeked(source)
    if container := container_of(Source(head, place)):
        seekable = source if depth == 0 and getattr(source, "seekable", bool)() else None
        inner = functools.partial(items_of, reading=reading, depth=depth + 1)
        yield from _OPENERS[container](Container(place, head, stream, seekable, reading, inner))
    else:
        yield Item(place, "file", limits.read_bounded(stream))


def _compressed(file: Container) -> Iterator[Item]:
    return file.items_of(unpacked(file.head, file.stream), file.place)


def _json_lines(file: Container) -> Iterator[Item]:
    encoding = file.options.encoding or json.detect_encoding(file.head)
    # Stray bytes pass through, so that each line is decoded, and can fail, on its own.
    text = io.TextIOWrapper(file.stream, encoding, "surrogateescape")
    most, number = limits.BYTES.value, 0
    try:
        while line := text.readline(most + 1):
            number += 1
            if len(data := line.encode("utf-8", "surrogateescape")) > most:
                while line and line[-1] != "\n":
                    line = text.readline(2**20)
                yield _failure(f"{file.place}:{number}", limits.BYTES.refusal())
            elif not line.isspace():
                yield Item(f"{file.place}:{number}", "line", data)
    except UnicodeError as error:
        raise InputError(f"it is not valid {encoding} after line {number}") from error


_OPENERS: dict[str, Callable[[Container], Iterator[Item]]] = {
    "compressed": _compressed,
    "tar": archives.tar_items,
    "zip": archives.zip_items,
    "Parquet": parquet.parquet_items,
    "XML set": xml_sets.xml_set_items,
    "citation list": tagged.tagged_items,
    "table": tables.table_items,
    "JSON Lines": _json_lines,
}
