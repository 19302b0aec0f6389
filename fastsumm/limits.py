"""Bounds on one document, far above real papers. An environment variable moves each."""

import os
from typing import IO, NamedTuple

from fastsumm.errors import InputError, OptionError


class Limit(NamedTuple):
    variable: str
    default: int
    unit: str

    @property
    def value(self) -> int:
        text = os.environ.get(self.variable, "").strip()
        if text and not (text.isascii() and text.isdigit() and int(text) > 0):
            raise OptionError(f"{self.variable} must be a whole number above 0, not {text!r}")
        return int(text or self.default)

    def refusal(self) -> InputError:
        return InputError(f"over the limit of {self.value:,} {self.unit}; raise {self.variable}")

    def check(self, amount: int) -> None:
        if amount > self.value:
            raise self.refusal()


BYTES = Limit("FASTSUMM_MAX_BYTES", 100_000_000, "bytes a document")
XML_DEPTH = Limit("FASTSUMM_MAX_XML_DEPTH", 256, "levels of XML")
PDF_PAGES = Limit("FASTSUMM_MAX_PDF_PAGES", 2000, "PDF pages")
PAIRED_SENTENCES = Limit(
    "FASTSUMM_MAX_CLUSTER_SENTENCES", 25_000, "sentences for a method that compares all pairs"
)


def read_bounded(stream: IO[bytes]) -> bytes:
    """All of ``stream``, which may be decompressing; it is refused as soon as it is too long."""
    pieces, size = [], 0
    while piece := stream.read(2**20):
        pieces.append(piece)
        BYTES.check(size := size + len(piece))
    return b"".join(pieces)
