"""A GPU's encoder stays in the parent, which lends it to every worker. These are the two ends."""

import functools
import itertools
from collections.abc import Sequence
from typing import Any

from fastsumm.batch.processes import Parent
from fastsumm.encoder.ahead import deferring_errors
from fastsumm.encoder.base import GPU_GATHER, Embeddings, Pending, SentenceEncoder
from fastsumm.errors import ModelError


class BorrowedEncoder(SentenceEncoder):
    """In a worker, which goes on reading and clustering while its sentences are encoded."""

    device, gather, signature = "cuda", GPU_GATHER, ""

    def __init__(self, parent: Parent, signature: str) -> None:
        self._parent, self.signature, self._numbers = parent, signature, itertools.count()

    def embed(self, texts: Sequence[str]) -> Embeddings:
        return self.start(texts).result()

    def start(self, texts: Sequence[str]) -> Pending:
        number = next(self._numbers)
        self._parent.send("start", (number, list(texts)))
        return Pending(functools.partial(self._result, number))

    def _result(self, number: int) -> Embeddings:
        self._parent.send("result", number)
        if isinstance(found := self._parent.receive(), Exception):
            raise found
        return found


class Loans:
    """In the parent: what one worker has asked of the encoder during one shard."""

    def __init__(self, encoder: SentenceEncoder | None) -> None:
        self._encoder: Any = encoder
        self._pending: dict[int, Pending] = {}

    def start(self, number: int, texts: list[str]) -> None:
        self._pending[number] = deferring_errors(self._encoder, texts)

    def result(self, number: int) -> Embeddings | ModelError:
        """The worker finds the document that caused an error. A broken device stops the run."""
        try:
            return self._pending.pop(number).result()
        except ModelError as error:
            return error

    def close(self) -> None:
        while self._pending:
            self._pending.popitem()[1].cancel()
