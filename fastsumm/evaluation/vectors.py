"""Sentence vectors kept on disk, so that a sweep or a resumed run encodes nothing twice."""

import hashlib
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fastsumm.encoder.base import Embeddings, SentenceEncoder
from fastsumm.errors import InputError, first_line

FORMAT = 1


class _Held(NamedTuple):
    vector: np.ndarray
    truncated: bool
    seconds: float


class CachedEncoder:
    """Stands in for an encoder, and keeps account of the time that encoding takes."""

    def __init__(self, encoder: SentenceEncoder, folder: Path | None) -> None:
        self._encoder = encoder
        self.signature, self.device = encoder.signature, encoder.device
        name = f"{hashlib.sha256(self.signature.encode()).hexdigest()[:16]}-v{FORMAT}.sqlite"
        self._path = folder / name if folder else None
        self._held: dict[str, _Held] = {}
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

    def embed(self, texts: Sequence[str]) -> Embeddings:
        started = time.perf_counter()
        try:
            self._fetch([text for text in dict.fromkeys(texts) if text not in self._held])
        except sqlite3.Error as error:
            raise self._failure(error) from error
        held = [self._held[text] for text in texts]
        self.owed += sum(each.seconds for each in held)
        self.spent += time.perf_counter() - started
        vectors = np.array([each.vector for each in held])
        return Embeddings(vectors, np.array([each.truncated for each in held], bool))

    def _fetch(self, texts: list[str]) -> None:
        missing = {}
        for text in texts:
            key = hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()[:16]
            query = self._store.execute("select vector, cut from vectors where key = ?", [key])
            if row := query.fetchone():
                vector, cut = row
                self._held[text] = _Held(np.frombuffer(vector, np.float32), bool(cut), np.nan)
            else:
                missing[text] = key
        if not missing:
            return
        started = time.perf_counter()
        vectors, cut = self._encoder.embed(list(missing))
        each = (time.perf_counter() - started) / len(missing)
        with self._store:
            for (text, key), vector, long in zip(
                missing.items(), vectors, cut.tolist(), strict=True
            ):
                self._held[text] = _Held(vector, long, each)
                if self._path:
                    row = (key, vector.tobytes(), long)
                    self._store.execute("insert or replace into vectors values (?, ?, ?)", row)

    def _failure(self, error: Exception) -> InputError:
        return InputError(
            f"{self._path}: the vector cache fails ({first_line(error)}); delete it, or --no-cache"
        )
