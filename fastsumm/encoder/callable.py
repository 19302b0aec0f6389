"""An encoder that the user brings: any callable from a list of sentences to vectors."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fastsumm.encoder.base import Embeddings
from fastsumm.errors import ModelError, first_line


class CallableEncoder:
    device = "cpu"  # wherever it really runs is its own affair

    def __init__(self, function: Callable[[list[str]], Any]) -> None:
        self._function = function
        named = function if hasattr(function, "__qualname__") else type(function)
        self.signature = f"encoder={named.__module__}.{named.__qualname__}"

    def embed(self, sentences: Sequence[str]) -> Embeddings:
        texts = list(sentences)
        made = self._function(texts) if texts else np.empty((0, 1))
        try:
            vectors = np.ascontiguousarray(
                made.toarray() if hasattr(made, "toarray") else made, np.float32
            )
        except (TypeError, ValueError) as error:
            raise ModelError(
                f"the encoder gave no array of numbers: {first_line(error)}"
            ) from error
        if vectors.ndim != 2 or len(vectors) != len(texts) or not vectors.shape[1]:
            raise ModelError(
                f"the encoder gave shape {vectors.shape} for {len(texts)} sentences; "
                "it must give one vector a sentence"
            )
        if not np.abs(vectors).max(initial=0) < 1e15:
            raise ModelError("the encoder gave values that are not finite, or too large to square")
        return Embeddings(vectors, np.zeros(len(texts), bool))
