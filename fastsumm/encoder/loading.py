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
    own = options.encoder
    if own is None:
        return _onnx_encoder(options)
    if type(own) is not Encoder:
        return CallableEncoder(own, options.prompt)
    if options.prompt is not None:
        raise OptionError("prompt cannot change an Encoder; give it to Encoder(...) itself")
    return own._loaded


def _onnx_encoder(options: EncoderOptions) -> "OnnxEncoder":
    from fastsumm.encoder.onnx_encoder import OnnxEncoder

    model = options.model or DEFAULT_MODEL
    return OnnxEncoder(model, options.device, options.precision, options.threads, options.prompt)


class Encoder:
    """Sentence vectors from a checkpoint, given by hub name or folder.

    The checkpoint is exported to ONNX on first use. ``precision`` defaults to fp32 on a CPU and
    fp16 on a GPU; ``threads`` to the available cores. ``prompt`` goes before each sentence, in
    place of the checkpoint's own default prompt. An Encoder is thread-safe and picklable.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] = DEFAULT_MODEL,
        *,
        device: str = "auto",
        precision: str | None = None,
        threads: int | None = None,
        prompt: str | None = None,
    ) -> None:
        self._arguments: dict[str, Any] = {
            "model": os.fspath(model) if isinstance(model, os.PathLike) else model or "",
            "device": device or "",
            "precision": precision,
            "threads": threads,
            "prompt": prompt,
        }
        self._loaded = _onnx_encoder(EncoderOptions(**self._arguments))
        if os.path.isdir(self._arguments["model"]):  # a copy may be unpickled in another folder
            self._arguments["model"] = os.path.abspath(self._arguments["model"])
        self.device: str = self._loaded.device
        self.precision: str = self._loaded.precision

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Encoder, **self._arguments), ()

    @property
    def signature(self) -> str:
        """The model, its digest, the kind of device, the precision and any prompt."""
        return self._loaded.signature

    def encode(self, sentences: Iterable[str]) -> np.ndarray:
        """A float32 array with one row for each sentence. Text past the token limit is cut."""
        texts = list(sentences) if isinstance(sentences, Iterable) else [sentences]
        if isinstance(sentences, str) or not all(isinstance(text, str) for text in texts):
            raise OptionError("encode takes a list of strings; put a single sentence in a list")
        return self._loaded.embed(texts).vectors
