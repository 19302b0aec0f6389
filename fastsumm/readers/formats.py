"""Find a file's format from its content, and read it."""

import dataclasses
import os
import re
from typing import BinaryIO

from fastsumm.document import Document
from fastsumm.errors import InputError, OptionError, first_line
from fastsumm.readers.decoding import check_encoding, decode, evident_encoding
from fastsumm.readers.plain import read_plain
from fastsumm.text.alphabet import tidy

_MARKUP = re.compile(
    rb"\s*<(?:\?xml|!--|!DOCTYPE|[A-Za-z][\w:.-]*(?:\s+[\w:.-]+\s*=|\s*/?>))", re.I
)
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")


def read(
    source: str | os.PathLike[str] | bytes | BinaryIO, *, encoding: str | None = None
) -> Document:
    """Read a paper from a path, bytes or a binary file. The format is found from the content."""
    check_encoding(encoding)
    name: str | None = None
    try:
        if isinstance(source, str | os.PathLike):
            name = os.fspath(source)
            with open(name, "rb") as file:
                data = file.read()
        elif isinstance(source, bytes | bytearray):
            data = bytes(source)
        elif not hasattr(source, "read") or not isinstance(data := source.read(), bytes):
            raise OptionError("read takes a path, bytes or a file opened in binary mode")
        return dataclasses.replace(parse(data, encoding), id=name)
    except OptionError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"{name!s:.200}: {first_line(error)}; check the path") from error
    except InputError as error:
        raise InputError(f"{name}: {error}" if name else str(error)) from error


def parse(data: bytes, encoding: str | None = None) -> Document:
    if not encoding and not evident_encoding(data) and _MARKUP.match(data):
        return _read_markup(data.lstrip())
    text, warnings = decode(data, encoding)
    if _MARKUP.match(text[:1000].encode()):
        document = _read_markup(_DECLARATION.sub("", text).encode())
    else:
        document = read_plain(tidy(text.replace("\r\n", "\n").replace("\r", "\n")))
    return dataclasses.replace(document, _warnings=tuple(warnings))


def _read_markup(data: bytes) -> Document:
    from fastsumm.readers import jats, markup

    root = markup.parse(data)
    articles = list(root.iter("article"))
    if len(articles) != 1:
        raise InputError(f"its XML (<{root.tag}>) holds {len(articles)} JATS articles, not one")
    return jats.read_jats(articles[0])
