"""Find a file's format from its content, and read it."""

import contextlib
import dataclasses
import os
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from fastsumm.document import Document
from fastsumm.errors import InputError, OptionError, first_line
from fastsumm.readers.decoding import check_encoding, decode, evident_encoding
from fastsumm.readers.plain import read_plain
from fastsumm.text.alphabet import tidy

_MARKUP = re.compile(
    rb"\s*<(?:\?xml|!--|!DOCTYPE|[A-Za-z][\w:.-]*(?:\s+[\w:.-]+\s*=|\s*/?>))", re.I
)
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")


Source = str | os.PathLike[str] | bytes | BinaryIO


def read(
    source: Source, *, encoding: str | None = None, cited_by: Iterable[Source] = ()
) -> Document:
    """Read a paper from a path, bytes or a binary file. The format is found from the content.

    ``cited_by`` names JATS articles; their sentences that cite the paper become its citances.
    """
    check_encoding(encoding)
    if isinstance(cited_by, str | bytes | os.PathLike):
        raise OptionError("cited_by must be a list of files")
    with _content(source) as (name, data):
        (found,), warnings = parse(data, encoding)
        document = dataclasses.replace(found, id=name, _warnings=tuple(warnings))
    for citing in cited_by:
        with _content(citing) as (name, data):
            document = _with_citances(document, name or "a citing article", data)
    return document


@contextlib.contextmanager
def _content(source: Source) -> Iterator[tuple[str | None, bytes]]:
    """A source's name and bytes. Errors inside the block gain the name."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    data: object
    try:
        if name is not None:
            with open(name, "rb") as file:
                data = file.read()
        else:
            data = source.read() if hasattr(source, "read") else source
    except (OSError, ValueError) as error:
        raise InputError(f"{name!s:.200}: {first_line(error)}; check the path") from error
    if not isinstance(data, bytes | bytearray):
        raise OptionError("read takes a path, bytes or a file opened in binary mode")
    try:
        yield name, bytes(data)
    except InputError as error:
        raise InputError(f"{name}: {error}" if name else str(error)) from error


def _with_citances(paper: Document, name: str, data: bytes) -> Document:
    from fastsumm.readers import citations, markup

    if not paper.title and not paper._identifiers:
        raise InputError("the cited paper has no DOI, PMID or title to look for")
    articles = list(markup.parse(data).iter("article")) if b"<" in data[:99] else []
    if not articles:
        raise InputError("a citing paper must be a JATS article")
    found = [citations.citing_sentences(paper, article) for article in articles]
    if sentences := tuple(sentence for each in found for sentence in each or ()):
        return dataclasses.replace(paper, citances=paper.citances + sentences)
    cause = "in no sentence of its body" if [] in found else "nowhere in its reference list"
    return dataclasses.replace(
        paper, _warnings=(*paper._warnings, f"{name} cites the paper {cause}")
    )


def parse(data: bytes, encoding: str | None = None) -> tuple[list[Any], list[str]]:
    """The Documents or records in a file, and any warning about all of them."""
    if not encoding and not evident_encoding(data) and _MARKUP.match(data):
        return [_read_markup(data.lstrip())], []
    text, warnings = decode(data, encoding)
    if _MARKUP.match(text[:1000].encode()):
        return [_read_markup(_DECLARATION.sub("", text).encode())], warnings
    return [read_plain(tidy(text.replace("\r\n", "\n").replace("\r", "\n")))], warnings


def _read_markup(data: bytes) -> Document:
    from fastsumm.readers import jats, markup

    root = markup.parse(data)
    articles = list(root.iter("article"))
    if len(articles) != 1:
        raise InputError(f"its XML (<{root.tag}>) holds {len(articles)} JATS articles, not one")
    return jats.read_jats(articles[0])
