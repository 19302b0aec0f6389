"""What an encoder does, and the options that name one."""

import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol
from urllib.parse import quote

import numpy as np

from fastsumm.errors import OptionError
from fastsumm.option_fields import OptionSet, choice, integer, must_be, option

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
PRECISIONS = ("fp32", "fp16", "int8")
GPU_GATHER = 4096  # sentences that are enough to make large batches of like length
_DEVICE = re.compile(r"auto|cpu|cuda(:[0-9]{1,4})?")
_DEVICES = "auto, cpu, cuda or cuda:N"


class Embeddings(NamedTuple):
    vectors: np.ndarray  # (sentences, dimensions) float32
    truncated: np.ndarray  # (sentences,) whether each was cut to the model's token limit
    seconds: np.ndarray  # (sentences,) each one's share of the time taken; NaN if unknown

    def part(self, start: int, end: int) -> "Embeddings":
        return Embeddings(*(column[start:end] for column in self))


class Pending(NamedTuple):
    """Encoding that has been asked for. Call one of the two, or ``cancel`` after a failure."""

    result: Callable[[], Embeddings]
    cancel: Callable[[], None] = lambda: None


class SentenceEncoder(Protocol):
    device: str
    # How many sentences are worth gathering from several documents. None are for an encoder whose
    # vectors may depend on what else is in the call.
    gather: int = 0

    @property
    def signature(self) -> str: ...

    def embed(self, texts: Sequence[str], /) -> Embeddings: ...

    def start(self, texts: Sequence[str], /) -> Pending:
        """A GPU sets to work at once. Any other encoder works when the result is asked for."""
        return Pending(functools.partial(self.embed, texts))


def signed_prompt(prompt: str) -> str:
    """What a prompt adds to a signature, whose fields hold no spaces."""
    return f" prompt={quote(prompt, ':,?', errors='surrogatepass')}" if prompt else ""


def _encodes(value: object) -> bool:
    return not isinstance(value, str) and (callable(value) or hasattr(value, "encode"))


@dataclass(frozen=True)
class EncoderOptions(OptionSet):
    """None is signed here: the encoder signs for itself, with the device that it was given."""

    model: str | None = option(
        None,
        f"hub name or folder of a checkpoint (default: {DEFAULT_MODEL})",
        must_be("a hub name or a folder", lambda value: isinstance(value, str) and value),
        metavar="M",
        signed=False,
        is_path=True,
    )
    encoder: Any = option(
        None,
        "a function, or an object with .encode, in the model's place",
        must_be("a function or an object with .encode (a name goes in model=)", _encodes),
        parse=None,
        signed=False,
    )
    prompt: str | None = option(
        None,
        "goes before each sentence, as 'passage: ' for e5 (default: the model's own)",
        must_be("a string", lambda value: isinstance(value, str)),
        metavar="TEXT",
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
