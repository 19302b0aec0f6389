"""What can be evaluated: methods, the oracle, the references themselves, a file of summaries."""

import math
import os
import time
from pathlib import Path
from typing import Any, NamedTuple

from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.entries import contents
from fastsumm.corpus.examples import Example
from fastsumm.corpus.items import items
from fastsumm.document import Document
from fastsumm.encoder.base import EncoderOptions
from fastsumm.encoder.loading import load_encoder
from fastsumm.errors import InputError
from fastsumm.evaluation.oracle import Oracle
from fastsumm.evaluation.vectors import CachedEncoder
from fastsumm.methods.base import Candidates
from fastsumm.options import Options
from fastsumm.pipeline import Pipeline
from fastsumm.readers.records import generic
from fastsumm.readers.registry import CONTAINER_NAME


class Attempt(NamedTuple):
    text: str
    references: tuple[str, ...]
    seconds: float = math.nan


class Prepared(NamedTuple):
    candidates: Candidates
    to_encode: list[str]
    seconds: float


class System:
    name: str
    signature: str
    series: str = ""  # in a sweep: the name without the swept value
    swept: tuple[str, Any] | None = None

    def attempts(self, example: Example) -> list[Attempt]:
        """Usually one. None when the system needs references that the example lacks."""
        raise NotImplementedError


class MethodSystem(System):
    def __init__(self, name: str, options: Options, encoders: "Encoders") -> None:
        wanted = options.build_method().encoder_options
        self.encoder = encoders.get(wanted) if wanted else None
        self.name, self.pipeline = name, Pipeline(options, self.encoder)
        self.pipeline.warmup()
        self.signature = self.pipeline.signature()
        self.ready: Prepared | None = None  # for the next example, if it was read ahead

    def prepare(self, document: Document) -> Prepared:
        started = time.perf_counter()
        candidates = self.pipeline.candidates(document, self.pipeline.length())
        texts = self.pipeline.to_encode(candidates) if self.encoder else []
        return Prepared(candidates, texts, time.perf_counter() - started)

    def attempts(self, example: Example) -> list[Attempt]:
        assert example.document is not None
        (candidates, texts, seconds), self.ready = (
            self.ready or self.prepare(example.document),
            None,
        )
        spent, started = self.encoder.spent if self.encoder else 0.0, time.perf_counter()
        if self.encoder:
            self.encoder.owed = 0.0
        text = self.pipeline.finish(candidates, self.pipeline.length(), texts=texts).text
        seconds += time.perf_counter() - started
        if self.encoder:  # every system pays for its vectors, whichever of them asked first
            seconds += self.encoder.owed - (self.encoder.spent - spent)
        return [Attempt(text, example.references, seconds)]


class OracleSystem(System):
    def __init__(self, name: str, options: Options) -> None:
        self.name, self._options = name, options
        self.signature = self._pipeline(()).signature()

    def _pipeline(self, references: tuple[str, ...]) -> Pipeline:
        return Pipeline(self._options, method=("oracle", Oracle(references)))

    def attempts(self, example: Example) -> list[Attempt]:
        assert example.document is not None
        if not example.references:
            return []
        summary = self._pipeline(example.references).summarize(example.document)
        return [Attempt(summary.text, example.references)]


class Humans(System):
    name, signature = "humans", "each reference against the others"

    def attempts(self, example: Example) -> list[Attempt]:
        texts = example.references if len(example.references) > 1 else ()
        return [Attempt(text, texts[:at] + texts[at + 1 :]) for at, text in enumerate(texts)]


class Outside(System):
    """Records with ``id`` and ``summary``, and optionally ``seconds`` and ``signature``.

    ``path`` is a file of them, or a folder that ``batch`` wrote.
    """

    def __init__(self, path: str) -> None:
        name = os.path.basename(os.path.abspath(path))
        self.name, self.signature = (
            CONTAINER_NAME.sub("", name).removesuffix(".json"),
            f"file={name}",
        )
        self._made: dict[str, tuple[str, float]] = {}
        parts = sorted(map(str, Path(path).glob("part-*"))) or [path]
        reading = ReadOptions(text_key="summary", other_keys=("error", "seconds", "signature"))
        for item in (item for part in parts for item in items(part, reading)):
            try:
                for record in contents(item, reading)[0]:
                    self._add(generic.checked(record))
            except InputError as error:
                raise InputError(f"{item.place}: {error}") from error

    def _add(self, record: generic.Record) -> None:
        name, text = generic.id_of(record, "id"), record.get("summary")
        if name in self._made:
            raise InputError(f"the id {name!r} comes twice; keep one summary a document")
        if isinstance(text, str) and not record.get("error"):
            seconds = record.get("seconds")
            self._made[str(name)] = text, seconds if isinstance(seconds, int | float) else math.nan
            self.signature = str(record.get("signature", self.signature))
        elif "error" not in record:
            raise InputError("no text under 'summary'; each record needs an id and a summary")

    def attempts(self, example: Example) -> list[Attempt]:
        path = Path(example.id)
        for name in (example.id, path.name, path.stem) if path.is_file() else (example.id,):
            if name in self._made:
                return [Attempt(self._made[name][0], example.references, self._made[name][1])]
        raise InputError("the file holds no summary with this id")


class Encoders:
    """One cached encoder for all the systems that use the same model."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self.loaded: dict[tuple[Any, ...], CachedEncoder] = {}

    def get(self, options: EncoderOptions) -> CachedEncoder:
        key = (options.model, options.device, options.precision, options.prompt)
        if key not in self.loaded:
            self.loaded[key] = CachedEncoder(load_encoder(options), self._folder)
        return self.loaded[key]
