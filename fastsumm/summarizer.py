"""The public way in: checks a caller's arguments and hands them to the pipeline."""

import dataclasses
import inspect
from collections.abc import Iterable, Iterator
from typing import Any

from fastsumm.document import Document, strings
from fastsumm.errors import OptionError
from fastsumm.methods.budget import LENGTHS, Length
from fastsumm.option_fields import check_choice
from fastsumm.options import Options, all_options
from fastsumm.pipeline import Pipeline, as_document
from fastsumm.summary import Summary


class _EveryOption:
    """Shows the registered methods' options to ``help`` and editors, once they ask."""

    def __get__(self, instance: object, owner: type) -> inspect.Signature:
        named = inspect.Parameter("method", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None)
        others = (name for name in all_options() if name != named.name)
        keywords = (named.replace(name=name, kind=named.KEYWORD_ONLY) for name in others)
        return inspect.Signature([named, *keywords])


class Summarizer:
    """A method and its settings, ready for many documents. Thread-safe and picklable.

    An option left at None takes the preset's value, or else its default; docs/api.md lists them.
    """

    __signature__ = _EveryOption()

    def __init__(self, method: str | None = None, **options: Any) -> None:
        self._pipeline = Pipeline(Options.resolve(method=method, **options))

    def __getstate__(self) -> Options:
        return self._pipeline.options

    def __setstate__(self, options: Options) -> None:
        self._pipeline = Pipeline(options)

    def __repr__(self) -> str:
        return f"<Summarizer {self._pipeline.name} {self._pipeline.options.length}>"

    def _length(self, tokenizer: Any, *amounts: float | None) -> Length:
        if amounts.count(None) == len(amounts):
            return self._pipeline.length(None, tokenizer)
        given = Length.given(dict(zip(LENGTHS, amounts, strict=True)))
        return self._pipeline.length(given, tokenizer)

    def warmup(self) -> None:
        """Compile or load the kernels and the model now, so that the next call is fast."""
        self._pipeline.warmup(queries=self._pipeline.method.takes_query)

    def summarize(
        self,
        document: str | Document,
        *,
        words: int | None = None,
        sentences: int | None = None,
        ratio: float | None = None,
        characters: int | None = None,
        tokens: int | None = None,
        tokenizer: Any = None,
        citances: Iterable[str] | None = None,
        query: str | None = None,
        explain: bool | None = None,
    ) -> Summary:
        """Summarize a text or a Document. ``citances`` join those that the document has."""
        length = self._length(tokenizer, words, sentences, ratio, characters, tokens)
        self._pipeline.check_query(query)
        document = as_document(document)
        if citances is not None:
            cited = document.citances + strings("citances", citances)
            document = dataclasses.replace(document, citances=cited)
        return self._pipeline.summarize(document, length, query, explain)

    def summarize_many(
        self,
        documents: Iterable[str | Document],
        *,
        words: int | None = None,
        sentences: int | None = None,
        ratio: float | None = None,
        characters: int | None = None,
        tokens: int | None = None,
        tokenizer: Any = None,
        query: str | None = None,
        errors: str = "raise",
    ) -> Iterator[Summary]:
        """Summaries in input order, made as they are asked for.

        With an encoder, a bounded number of documents is read ahead to fill its batches.
        With ``errors="record"``, a bad item gives an empty summary whose ``error`` says why.
        """
        if isinstance(documents, str | bytes | Document) or not isinstance(documents, Iterable):
            raise OptionError("summarize_many takes several documents; for one, use summarize")
        length = self._length(tokenizer, words, sentences, ratio, characters, tokens)
        self._pipeline.check_query(query)
        check_choice("errors", errors, ("raise", "record"))
        return self._pipeline.summarize_many(documents, length, query, errors == "record")


def summarize(
    document: str | Document, *, citances: Iterable[str] | None = None, **options: Any
) -> Summary:
    """Summarize a text or a Document once, with any of ``Summarizer``'s options.

    A str is always text, never a path. For many documents, keep a ``Summarizer``: this function
    loads an encoder anew on each call.
    """
    return Summarizer(**options).summarize(document, citances=citances)
