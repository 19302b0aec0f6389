"""Connects the stages: document, passages, a method's choice, summary."""

import dataclasses
import functools
import json
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from fastsumm import limits
from fastsumm.assembly import assemble_summary
from fastsumm.document import Document, strings
from fastsumm.encoder.encoder import Encoder
from fastsumm.encoder.foreign import ForeignEncoder
from fastsumm.errors import OptionError
from fastsumm.methods import baselines
from fastsumm.methods.candidates import Choice, Task, pose
from fastsumm.methods.focus import shortlist
from fastsumm.methods.occams import Occams
from fastsumm.options import Length, Options, check_query
from fastsumm.readers.plain import structured
from fastsumm.summary import Summary
from fastsumm.text.passages import Passages, lay_out
from fastsumm.version import __version__

_Path = str | os.PathLike[str]
# Sentences that summarize_many gathers from several documents before it encodes them.
_CPU_GATHER, _GPU_GATHER = 1024, 16384
_MOST_GATHERED = 256  # documents, however short
_WARMUP = (
    "Lichens on the north wall grew faster than lichens on the south wall. "
    "The north wall of the old mill stayed damp for most of the year. "
    "We conclude that damp stone speeds the growth of these lichens."
)


class _Job(NamedTuple):
    passages: Passages
    task: Task
    length: Length
    query: str | None
    explain: bool | None = None


class Summarizer:
    """A method and its settings, ready for many documents. Thread-safe and picklable.

    An option left at None takes the preset's value, or else its default; docs/api.md lists them.
    """

    def __init__(
        self,
        method: str | None = None,
        *,
        preset: str | None = None,
        words: int | None = None,
        sentences: int | None = None,
        ratio: float | None = None,
        use_abstract: bool | None = None,
        trim: bool | None = None,
        splitter: str | None = None,
        min_words: int | None = None,
        seed: int | None = None,
        query: str | None = None,
        explain: bool | None = None,
        weights: _Path | Mapping[str, float] | None = None,
        background: _Path | None = None,
        rank: int | None = None,
        solver: str | None = None,
        restarts: int | None = None,
        model: _Path | None = None,
        encoder: Callable[[list[str]], Any] | None = None,
        metric: str | None = None,
        clusters: int | None = None,
        device: str | None = None,
        precision: str | None = None,
        threads: int | None = None,
    ) -> None:
        given = {name: value for name, value in locals().items() if name != "self"}
        self.__setstate__(Options.resolve(**given))

    @staticmethod
    def _from(options: Options, encoder: Any = None) -> "Summarizer":
        """``encoder`` stands in for the one that the options name."""
        summarizer = Summarizer.__new__(Summarizer)
        summarizer.__setstate__(options)
        summarizer._loaded = encoder or summarizer._loaded
        return summarizer

    def __getstate__(self) -> Options:
        return self._options

    def __setstate__(self, options: Options) -> None:
        self._options = options
        self._occams = Occams(options) if options.method == "occams" else None
        self._min_words = 1 if options.method in ("lead", "random") else options.min_words
        self._loaded: Any = ForeignEncoder(options.encoder) if options.encoder else None
        self._lock = threading.Lock()

    def __repr__(self) -> str:
        return f"<Summarizer {self._options.method} {self._options.length}>"

    def warmup(self) -> None:
        """Compile or load the kernels and the model now, so that the next call is fast."""
        self.summarize(_WARMUP, words=30)
        self.summarize(_WARMUP.replace("damp ", "damp-\n"), sentences=2)

    def summarize(
        self,
        document: str | Document,
        *,
        words: int | None = None,
        sentences: int | None = None,
        ratio: float | None = None,
        citances: Iterable[str] | None = None,
        query: str | None = None,
        explain: bool | None = None,
    ) -> Summary:
        """Summarize a text or a Document. ``citances`` join those that the document has."""
        length = Length.given(words, sentences, ratio) or self._options.length
        check_query(query, self._options.method)
        job = self._prepare(document, length, citances)
        return self._finish([job._replace(query=query or job.query, explain=explain)])[0]

    def summarize_many(
        self,
        documents: Iterable[str | Document],
        *,
        words: int | None = None,
        sentences: int | None = None,
        ratio: float | None = None,
    ) -> Iterator[Summary]:
        """Summaries in input order, made as they are asked for.

        For ``cluster``, a bounded number of documents is read ahead to fill the encoder's batches.
        """
        if isinstance(documents, str | bytes | Document) or not isinstance(documents, Iterable):
            raise OptionError("summarize_many takes several documents; for one, use summarize")
        return self._stream(
            documents, Length.given(words, sentences, ratio) or self._options.length
        )

    def _stream(self, documents: Iterable[str | Document], length: Length) -> Iterator[Summary]:
        enough = 0
        if self._options.method == "cluster":
            enough = _CPU_GATHER if self._encoder.device == "cpu" else _GPU_GATHER
        jobs = (self._prepare(document, length) for document in documents)
        while True:
            gathered, held = [], 0
            try:
                for job in jobs:
                    gathered.append(job)
                    held += len(job.task.rows)
                    if held >= enough or len(gathered) == _MOST_GATHERED:
                        break
            except Exception:  # the documents before a bad one still get their summaries
                yield from self._finish(gathered)
                raise
            if not gathered:
                return
            yield from self._finish(gathered)

    @property
    def _encoder(self) -> Encoder:
        with self._lock:
            if self._loaded is None:
                o = self._options
                self._loaded = Encoder(
                    o.model, device=o.device, precision=o.precision, threads=o.threads
                )
            return self._loaded

    @functools.cached_property
    def _settings(self) -> str:
        o = self._options
        settings = f"fastsumm={__version__} method={o.method}"
        if self._occams:
            settings += f" {self._occams.signature}"
        elif o.method == "cluster":
            settings += f" {self._encoder.signature} metric={o.metric} clusters={o.clusters}"
        elif o.method == "random":
            settings += f" seed={o.seed}"
        flags = f"use_abstract={o.use_abstract} trim={o.trim}".lower()
        return f"{settings} splitter={o.splitter} min_words={self._min_words} {flags}"

    def _signature(self, length: Length | None = None, query: str | None = None) -> str:
        signature, query = (
            f"{self._settings} {length or self._options.length}",
            query or self._options.query,
        )
        return f"{signature} query={json.dumps(query)}" if query else signature

    def _prepare(
        self, document: str | Document, length: Length, citances: Iterable[str] | None = None
    ) -> _Job:
        if isinstance(document, str):
            document = Document(document)
        elif not isinstance(document, Document):
            raise OptionError(
                f"expected a str or a Document, not {type(document).__name__}; "
                "fastsumm.read turns a file into a Document"
            )
        document = structured(document)
        if citances is not None:
            cited = document.citances + strings("citances", citances)
            document = dataclasses.replace(document, citances=cited)
        passages = lay_out(document, self._options)
        task = pose(passages, length, self._min_words)
        if self._options.method == "cluster":
            limits.CLUSTER_SENTENCES.check(len(task.rows))
        return _Job(passages, task, length, self._options.query)

    def _finish(self, jobs: list[_Job]) -> list[Summary]:
        if self._options.method != "cluster":
            return [self._summary(job, self._choose(job)) for job in jobs]
        if self._options.encoder and len(jobs) > 1:  # a user's encoder may heed its neighbours
            return [summary for job in jobs for summary in self._finish([job])]
        texts = [text for job in jobs for text in job.passages.texts(job.task.rows)]
        vectors, cut = self._encoder._encode(texts)
        summaries, start = [], 0
        for job in jobs:
            end = start + len(job.task.rows)
            if count := np.count_nonzero(cut[start:end]):
                job.passages.warnings.append(
                    f"{count} sentence(s) were truncated to the model's token limit for embedding"
                )
            summaries.append(self._summary(job, self._choose(job, vectors[start:end])))
            start = end
        return summaries

    def _choose(self, job: _Job, vectors: Any = None) -> Choice:
        passages, task, query = job.passages, job.task, job.query
        o = self._options
        if not len(task.rows):
            passages.warnings.append("the text is empty, so the summary is empty")
            return Choice(task.rows, np.empty(0))
        if self._occams:
            return self._occams.choose(passages, task, query)
        if o.method == "cluster":
            from fastsumm.methods import cluster

            if not query:
                return cluster.choose(vectors, task, o.clusters, o.metric)
            near = shortlist(passages, task, vectors, query, self._encoder._encode([query])[0][0])
            return cluster.choose_among(*near, vectors, task, o.clusters, o.metric)
        return (
            baselines.lead(task) if o.method == "lead" else baselines.random(passages, task, o.seed)
        )

    def _summary(self, job: _Job, choice: Choice) -> Summary:
        signature = self._signature(job.length, job.query)
        explain = self._options.explain if job.explain is None else job.explain
        return assemble_summary(job.passages, job.task, choice, job.length, signature, explain)


def summarize(
    document: str | Document, *, citances: Iterable[str] | None = None, **options: Any
) -> Summary:
    """Summarize a text or a Document once, with any of ``Summarizer``'s options.

    A str is always text, never a path. For many documents, keep a ``Summarizer``: this function
    loads an encoder anew on each call.
    """
    return Summarizer._from(Options.resolve(**options)).summarize(document, citances=citances)
