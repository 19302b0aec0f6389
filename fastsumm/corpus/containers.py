"""A file of many documents while it is open, and the items that come out of it."""

import io
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

from fastsumm import limits


class ReadOptions(NamedTuple):
    text_key: str | None = None
    id_key: str | None = None
    encoding: str | None = None
    other_keys: tuple[str, ...] = ()  # that the caller will look up in each record


class Item(NamedTuple):
    place: str  # the file, then "!member" or ":line"
    # "file" or a set's "member" (bytes), "line" (of JSON), "row" (a dict and warnings), "error"
    form: str
    content: Any
    # The batch format that first divided a file into such items. A folder of an earlier format has
    # other records for that file, and makes them all again unless it had finished them.
    since: int = 1


class Container(NamedTuple):
    place: str
    head: bytes
    stream: IO[bytes]  # from its start
    seekable: IO[bytes] | None  # the same file, if it can be read in any order
    options: ReadOptions
    items_of: Callable[[IO[bytes], str], Iterator[Item]]  # of a file within this one

    def whole(self) -> IO[bytes]:
        return self.seekable or io.BytesIO(limits.read_bounded(self.stream))

    def inside(self, stream: IO[bytes], name: str) -> Iterator[Item]:
        return self.items_of(stream, f"{self.place}!{name}")
