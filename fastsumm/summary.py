"""What a summarizer returns."""

import copy
from dataclasses import dataclass, field, replace
from typing import Any

from fastsumm.document import Document
from fastsumm.render import page


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of a document: ``document.text[start:end] == text``.

    ``index`` counts the sentences that were summarized, ``section`` is its section's kind, and
    ``score`` is higher for a better sentence, on the method's own scale. ``source`` names its
    paper in a merged document, and ``reason`` is given with ``explain``.
    """

    index: int
    start: int
    end: int
    text: str
    section: str
    score: float
    source: str | None = None
    reason: str | None = None

    def _record(self) -> dict[str, Any]:
        record = {
            "index": self.index,
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "section": self.section,
            "score": self.score,
        }
        if self.source is not None:
            record["source"] = self.source
        if self.reason is not None:
            record["reason"] = self.reason
        return record


@dataclass(frozen=True)
class Summary:
    """``text`` holds the chosen sentences in document order, one a line, mended for reading.

    With ``explain``, ``all_sentences`` holds every sentence with its score; otherwise it is None.
    ``error`` says why a document failed, where errors are recorded.
    """

    text: str
    sentences: list[Sentence]
    signature: str
    warnings: list[str]
    id: str | None
    all_sentences: list[Sentence] | None = field(repr=False)
    _document: Document = field(repr=False, compare=False)
    error: str | None = None

    def __str__(self) -> str:
        return self.text

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the paper's title and metadata, and not its text."""
        paper = self._document
        return {**vars(self), "_document": Document(title=paper.title, metadata=paper.metadata)}

    def __copy__(self) -> "Summary":  # or copies would be made as pickles are, without the paper
        return replace(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Summary":
        return replace(self, **copy.deepcopy(vars(self), memo))

    def to_dict(self) -> dict[str, Any]:
        """The JSON record."""
        if self.error is not None:
            return {"id": self.id, "error": self.error}
        record = {
            "id": self.id,
            "summary": self.text,
            "sentences": [sentence._record() for sentence in self.sentences],
            "signature": self.signature,
            "warnings": list(self.warnings),
            "title": self._document.title,
            **self._document.metadata,
        }
        if self.all_sentences is not None:
            record["all_sentences"] = [sentence._record() for sentence in self.all_sentences]
        return record

    def to_html(self) -> str:
        """One self-contained page: the summary, then the paper with its sentences marked.

        After pickling, the page has the summary alone.
        """
        return page.whole_page(self, self._document)

    def _repr_html_(self) -> str:
        return page.summary_list(self, linked=False)
