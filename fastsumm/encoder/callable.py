"""An encoder that the user brings: a function from sentences to vectors, or an object's encode."""

import contextlib
import hashlib
import inspect
import threading
import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from fastsumm.encoder.base import Embeddings, SentenceEncoder, signed_prompt
from fastsumm.errors import ModelError, first_line

# What decides a SentenceTransformer's vectors, besides its weights.
_SETTINGS = ("max_seq_length", "truncate_dim", "default_prompt_name", "prompts")
# Its tokenizer fails when two threads use it, and several summarizers may share one.
_ONE_AT_A_TIME = threading.RLock()


class CallableEncoder(SentenceEncoder):
    device = "cpu"  # wherever it really runs is its own affair
    signature = ""

    def __init__(self, encoder: Any, prompt: str | None = None) -> None:
        # A SentenceTransformer can be called too, but not with sentences.
        self._function = getattr(encoder, "encode", encoder)
        is_object = self._function is not encoder
        is_module = is_object and hasattr(encoder, "state_dict")
        self._turn: Any = _ONE_AT_A_TIME if is_module else contextlib.nullcontext()
        offered = {"show_progress_bar": False, "prompt": prompt}
        taken = _parameters(self._function) if is_object else ()
        self._options = {k: v for k, v in offered.items() if k in taken and v is not None}
        self._prefix = "" if "prompt" in self._options else prompt or ""
        named = encoder if hasattr(encoder, "__qualname__") else type(encoder)
        state = f"@{_digest(encoder)}" if is_module else ""
        # An empty prompt turns a model's default prompt off, which may change its vectors.
        asked = " prompt=" if self._options.get("prompt") == "" else signed_prompt(prompt or "")
        self.signature = f"encoder={named.__module__}.{named.__qualname__}{state}{asked}"

    def embed(self, sentences: Sequence[str]) -> Embeddings:
        texts = [self._prefix + sentence for sentence in sentences]
        started = time.perf_counter()
        with self._turn:
            made = self._function(texts, **self._options) if texts else np.empty((0, 1))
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
        seconds = np.full(len(texts), (time.perf_counter() - started) / max(len(texts), 1))
        return Embeddings(vectors, np.zeros(len(texts), bool), seconds)


def _parameters(function: Any) -> tuple[str, ...]:
    try:
        return tuple(inspect.signature(function).parameters)
    except (TypeError, ValueError):  # compiled code need not tell
        return ()


def _digest(module: Any) -> str:
    """Of a PyTorch module's layers, settings and weights."""
    settings = [getattr(module, name, None) for name in _SETTINGS]
    digest = hashlib.sha256(repr([module, *settings]).encode())
    for tensor in module.state_dict().values():
        if hasattr(tensor, "dequantize"):  # a quantised module also lists types and tuples
            digest.update(tensor.dequantize().cpu().float().numpy().tobytes())
    return digest.hexdigest()[:12]
