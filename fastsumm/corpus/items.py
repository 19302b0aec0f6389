"""The documents inside a file, still unparsed. Nothing is unpacked to disk or held whole."""

import io
import json
import re
import tarfile
import zipfile
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from fastsumm import limits
from fastsumm.corpus import tables
from fastsumm.corpus.listing import open_file
from fastsumm.errors import InputError, OptionError, first_line
from fastsumm.readers.compression import DAMAGE, is_packed, peeked, unpacked
from fastsumm.readers.decoding import evident_encoding

_PACKING = r"(\.(gz|zst|zstd|xz|bz2))?$"
_LINES = re.compile(r"\.(jsonl|ndjson)" + _PACKING, re.I)
_TABLE = re.compile(r"\.[ct]sv" + _PACKING, re.I)
CONTAINER = re.compile(r"\.(jsonl|ndjson|csv|tsv|parquet|tar|tgz|zip)" + _PACKING, re.I)
# Figures and films come in the same archives as their articles.
_NO_DOCUMENT = re.compile(
    r"(^|/)(\.[^./]|__MACOSX/)|\.(jpe?g|gif|png|tiff?|eps|svg|mp4|mov|avi)$", re.I
)
_ZIP_OR_PARQUET = re.compile(rb"PK\x03\x04|PK\x05\x06|PAR1(?![ -~])")  # PAR1 is a gene too
_DEEPEST = 4  # layers of archives and compression


class Reading(NamedTuple):
    """How to read a corpus."""

    text_key: str | None = None
    id_key: str | None = None
    encoding: str | None = None


class Item(NamedTuple):
    place: str  # the file, then "!member" or ":line"
    form: str  # "file" (bytes), "line" (bytes of JSON), "row" (a dict and warnings), or "error"
    content: Any


def items(path: str, reading: Reading, name: str | None = None) -> Iterator[Item]:
    try:
        stream = open_file(path)
    except (ConnectionError, TimeoutError):
        raise
    except OSError as error:
        yield Item(name or path, "error", f"{first_line(error)}; check the path")
        return
    with stream:
        yield from items_of(stream, name or path, reading)


def items_of(stream: IO[bytes], place: str, reading: Reading, depth: int = 0) -> Iterator[Item]:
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


def _inside(source: IO[bytes], place: str, reading: Reading, depth: int) -> Iterator[Item]:
    if depth > _DEEPEST:
        raise InputError("archives are nested too deeply; unpack the outer ones")
    head, stream = peeked(source)
    if head.startswith((b"<?xml", b"<!DOCTYPE", b"<article")):  # the commonest case, kept short
        yield Item(place, "file", limits.read_bounded(stream))
    elif is_packed(head):
        yield from _inside(unpacked(head, stream), place, reading, depth + 1)
    elif head[257:262] == b"ustar":
        yield from _tar(stream, place, reading, depth)
    elif _ZIP_OR_PARQUET.match(head):
        seekable = depth == 0 and hasattr(source, "seekable") and source.seekable()
        whole = source if seekable else io.BytesIO(limits.read_bounded(stream))
        if head.startswith(b"PK"):
            yield from _zip(whole, place, reading, depth)
        else:
            yield from (Item(f"{place}:{n}", *row) for n, row in tables.parquet_rows(whole))
    elif _TABLE.search(place):
        rows = tables.delimited_rows(head, stream, reading.text_key, reading.encoding)
        yield from (Item(f"{place}:{number}", *row) for number, row in rows)
    elif _LINES.search(place) or _looks_like_lines(head):
        yield from _lines(head, stream, place, reading)
    else:
        yield Item(place, "file", limits.read_bounded(stream))


def _tar(stream: IO[bytes], place: str, reading: Reading, depth: int) -> Iterator[Item]:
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

    with tarfile.open(fileobj=stream, mode="r|", tarinfo=Strict, bufsize=2**16) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # it would keep them all
            if member.isfile() and not _NO_DOCUMENT.search(member.name):
                content = archive.extractfile(member)
                assert content is not None
                yield from items_of(content, f"{place}!{member.name}", reading, depth + 1)
    while stream.read(2**16):  # the compression's checksum comes last
        pass


def _zip(whole: IO[bytes], place: str, reading: Reading, depth: int) -> Iterator[Item]:
    with zipfile.ZipFile(whole) as archive:
        if {"[Content_Types].xml", "mimetype"}.intersection(archive.namelist()):
            # An Office, OpenDocument or EPUB file is one document.
            whole.seek(0)
            yield Item(place, "file", limits.read_bounded(whole))
            return
        for member in archive.infolist():
            name = f"{place}!{member.filename}"
            if member.is_dir() or _NO_DOCUMENT.search(member.filename):
                continue
            try:
                content = archive.open(member)
            except (RuntimeError, zipfile.BadZipFile) as error:  # encrypted, or packed unusually
                yield Item(name, "error", first_line(error))
                continue
            with content:
                yield from items_of(content, name, reading, depth + 1)


def _looks_like_lines(head: bytes) -> bool:
    """An object that ends with its line, or is longer than the head: no pretty-printed JSON."""
    text = head.decode(evident_encoding(head) or "utf-8", "ignore").lstrip()
    if not re.match(r'\{\s*"', text):
        return False
    first, newline, rest = text.partition("\n")
    try:
        return not newline or isinstance(json.loads(first), dict)
    except (ValueError, RecursionError):
        return rest.startswith('{"')


def _lines(head: bytes, stream: IO[bytes], place: str, reading: Reading) -> Iterator[Item]:
    named = reading.encoding or evident_encoding(head)
    # Latin-1 passes bytes through, so that each line is decoded, and can fail, on its own.
    text = io.TextIOWrapper(stream, named or "latin-1", "surrogateescape")
    most, number = limits.BYTES.value, 0
    try:
        while line := text.readline(most + 1):
            number += 1
            if len(line) > most:
                while line and line[-1] != "\n":
                    line = text.readline(2**20)
                yield _failure(f"{place}:{number}", limits.BYTES.refusal())
            elif not line.isspace():
                data = line.encode("utf-8" if named else "latin-1", "surrogateescape")
                yield Item(f"{place}:{number}", "line", data)
    except UnicodeError as error:
        raise InputError(f"it is not valid {named} after line {number}") from error
