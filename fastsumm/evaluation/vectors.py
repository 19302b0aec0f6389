"""Sentence vectors kept on disk, so that a sweep or a resumed run encodes nothing twice."""

import hashlib
import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from fastsumm.encoder.encoder import Encoder
from fastsumm.errors import InputError, first_line

FORMAT = 1


class CachedEncoder:
    """Stands in for an Encoder, and keeps account of the time that encoding takes."""

    def __init__(self, encoder: Encoder, folder: Path | None) -> None:
        self._encoder = encoder
        self.signature, self.device = encoder.signature, encoder.device
        name = f"{hashlib.sha256(self.signature.encode()).hexdigest()[:16]}-v{FORMAT}.sqlite"
        self._path = folder / name if folder else None
        self._held: dict[str, tuple[np.ndarray, bool, float]] = {}
        self.spent = 0.0  # seconds inside this object
        self.owed = 0.0  # seconds that encoding took for the sentences asked for; NaN if unknown
        try:
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            self._store = sqlite3.connect(self._path or ":memory:", timeout=60)
            self._store.execute(
                "create table if not exists vectors (key blob primary key, vector blob, cut int)"
            )
        except (OSError, sqlite3.Error) as error:
            raise self._failure(error) from error

    def next_document(self) -> None:
        self._held.clear()

    def close(self) -> None:
        self._store.close()

    def _encode(self, sentences: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
        started, texts = time.perf_counter(), list(sentences)
        try:
            self._fetch([text for text in dict.fromkeys(texts) if text not in self._held])
        except sqlite3.Error as error:
            raise self._failure(error) from error
        rows = [self._held[text] for text in texts]
        self.owed += sum(row[2] for row in rows)
        self.spent += time.perf_counter() - started
        return np.array([row[0] for row in rows]), np.array([row[1] for row in rows], bool)

    def _fetch(self, texts: list[str]) -> None:
        missing = {}
        for text in texts:
            key = hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()[:16]
            query = self._store.execute("select vector, cut from vectors where key = ?", [key])
            if row := query.fetchone():
                self._held[text] = (np.frombuffer(row[0], np.float32), bool(row[1]), np.nan)
            else:
                missing[text] = key
        if not missing:
            return
        started = time.perf_counter()
        vectors, cut = self._encoder._encode(missing)
        each = (time.perf_counter() - started) / len(missing)
        with self._store:
            for (text, key), vector, long in zip(
                missing.items(), vectors, cut.tolist(), strict=True
            ):
                self._held[text] = (vector, long, each)
                if self._path:
                    row = (key, vector.tobytes(), long)
                    self._store.execute("insert or replace into vectors values (?, ?, ?)", row)

    def _failure(self, error: Exception) -> InputError:
        return InputError(
            f"{self._path}: the vector cache fails ({first_line(error)}); delete it, or --no-cache"
        )
