"""The documents inside a file, still unparsed. Nothing is unpacked to disk or held whole."""

import io
import json
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

from fastsumm import limits
from fastsumm.corpus import tables
from fastsumm.corpus.listing import open_file
from fastsumm.errors import InputError, OptionError, first_line
from fastsumm.readers.compression import DAMAGE, peeked, unpacked
from fastsumm.readers.registry import container_of
from fastsumm.readers.source import Source

# Figures and films come in the same archives as their articles.
_NO_DOCUMENT = re.compile(
    r"(^|/)(\.[^./]|__MACOSX/)|\.(jpe?g|gif|png|tiff?|eps|svg|mp4|mov|avi)$", re.I
)
_DEEPEST = 4  # layers of archives and compression


class ReadOptions(NamedTuple):
    text_key: str | None = None
    id_key: str | None = None
    encoding: str | None = None


class Item(NamedTuple):
    place: str  # the file, then "!member" or ":line"
    form: str  # "file" (bytes), "line" (bytes of JSON), "row" (a dict and warnings), or "error"
    content: Any


class _Opened(NamedTuple):
    place: str
    head: bytes
    stream: IO[bytes]  # from its start
    seekable: IO[bytes] | None  # the same file, if it can be read in any order
    options: ReadOptions
    depth: int

    def whole(self) -> IO[bytes]:
        return self.seekable or io.BytesIO(limits.read_bounded(self.stream))

    def inside(self, stream: IO[bytes], name: str) -> Iterator[Item]:
        return items_of(stream, f"{self.place}!{name}", self.options, self.depth + 1)


def items(path: str, reading: ReadOptions, name: str | None = None) -> Iterator[Item]:
    try:
        stream = open_file(path)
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
        yield from _OPENERS[container](_Opened(place, head, stream, seekable, reading, depth))
    else:
        yield Item(place, "file", limits.read_bounded(stream))


def _compressed(file: _Opened) -> Iterator[Item]:
    return _inside(unpacked(file.head, file.stream), file.place, file.options, file.depth + 1)


def _parquet(file: _Opened) -> Iterator[Item]:
    return (Item(f"{file.place}:{n}", *row) for n, row in tables.parquet_rows(file.whole()))


def _table(file: _Opened) -> Iterator[Item]:
    rows = tables.delimited_rows(
        file.head, file.stream, file.options.text_key, file.options.encoding
    )
    return (Item(f"{file.place}:{number}", *row) for number, row in rows)


def _tar(file: _Opened) -> Iterator[Item]:
    class Strict(tarfile.TarInfo):
        """tarfile takes a damaged or missing header for the end of the archive."""

        @classmethod
        def frombuf(cls, buf: Any, encoding: str, errors: str) -> Any:
            try:
                return super().frombuf(buf, encoding, errors)
            except tarfile.HeaderError as error:
                if buf == bytes(tarfile.BLOCKSIZE):
                    raise
                raise EOFError(str(error)) from error

    with tarfile.open(fileobj=file.stream, mode="r|", tarinfo=Strict, bufsize=2**16) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # it would keep them all
            if member.isfile() and not _NO_DOCUMENT.search(member.name):
                content = archive.extractfile(member)
                assert content is not None
                yield from file.inside(content, member.name)
    while file.stream.read(2**16):  # the compression's checksum comes last
        pass


def _zip(file: _Opened) -> Iterator[Item]:
    whole, place = file.whole(), file.place
    with zipfile.ZipFile(whole) as archive:
        if {"[Content_Types].xml", "mimetype"}.intersection(archive.namelist()):
            # An Office, OpenDocument or EPUB file is one document.
            whole.seek(0)
            yield Item(place, "file", limits.read_bounded(whole))
            return
        for member in archive.infolist():
            if member.is_dir() or _NO_DOCUMENT.search(member.filename):
                continue
            try:
                content = archive.open(member)
            except (RuntimeError, zipfile.BadZipFile) as error:  # encrypted, or packed unusually
                yield Item(f"{place}!{member.filename}", "error", first_line(error))
                continue
            with content:
                yield from file.inside(content, member.filename)


def _json_lines(file: _Opened) -> Iterator[Item]:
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


_OPENERS: dict[str, Callable[[_Opened], Iterator[Item]]] = {
    "compressed": _compressed,
    "tar": _tar,
    "zip": _zip,
    "Parquet": _parquet,
    "table": _table,
    "JSON Lines": _json_lines,
}
