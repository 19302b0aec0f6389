"""Compressed streams, known by their first bytes."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from typing import IO, Any

from fastsumm.extras import require

# What a damaged or cut-off stream or archive raises.
DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    NotImplementedError,
    lzma.LZMAError,
    zlib.error,
    tarfile.TarError,
    zipfile.BadZipFile,
)
HEAD = 65536
_LONG = 2**31  # the window of zstd --long=31


class _Rewound(io.RawIOBase):
    """A stream with the bytes that were already read from it put back in front."""

    def __init__(self, head: bytes, rest: IO[bytes], failure: Exception | None) -> None:
        self._head, self._rest, self._failure = io.BytesIO(head), rest, failure

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer))
        if not data and self._failure:
            raise self._failure
        data = data or _some(self._rest, len(buffer))
        buffer[: len(data)] = data
        return len(data)


class _Zstandard(io.RawIOBase):
    """The library's own reader takes a cut-off frame for the end of the file."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._library = require("zstandard", "zstd", "a zstd file")
        self._stream, self._ready, self._unused = stream, io.BytesIO(), b""
        self._frame: Any = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (count := self._ready.readinto(buffer)):
            data = self._unused or self._stream.read(1024)  # which expands to 32 MB at most
            if not data:
                if self._frame:
                    raise EOFError("the zstd stream is cut off")
                return 0
            self._frame = (
                self._frame or self._library.ZstdDecompressor(max_window_size=_LONG).decompressobj()
            )
            try:
                self._ready, self._unused = io.BytesIO(self._frame.decompress(data)), b""
            except self._library.ZstdError as error:
                raise OSError(str(error)) from error
            if self._frame.eof:
                self._unused, self._frame = self._frame.unused_data, None
        return count


def _some(stream: IO[bytes], size: int) -> bytes:
    """One read, so that the data before a damaged place is not lost with it."""
    return getattr(stream, "read1", stream.read)(size)


def peeked(stream: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    """The first bytes, and a stream that still starts with them."""
    head, failure = b"", None
    try:
        while len(head) < HEAD and (more := _some(stream, HEAD - len(head))):
            head += more
    except DAMAGE as error:
        failure = error
    if type(stream) is io.BufferedReader and not failure and stream.seekable():
        stream.seek(-len(head), io.SEEK_CUR)
        return head, stream
    return head, io.BufferedReader(_Rewound(head, stream, failure), HEAD)


def unpacked(head: bytes, stream: IO[bytes]) -> Any:
    openers: dict[int, Any] = {0x1F: gzip.open, 0xFD: lzma.open, 0x42: bz2.open}
    return openers[head[0]](stream) if head[0] in openers else io.BufferedReader(_Zstandard(stream))
