"""Compressed streams, known by their first bytes."""

import bz2
import io
import lzma
import struct
import tarfile
import zipfile
import zlib
from typing import IO, Any, cast

from isal import isal_zlib

from fastsumm.extras import require

# What a damaged or cut-off stream or archive raises.
DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    NotImplementedError,
    lzma.LZMAError,
    zlib.error,
    cast(type[Exception], isal_zlib.error),
    tarfile.TarError,
    zipfile.BadZipFile,
)
HEAD = 65536
_LONG = 2**31  # the window of zstd --long=31
_INFLATED_AT_ONCE = 2**14  # compressed bytes; what they hold is lost with any damage among them
_HEADER_CRC, _EXTRA, _NAME, _COMMENT = 2, 4, 8, 16  # flags of a gzip header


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


class _Gzip(io.RawIOBase):
    """isal's own reader drops the data before a cut or a wrong checksum, and zlib's is slow."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._unused = stream, b""
        self._inflater: Any = None
        self._crc = self._size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = b""
        while not data:
            if (self._inflater is None or self._inflater.eof) and not self._next_member():
                return 0
            data = self._inflater.decompress(self._unused, len(buffer))
            ended = self._inflater.eof
            self._unused = self._inflater.unused_data if ended else self._inflater.unconsumed_tail
            if not (data or ended):
                self._read_more()
        self._crc, self._size = isal_zlib.crc32(data, self._crc), self._size + len(data)
        buffer[: len(data)] = data
        return len(data)

    def _read_more(self) -> None:
        if not (more := _some(self._stream, _INFLATED_AT_ONCE)):
            raise EOFError("the gzip stream is cut off")
        self._unused += more

    def _take(self, count: int) -> bytes:
        while len(self._unused) < count:
            self._read_more()
        taken, self._unused = self._unused[:count], self._unused[count:]
        return taken

    def _next_member(self) -> bool:
        """Files may be joined end to end, with zeros between them."""
        if self._inflater and self._take(8) != struct.pack("<II", self._crc, self._size % 2**32):
            raise OSError("the gzip stream has a wrong checksum")
        self._inflater, self._unused = None, self._unused.lstrip(b"\0")
        while not self._unused:
            if not (more := _some(self._stream, _INFLATED_AT_ONCE)):
                return False
            self._unused = more.lstrip(b"\0")
        if self._take(3) != b"\x1f\x8b\x08":
            raise OSError("a gzip header is wrong or missing")
        flags = self._take(7)[0]
        if flags & _EXTRA:
            self._take(int.from_bytes(self._take(2), "little"))
        for flag in (_NAME, _COMMENT):
            while flags & flag and self._take(1) != b"\0":
                pass
        self._take(2 if flags & _HEADER_CRC else 0)
        self._inflater, self._crc, self._size = isal_zlib.decompressobj(-zlib.MAX_WBITS), 0, 0
        return True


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
    if type(stream) in (io.BufferedReader, io.BytesIO) and not failure and stream.seekable():
        stream.seek(-len(head), io.SEEK_CUR)
        return head, stream
    return head, io.BufferedReader(_Rewound(head, stream, failure), HEAD)


def unpacked(head: bytes, stream: IO[bytes]) -> Any:
    if head[0] == 0x1F:
        return io.BufferedReader(_Gzip(stream), HEAD)
    openers: dict[int, Any] = {0xFD: lzma.open, 0x42: bz2.open}
    return openers[head[0]](stream) if head[0] in openers else io.BufferedReader(_Zstandard(stream))
