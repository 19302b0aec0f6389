"""From options to an encoder."""

import functools
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from fastsumm.encoder.base import DEFAULT_MODEL, EncoderOptions, SentenceEncoder
from fastsumm.encoder.callable import CallableEncoder
from fastsumm.errors import OptionError

if TYPE_CHECKING:
    from fastsumm.encoder.onnx_encoder import OnnxEncoder


def load_encoder(options: EncoderOptions) -> SentenceEncoder:
    return CallableEncoder(options.encoder) if options.encoder else _onnx_encoder(options)


def _onnx_encoder(options: EncoderOptions) -> "OnnxEncoder":
    from fastsumm.encoder.onnx_encoder import OnnxEncoder

    model = options.model or DEFAULT_MODEL
    return OnnxEncoder(model, options.device, options.precision, options.threads)


class Encoder:
    """Sentence vectors from a BERT checkpoint, given by hub name or folder.

    The checkpoint is exported to ONNX on first use. ``precision`` defaults to fp32 on a CPU and
    fp16 on a GPU; ``threads`` to the available cores. An Encoder is thread-safe and picklable.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] = DEFAULT_MODEL,
        *,
        device: str = "auto",
        precision: str | None = None,
        threads: int | None = None,
    ) -> None:
        self._arguments: dict[str, Any] = {
            "model": os.fspath(model) if isinstance(model, os.PathLike) else model or "",
            "device": device or "",
            "precision": precision,
            "threads": threads,
        }
        self._loaded = _onnx_encoder(EncoderOptions(**self._arguments))
        self.device: str = self._loaded.device
        self.precision: str = self._loaded.precision

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Encoder, **self._arguments), ()

    @property
    def signature(self) -> str:
        """The model, its digest, the kind of device and the precision."""
        return self._loaded.signature

    def encode(self, sentences: Iterable[str]) -> np.ndarray:
        """A float32 array with one row for each sentence. Text past the token limit is cut."""
        texts = list(sentences) if isinstance(sentences, Iterable) else [sentences]
        if isinstance(sentences, str) or not all(isinstance(text, str) for text in texts):
            raise OptionError("encode takes a list of strings; put a single sentence in a list")
        return self._loaded.embed(texts).vectors
