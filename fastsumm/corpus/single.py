"""Read one paper."""

import contextlib
import dataclasses
import io
import itertools
import os
import stat
from collections.abc import Iterable
from typing import BinaryIO

from fastsumm import limits
from fastsumm.corpus.containers import Item, ReadOptions
from fastsumm.corpus.entries import load
from fastsumm.corpus.items import items, items_of
from fastsumm.corpus.listing import STDIN
from fastsumm.document import Document
from fastsumm.errors import InputError, OptionError, reporting_memory
from fastsumm.readers.compression import HEAD
from fastsumm.readers.decoding import check_encoding
from fastsumm.readers.registry import container_of
from fastsumm.readers.source import Source
from fastsumm.text.structure import structured

Input = str | os.PathLike[str] | bytes | BinaryIO
_UNNAMED = "the input"
_SMALL, _READ_ONLY = 2**22, os.O_RDONLY | getattr(os, "O_BINARY", 0)


@reporting_memory
def read(source: Input, *, encoding: str | None = None, cited_by: Iterable[Input] = ()) -> Document:
    """Read a paper from a path, a URL, bytes or a binary file. Its content tells its format.

    ``cited_by`` names JATS articles; their sentences that cite the paper become its citances.
    """
    check_encoding(encoding)
    if isinstance(cited_by, str | bytes | os.PathLike):
        raise OptionError("cited_by must be a list of files")
    reading = ReadOptions(encoding=encoding)
    name, found = _items(source, reading)
    entries = list(itertools.islice((e for item in found for e in load(item, reading)), 2))
    if failure := next((entry.error for entry in entries if entry.error), None):
        raise InputError(" ".join(failure.splitlines()))
    if len(entries) != 1:
        remedy = "several documents; use fastsumm batch" if entries else "no document"
        raise InputError(f"{name}: it holds {remedy}")
    document = entries[0].document
    assert document is not None
    if entries[0].record is not None:
        document = structured(document)
    if name == _UNNAMED and str(document.id).startswith(name):
        document = dataclasses.replace(document, id=None)
    for item in (item for citing in cited_by for item in _items(citing, reading)[1]):
        try:
            document = _with_citances(document, item)
        except InputError as error:
            raise InputError(f"{item.place}: {error}") from error
    return document


def _items(source: Input, reading: ReadOptions) -> tuple[str, Iterable[Item]]:
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        if "\n" in name or "\0" in name or len(name) > 4096:
            raise OptionError("read takes a path; give text straight to summarize")
        return name, _small_file(name) or items(name, reading)
    stream = io.BytesIO(source) if isinstance(source, bytes | bytearray) else source
    if not hasattr(stream, "read") or not isinstance(stream.read(0), bytes):
        raise OptionError("read takes a path, bytes or a file opened in binary mode")
    return _UNNAMED, items_of(stream, _UNNAMED, reading)


def _small_file(path: str) -> list[Item]:
    """In four system calls, where a stream makes ten. Each of them gives up the GIL."""
    with contextlib.suppress(OSError):  # the stream will name the cause
        status = os.stat(path)
        small = 0 < status.st_size <= min(_SMALL, limits.BYTES.value)
        if small and stat.S_ISREG(status.st_mode) and path != STDIN:
            descriptor = os.open(path, _READ_ONLY)
            try:
                data = os.read(descriptor, status.st_size + 1)
            finally:
                os.close(descriptor)
            if len(data) == status.st_size and not container_of(Source(data[:HEAD], path)):
                return [Item(path, "file", data)]
    return []


def _with_citances(paper: Document, citing: Item) -> Document:
    from fastsumm.readers import citations

    if citing.form == "error":
        raise InputError(citing.content)
    if not paper.title and not {"doi", "pmid"} & paper.metadata.keys():
        raise InputError("the cited paper has no DOI, PMID or title to look for")
    source = Source(citing.content if isinstance(citing.content, bytes) else b"")
    articles = list(source.root.iter("article")) if b"<article" in source.markup else []
    if not articles:
        raise InputError("a citing paper must be a JATS article")
    found = [citations.citing_sentences(paper, article) for article in articles]
    if sentences := tuple(sentence for each in found for sentence in each or ()):
        return dataclasses.replace(paper, citances=paper.citances + sentences)
    cause = "in no sentence of its body" if [] in found else "nowhere in its reference list"
    warning = f"{citing.place} cites the paper {cause}"
    return dataclasses.replace(paper, _warnings=(*paper._warnings, warning))
