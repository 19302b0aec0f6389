"""What a method is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from fastsumm.encoder.base import EncoderOptions
from fastsumm.methods.budget import Budget
from fastsumm.option_fields import OptionSet
from fastsumm.text.tokenized import TokenizedDocument


class Candidates(NamedTuple):
    """The sentences to choose from. There is at least one, and each fits the budget alone."""

    document: TokenizedDocument
    rows: np.ndarray  # (candidates,) their sentence numbers, rising
    budget: Budget
    query: str | None = None
    vectors: np.ndarray = np.empty((0, 0))  # (candidates, dimensions), given an encoder
    query_vector: np.ndarray = np.empty(0)

    @property
    def word_counts(self) -> np.ndarray:
        return self.document.terms.word_counts[self.rows]

    def best(self, scores: np.ndarray) -> "Selection":
        """The highest ``scores`` that fit. Those that differ only by rounding errors are ties."""
        scores = scores.astype(np.float32)
        return Selection(self.budget.fill_by(scores), scores)


class Selection(NamedTuple):
    picks: np.ndarray  # places among the candidates, rising
    scores: np.ndarray  # (candidates,) higher is better
    explanation: Callable[[], Sequence[str]] | None = None  # a remark, or "", for each candidate


class Treatment(NamedTuple):
    """Where a method departs from the usual treatment of a document."""

    porter_stems: bool = False  # in every language, as backgrounds and the first models have them
    language: str | None = None  # to assume, in place of the document's own
    every_source: bool = True  # whether each paper of a merged document is given a sentence
    short_answers: bool = False  # whether a query lifts ``min_words``


@dataclass(frozen=True)
class Method(OptionSet):
    """A way to choose sentences. Its fields are its options; it keeps nothing between documents."""

    takes_query: ClassVar[bool] = False
    skips_short: ClassVar[bool] = True  # whether ``min_words`` applies

    def select(self, candidates: Candidates) -> Selection:
        raise NotImplementedError

    @property
    def encoder_options(self) -> EncoderOptions | None:
        """Of the encoder whose vectors the candidates should come with."""
        return None

    @property
    def treatment(self) -> Treatment:
        return Treatment()

    @property
    def query_signature(self) -> str:
        """What else decides the result when there is a query."""
        return ""

    @property
    def slow(self) -> bool:
        """Whether a paper takes it a good part of a second, an encoder's time aside."""
        return False
