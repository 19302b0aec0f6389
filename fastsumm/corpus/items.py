"""The documents inside a file, still unparsed: one paper, or a record a line."""

import gzip
import lzma
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from fastsumm.corpus.listing import open_file
from fastsumm.errors import first_line

_DECOMPRESSORS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open}


class Item(NamedTuple):
    place: str  # the file, and the line or member inside it
    form: str  # "file" (bytes), "line" (bytes of JSON) or "error" (a message)
    content: Any


def items(path: str) -> Iterator[Item]:
    try:
        with open_file(path) as raw:
            stream: Any = raw
            for magic, opener in _DECOMPRESSORS.items():
                if raw.peek(8).startswith(magic):  # type: ignore[attr-defined]
                    stream = opener(raw)
            if ".jsonl" not in path:
                yield Item(path, "file", stream.read())
                return
            for number, line in enumerate(stream, 1):
                if line.strip():
                    yield Item(f"{path}:{number}", "line", line)
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        yield Item(path, "error", first_line(error))
