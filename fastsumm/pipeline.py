"""Connects the stages: document, tokens, candidates, a method's selection, summary."""

import dataclasses
import functools
import json
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import numpy as np

from fastsumm import limits
from fastsumm.assembly import assemble_summary
from fastsumm.document import Document
from fastsumm.encoder.base import SentenceEncoder
from fastsumm.encoder.loading import load_encoder
from fastsumm.errors import InputError, OptionError, reporting_memory
from fastsumm.methods.base import Candidates, Method, Selection
from fastsumm.methods.budget import Length
from fastsumm.methods.candidates import find_candidates
from fastsumm.methods.registry import METHODS
from fastsumm.methods.sources import with_every_source
from fastsumm.options import Options
from fastsumm.summary import Summary
from fastsumm.text.detection import iso_code
from fastsumm.text.plausibility import doubts
from fastsumm.text.token_counts import token_counter
from fastsumm.text.tokenized import TokenizedDocument, tokenize
from fastsumm.version import __version__

T = TypeVar("T")
# Sentences that are gathered from several documents before they are encoded.
_CPU_GATHER, _GPU_GATHER = 1024, 16384
_MOST_GATHERED = 256  # documents, however short
_WARMUP = (
    "Lichens on the north wall grew faster than lichens on the south wall. "
    "The north wall of the old mill stayed damp for most of the year. "
    "We conclude that damp stone speeds the growth of these lichens."
)


def as_document(document: object) -> Document:
    if isinstance(document, str):
        return Document(document)
    if not isinstance(document, Document):
        raise OptionError(
            f"expected a str or a Document, not {type(document).__name__}; "
            "fastsumm.read turns a file into a Document"
        )
    return document


def _vectors_key(candidates: Candidates) -> tuple[str, bytes]:
    return "vectors", candidates.rows.tobytes()


class Pipeline:
    """What ``Summarizer``, ``batch`` and ``evaluate`` all run. It is thread-safe."""

    def __init__(
        self,
        options: Options,
        encoder: SentenceEncoder | None = None,
        method: tuple[str, Method] | None = None,
    ) -> None:
        """``encoder`` and ``method``, with its name, stand in for those that the options name."""
        self.options = options
        self.name, self.method = method or (options.method, options.build_method())
        self._method_signature = self.method.signature  # a bad file of weights fails here
        self._min_words = options.min_words if self.method.skips_short else 1
        self._treatment = self.method.treatment
        assumed = iso_code(options.language) or self._treatment.language
        self._text_options = dataclasses.replace(options, language=assumed)
        self._last: tuple[Document | None, TokenizedDocument | None] = None, None
        self._encoder, self._lock = encoder, threading.Lock()
        self._counter = None if options.tokenizer is None else token_counter(options.tokenizer)
        self.check_query(options.query)
        self.length()

    def length(self, length: Length | None = None, tokenizer: Any = None) -> Length:
        """That of one call, or else of the options; for tokens, with what counts them."""
        length = length or self.options.length
        if length.unit != "tokens" or length.counter:
            return length
        if tokenizer is not None:
            return length._replace(
                counter=token_counter(Options.resolve(tokenizer=tokenizer).tokenizer)
            )
        if self._counter is None:
            raise OptionError(
                "tokens needs a tokenizer: a hub name such as openai-community/gpt2, "
                "or a tokenizer.json"
            )
        return length._replace(counter=self._counter)

    @property
    def encoder(self) -> SentenceEncoder | None:
        """Loaded on first use; None if the method needs none."""
        if (wanted := self.method.encoder_options) is None:
            return None
        with self._lock:
            self._encoder = self._encoder or load_encoder(wanted)
            return self._encoder

    def check_query(self, query: str | None) -> None:
        if query is not None:
            Options.declared()["query"].check("query", query)
            if not self.method.takes_query:
                takers = " and ".join(name for name, kind in METHODS.items() if kind.takes_query)
                raise OptionError(f"query steers {takers}, not {self.name}")

    @functools.cached_property
    def _settings(self) -> str:
        o, encoder = self.options, self.encoder
        parts = (
            f"fastsumm={__version__} method={self.name}",
            encoder and encoder.signature,
            self._method_signature,
            f"splitter={o.splitter} min_words={self._min_words}",
            f"use_abstract={o.use_abstract} trim={o.trim}".lower(),
            o.clean and "clean=true",
        )
        return " ".join(part for part in parts if isinstance(part, str) and part)

    def signature(
        self, length: Length | None = None, query: str | None = None, language: str | None = None
    ) -> str:
        """Of a summary, with its ``language``; or of any that the pipeline makes."""
        language = language or self._text_options.language or "auto"
        length = self.length(length)
        signature = f"{self._settings} language={language} {length}"
        if length.counter:
            signature += f" {length.counter.signature}"
        query = query or self.options.query
        if not query:
            return signature
        return " ".join(
            filter(None, [signature, self.method.query_signature, f"query={json.dumps(query)}"])
        )

    def warmup(self, queries: bool = False) -> None:
        self.summarize(Document(_WARMUP), Length("words", 30))
        self.summarize(Document(_WARMUP.replace("damp ", "damp-\n")), Length("sentences", 2))
        if queries:
            self.summarize(Document(_WARMUP), query="Where do lichens grow?")

    def summarize(
        self,
        document: Document,
        length: Length | None = None,
        query: str | None = None,
        explain: bool | None = None,
    ) -> Summary:
        length = self.length(length)
        (candidates,) = self._encoded([self._candidates(document, length, query)])
        return self._summary(candidates, length, explain)

    def summarize_many(
        self,
        documents: Iterable[object],
        length: Length | None = None,
        query: str | None = None,
        record_errors: bool = False,
    ) -> Iterator[Summary]:
        """With an encoder, a bounded number of documents is read ahead to fill its batches."""
        length, encoder, enough = self.length(length), self.encoder, 0
        if encoder and "encoder" not in self.options.specific:  # a user's may heed neighbours
            enough = _CPU_GATHER if encoder.device == "cpu" else _GPU_GATHER

        def guarded(work: Callable[[], T], document: object) -> T | Summary:
            try:
                return work()
            except (InputError, OptionError) as error:
                if not record_errors:
                    raise
                name, signature = (
                    document.id if isinstance(document, Document) else None,
                    self.signature(length, query),
                )
                return Summary("", [], signature, [], name, None, Document(), str(error))

        def prepared(document: object) -> Candidates | Summary:
            return guarded(lambda: self._candidates(as_document(document), length, query), document)

        def finished(gathered: list[Candidates | Summary]) -> Iterator[Summary]:
            encoded = iter(
                self._encoded([each for each in gathered if isinstance(each, Candidates)])
            )
            for each in gathered:
                if isinstance(each, Candidates):
                    work = functools.partial(self._summary, next(encoded), length)
                    each = guarded(work, each.document.source)
                yield each

        waiting = map(prepared, documents)
        while True:
            gathered, held = [], 0
            try:
                for each in waiting:
                    gathered.append(each)
                    held += len(each.rows) if isinstance(each, Candidates) else 0
                    if held >= enough or len(gathered) == _MOST_GATHERED:
                        break
            except Exception:  # the documents before a bad one still get their summaries
                yield from finished(gathered)
                raise
            if not gathered:
                return
            yield from finished(gathered)

    def _tokenized(self, document: Document, keep: bool) -> TokenizedDocument:
        """With ``keep``, the next call reuses the analysis if it has the same paper."""
        paper, (last, tokenized) = (
            dataclasses.replace(document, id=None) if keep else None,
            self._last,
        )
        if tokenized is None or paper != last:
            tokenized = tokenize(document, self._text_options, self._treatment.porter_stems)
            tokenized.warnings.extend(doubts(tokenized))
        if not keep:
            return tokenized
        self._last = paper, tokenized  # one assignment, so threads see a matching pair
        source = dataclasses.replace(tokenized.source, id=document.id)
        return dataclasses.replace(tokenized, source=source, warnings=list(tokenized.warnings))

    @reporting_memory()
    def _candidates(
        self, document: Document, length: Length, query: str | None = None
    ) -> Candidates:
        min_words = (
            1
            if (query or self.options.query) and self._treatment.short_answers
            else self._min_words
        )
        tokenized = self._tokenized(document, keep=query is not None)
        query, clean = query or self.options.query, self.options.clean
        candidates = find_candidates(tokenized, length, min_words, query, clean)
        if self.method.encoder_options:  # vectors are compared in pairs; refuse before encoding
            limits.PAIRED_SENTENCES.check(len(candidates.rows))
        return candidates

    def _encoded(self, gathered: list[Candidates]) -> list[Candidates]:
        """With their vectors, if the method needs them."""
        if not gathered or (encoder := self.encoder) is None:
            return gathered
        new = [each for each in gathered if _vectors_key(each) not in each.document.cache]
        texts = [text for each in new for text in each.document.texts(each.rows)]
        found, encoded, end = encoder.embed(texts) if new else None, [], 0
        for each in new:
            start, end = end, end + len(each.rows)
            each.document.cache[_vectors_key(each)] = [column[start:end] for column in found or ()]
        for each in gathered:
            vectors, truncated = each.document.cache[_vectors_key(each)]
            if count := np.count_nonzero(truncated):
                each.document.warnings.append(
                    f"{count} sentence(s) were truncated to the model's token limit for embedding"
                )
            asked = encoder.embed([each.query]).vectors[0] if each.query else each.query_vector
            encoded.append(each._replace(vectors=vectors, query_vector=asked))
        return encoded

    @reporting_memory()
    def _summary(
        self, candidates: Candidates, length: Length, explain: bool | None = None
    ) -> Summary:
        if len(candidates.rows):
            selection = self.method.select(candidates)
            if candidates.document.merged and self._treatment.every_source and not candidates.query:
                selection = with_every_source(candidates, selection)
        else:
            candidates.document.warnings.append("the text is empty, so the summary is empty")
            selection = Selection(candidates.rows, np.empty(0))
        signature = self.signature(length, candidates.query, candidates.document.language.code)
        explain = self.options.explain if explain is None else explain
        clean = self.options.clean
        return assemble_summary(candidates, selection, length, signature, explain, clean)
