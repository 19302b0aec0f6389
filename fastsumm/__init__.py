"""Fast extractive summaries of scientific papers."""

import importlib
from typing import TYPE_CHECKING, Any

from fastsumm.document import Document, Section
from fastsumm.errors import FastsummError
from fastsumm.summary import Sentence, Summary
from fastsumm.version import __version__

if TYPE_CHECKING:
    from fastsumm import kernels
    from fastsumm.batch.run import summarize_corpus
    from fastsumm.corpus.single import read
    from fastsumm.encoder.loading import Encoder
    from fastsumm.evaluation.rouge import rouge
    from fastsumm.summarizer import Summarizer, summarize
    from fastsumm.text.sentences import split_sentences

__all__ = [
    "Document",
    "Encoder",
    "FastsummError",
    "Section",
    "Sentence",
    "Summarizer",
    "Summary",
    "__version__",
    "kernels",
    "read",
    "rouge",
    "split_sentences",
    "summarize",
    "summarize_corpus",
]

# These load on first use, so that `import fastsumm` and `--help` wait for neither NumPy nor Numba.
_HOMES = {
    "Encoder": "encoder.loading",
    "Summarizer": "summarizer",
    "read": "corpus.single",
    "rouge": "evaluation.rouge",
    "split_sentences": "text.sentences",
    "summarize": "summarizer",
    "summarize_corpus": "batch.run",
}


def __getattr__(name: str) -> Any:
    if name == "kernels":
        return importlib.import_module("fastsumm.kernels")
    if name not in _HOMES:
        raise AttributeError(f"module 'fastsumm' has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(f"fastsumm.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
