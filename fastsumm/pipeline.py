"""Connects the stages: document, tokens, candidates, a method's selection, summary."""

import contextlib
import dataclasses
import functools
import json
import threading
from collections.abc import Generator, Iterable, Iterator
from typing import Any, TypeVar

import numpy as np

from fastsumm import limits
from fastsumm.assembly import assemble_summary
from fastsumm.document import Document, of_text
from fastsumm.encoder.ahead import encoded_ahead
from fastsumm.encoder.base import Embeddings, SentenceEncoder
from fastsumm.encoder.loading import load_encoder
from fastsumm.errors import InputError, ModelError, OptionError, reporting_memory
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
_WARMUP = (
    "Lichens on the north wall grew faster than lichens on the south wall. "
    "The north wall of the old mill stayed damp for most of the year. "
    "We conclude that damp stone speeds the growth of these lichens."
)


def as_document(document: object) -> Document:
    if isinstance(document, str):
        return of_text(document)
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
        return self.finish(self.candidates(document, length, query), length, explain)

    def finish(
        self,
        candidates: Candidates,
        length: Length,
        explain: bool | None = None,
        texts: list[str] | None = None,
    ) -> Summary:
        """``texts`` are what ``to_encode`` gave, if the caller has them."""
        if encoder := self.encoder:
            found = encoder.embed(texts or self.to_encode(candidates))
            candidates = self._with_vectors(candidates, found)
        return self._summary(candidates, length, explain)

    def summarize_many(
        self,
        documents: Iterable[object],
        length: Length | None = None,
        query: str | None = None,
        record_errors: bool = False,
    ) -> Iterator[Summary]:
        requests = ((document, document, query) for document in documents)
        with contextlib.closing(self.outcomes(requests, length)) as outcomes:
            for document, outcome in outcomes:
                if isinstance(outcome, Summary):
                    yield outcome
                elif record_errors and isinstance(outcome, InputError | OptionError | ModelError):
                    name = document.id if isinstance(document, Document) else None
                    signature = self.signature(length, query)
                    yield Summary("", [], signature, [], name, None, Document(), str(outcome))
                else:
                    raise outcome

    def outcomes(
        self, requests: Iterable[tuple[T, object, str | None]], length: Length | None = None
    ) -> Generator[tuple[T, Summary | Exception], None, None]:
        """For each tag, document and query: the tag, and a summary or the error in its place.

        With an encoder, a bounded number of documents is read ahead to fill its batches.
        """
        length, encoder = self.length(length), self.encoder

        def prepared() -> Iterator[tuple[tuple[T, Candidates | Exception], list[str]]]:
            for tag, document, query in requests:
                try:
                    candidates = self.candidates(as_document(document), length, query)
                    texts = self.to_encode(candidates) if encoder else []
                except Exception as error:
                    yield (tag, error), []
                else:
                    yield (tag, candidates), texts

        def finished(made: Candidates | Exception, found: Any) -> Summary | Exception:
            if isinstance(made, Exception) or isinstance(found, Exception):
                return made if isinstance(made, Exception) else found
            try:
                return self._summary(self._with_vectors(made, found) if encoder else made, length)
            except Exception as error:
                return error

        stream: Any = encoded_ahead(prepared(), encoder) if encoder else prepared()
        with contextlib.closing(stream):
            for (tag, made), found in stream:
                yield tag, finished(made, found)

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

    @reporting_memory
    def candidates(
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

    def to_encode(self, candidates: Candidates) -> list[str]:
        """The sentences whose vectors are not known; then the query, if it may share their call."""
        document, query, encoder = candidates.document, candidates.query, self.encoder
        known = _vectors_key(candidates) in document.cache
        texts = [] if known else document.texts(candidates.rows)
        return [*texts, query] if query and encoder and encoder.gather else texts

    def _with_vectors(self, candidates: Candidates, found: Embeddings) -> Candidates:
        document, query, encoder = candidates.document, candidates.query, self.encoder
        own = found.part(0, len(candidates.rows))
        own = document.cache.setdefault(_vectors_key(candidates), own)
        if count := np.count_nonzero(own.truncated):
            document.warnings.append(
                f"{count} sentence(s) were truncated to the model's token limit for embedding"
            )
        if not (query and encoder):
            return candidates._replace(vectors=own.vectors)
        asked = found if encoder.gather else encoder.embed([query])
        return candidates._replace(vectors=own.vectors, query_vector=asked.vectors[-1])

    @reporting_memory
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
