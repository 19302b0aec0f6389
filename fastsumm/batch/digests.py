"""Digests of inputs, by which a moved or touched file is known for the same."""

import io
from typing import IO, Any

import xxhash

from fastsumm.corpus.listing import is_special, open_file

_CHUNK = 2**20


def digest_of_bytes(data: bytes) -> str:
    return xxhash.xxh3_128_hexdigest(data)


def digest_of_file(path: str) -> str:
    return "special" if is_special(path) else Digesting(path).finish()


class Digesting:
    """Takes a file's digest from the bytes that a reader fetches anyway."""

    def __init__(self, path: str) -> None:
        self._path, self._hash = path, xxhash.xxh3_128()
        self._length = 0  # of the start that is in the hash
        self._ended = False

    def open(self, path: str) -> IO[bytes]:
        return io.BufferedReader(_Watched(open_file(path), self))

    def saw(self, place: int, data: bytes) -> None:
        if place <= self._length:
            self._ended |= not data
            self._hash.update(new := data[self._length - place :])
            self._length += len(new)

    def finish(self) -> str:
        """Reads whatever the reader passed over."""
        try:
            if not self._ended:
                with self.open(self._path) as file:
                    if file.seekable():
                        file.seek(self._length)
                    while file.read(_CHUNK):
                        pass
        except ConnectionError:
            raise
        except OSError:  # reading it gives its error record
            return "unreadable"
        return self._hash.hexdigest()


class _Watched(io.RawIOBase):
    def __init__(self, file: Any, watcher: Digesting) -> None:
        self._file, self._watcher, self._at = file, watcher, 0

    def readinto(self, buffer: Any) -> int:
        data = self._file.read1(len(buffer))
        self._watcher.saw(self._at, data)
        self._at += len(data)
        buffer[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = self._file.seek(offset, whence)
        return self._at

    def tell(self) -> int:
        return self._at

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._file.seekable()

    def close(self) -> None:
        self._file.close()
        super().close()
