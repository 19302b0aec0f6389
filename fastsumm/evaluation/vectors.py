"""An encoder with a memory, so that a sweep or a resumed run encodes nothing twice."""

import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fastsumm.encoder.base import Embeddings, Pending, SentenceEncoder
from fastsumm.evaluation.vector_store import Stored, VectorStore, key_of


class CachedEncoder(SentenceEncoder):
    """Stands in for an encoder, and keeps account of the time that encoding takes."""

    signature = ""

    def __init__(self, encoder: SentenceEncoder, folder: Path | None) -> None:
        self._encoder = encoder
        self.signature, self.device, self.gather = encoder.signature, encoder.device, encoder.gather
        self._store = VectorStore(folder, self.signature) if folder else None
        self._held: list[tuple[Sequence[str], Embeddings]] = []
        self.spent = 0.0  # seconds inside this object
        self.owed = 0.0  # seconds that encoding took for the sentences asked for; NaN if unknown

    def hold(self, texts: Sequence[str], found: Embeddings | None) -> None:
        """Keep the next document's vectors at hand, in place of the last one's."""
        self._held = [(texts, found)] if found else []

    def close(self) -> None:
        if self._store:
            self._store.close()

    def embed(self, texts: Sequence[str]) -> Embeddings:
        started = time.perf_counter()
        found = next((some for held, some in self._held if held == texts), None)
        if found is None:
            known = {t: row for own in self._held for t, row in _by_text(*own).items()}
            if new := [text for text in texts if text not in known]:
                self._held.append((new, self.start(new).result()))
                known |= _by_text(*self._held[-1])
            found = _stacked([known[text] for text in texts])
        self.owed += float(found.seconds.sum())
        self.spent += time.perf_counter() - started
        return found

    def start(self, texts: Sequence[str]) -> Pending:
        if (store := self._store) is None:
            return self._encoder.start(texts)
        keys = [key_of(text) for text in texts]
        stored = store.read(keys)
        missing = [at for at, key in enumerate(keys) if key not in stored]
        pending = self._encoder.start([texts[at] for at in missing])

        def result() -> Embeddings:
            found = pending.result()
            if missing:
                store.write([keys[at] for at in missing], found)
            if not stored:
                return found
            known = [at for at, key in enumerate(keys) if key in stored]
            kept = _stacked([stored[keys[at]] for at in known])
            return _interleaved(kept, known, found, missing) if missing else kept

        return Pending(result, pending.cancel)


def _rows(found: Embeddings) -> list[Stored]:
    return list(zip(found.vectors, found.truncated.tolist(), found.seconds.tolist(), strict=True))


def _by_text(texts: Sequence[str], found: Embeddings) -> dict[str, Stored]:
    return dict(zip(texts, _rows(found), strict=True))


def _interleaved(
    some: Embeddings, places: list[int], others: Embeddings, other_places: list[int]
) -> Embeddings:
    order = np.argsort(places + other_places)
    return Embeddings(*(np.concatenate(both)[order] for both in zip(some, others, strict=True)))


def _stacked(rows: list[Stored]) -> Embeddings:
    vectors, truncated, seconds = zip(*rows, strict=True) if rows else ((), (), ())
    return Embeddings(np.array(vectors, np.float32), np.array(truncated, bool), np.array(seconds))
