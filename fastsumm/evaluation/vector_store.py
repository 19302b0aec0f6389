"""The file that keeps one encoder's sentence vectors."""

import contextlib
import hashlib
import itertools
import logging
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np

from fastsumm.encoder.base import Embeddings
from fastsumm.errors import InputError, first_line

FORMAT = 1
_ROWS_AT_ONCE = 333  # every SQLite takes 999 values in a statement
_TABLE = "create table if not exists vectors (key blob primary key, vector blob, cut int)"
Stored = tuple[np.ndarray, bool, float]  # a row of Embeddings


def key_of(text: str) -> bytes:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()[:16]


class VectorStore:
    """A thread writes, so that a GPU does not wait for the disk. A read sees all earlier writes."""

    def __init__(self, folder: Path, signature: str) -> None:
        name = hashlib.sha256(signature.encode()).hexdigest()[:16]
        self._path = folder / f"{name}-v{FORMAT}.sqlite"
        self._writer = ThreadPoolExecutor(1, "vector cache")
        self._writing: Future[None] | None = None
        with self._reporting():
            folder.mkdir(parents=True, exist_ok=True)
            self._file = sqlite3.connect(self._path, timeout=60, check_same_thread=False)
            self._file.execute("pragma page_size = 16384")  # the usual page holds one or two rows
            self._file.execute(_TABLE)

    def read(self, keys: Sequence[bytes]) -> dict[bytes, Stored]:
        self._wait()
        stored = {}
        with self._reporting():
            for first in range(0, len(keys), _ROWS_AT_ONCE):
                some = keys[first : first + _ROWS_AT_ONCE]
                query = f"select * from vectors where key in ({','.join('?' * len(some))})"
                for key, vector, cut in self._file.execute(query, some):
                    stored[key] = np.frombuffer(vector, np.float32), bool(cut), np.nan
        return stored

    def write(self, keys: Sequence[bytes], found: Embeddings) -> None:
        """If this fails, every later call does."""
        self._wait()
        rows = list(zip(keys, found.vectors, found.truncated.tolist(), strict=True))
        self._writing = self._writer.submit(self._insert, rows)

    def close(self) -> None:
        try:
            self._wait()
        except InputError as error:  # the scores are whole all the same
            logging.getLogger("fastsumm").warning("warning: %s", error)
        finally:
            self._writer.shutdown()
            self._file.close()

    def _wait(self) -> None:
        if self._writing:
            with self._reporting():
                self._writing.result()

    def _insert(self, rows: list[tuple[bytes, np.ndarray, bool]]) -> None:
        with self._file:
            # Not executemany, which would wait for Python's lock after each row.
            for first in range(0, len(rows), _ROWS_AT_ONCE):
                some = rows[first : first + _ROWS_AT_ONCE]
                places = ",".join(["(?,?,?)"] * len(some))
                values = list(itertools.chain.from_iterable(some))
                self._file.execute(f"insert or replace into vectors values {places}", values)

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            cause = first_line(error)
            raise InputError(
                f"{self._path}: the vector cache fails ({cause}); delete it, or --no-cache"
            ) from error
