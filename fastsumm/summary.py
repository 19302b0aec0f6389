"""What a summarizer returns."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of a document: ``document.text[start:end] == text``.

    ``index`` counts the sentences that were summarized, ``section`` is its section's kind, and
    ``score`` is higher for a better sentence, on the method's own scale.
    """

    index: int
    start: int
    end: int
    text: str
    section: str
    score: float


@dataclass(frozen=True)
class Summary:
    """``text`` holds the chosen sentences in document order, one a line, mended for reading."""

    text: str
    sentences: list[Sentence]
    signature: str
    warnings: list[str]
    id: str | None = None

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The JSON record."""
        names = ("index", "start", "end", "text", "section", "score")
        return {
            "id": self.id,
            "summary": self.text,
            "sentences": [{name: getattr(s, name) for name in names} for s in self.sentences],
            "signature": self.signature,
            "warnings": list(self.warnings),
        }
