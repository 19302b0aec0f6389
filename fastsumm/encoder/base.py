"""What an encoder does, and the options that name one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from fastsumm.errors import OptionError
from fastsumm.option_fields import OptionSet, choice, integer, must_be, option

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
PRECISIONS = ("fp32", "fp16", "int8")
_DEVICE = re.compile(r"auto|cpu|cuda(:[0-9]{1,4})?")
_DEVICES = "auto, cpu, cuda or cuda:N"


class Embeddings(NamedTuple):
    vectors: np.ndarray  # (sentences, dimensions) float32
    truncated: np.ndarray  # (sentences,) whether each was cut to the model's token limit


class SentenceEncoder(Protocol):
    device: str

    @property
    def signature(self) -> str: ...

    def embed(self, texts: Sequence[str], /) -> Embeddings: ...


@dataclass(frozen=True)
class EncoderOptions(OptionSet):
    """None is signed here: the encoder signs for itself, with the device that it was given."""

    model: str | None = option(
        None,
        f"hub name or folder of a BERT checkpoint (default: {DEFAULT_MODEL})",
        must_be("a hub name or a folder", lambda value: isinstance(value, str) and value),
        metavar="M",
        signed=False,
        is_path=True,
    )
    encoder: Callable[[list[str]], Any] | None = option(
        None,
        "a function in the model's place",
        must_be("a callable", callable),
        parse=None,
        signed=False,
    )
    device: str = option(
        "auto",
        _DEVICES,
        must_be(_DEVICES, lambda value: isinstance(value, str) and _DEVICE.fullmatch(value)),
        metavar="D",
        signed=False,
    )
    precision: str | None = choice(
        None, "default: fp32 on cpu, fp16 on cuda", PRECISIONS, signed=False
    )
    threads: int | None = integer(
        None, "encoder threads (default: the available cores)", signed=False
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.precision == "int8" and self.device.startswith("cuda"):
            raise OptionError("precision int8 runs on the CPU only; use fp16 on cuda")
