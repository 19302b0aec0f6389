"""The length that a user asks for, and the budget that it becomes for one document."""

import math
import numbers
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from fastsumm.errors import OptionError
from fastsumm.option_fields import Option, check_integer, must_be
from fastsumm.text.alphabet import count_words
from fastsumm.text.token_counts import TokenCounter

_check_ratio = must_be(
    "above 0 and at most 1",
    lambda r: isinstance(r, numbers.Real) and not isinstance(r, bool) and 0 < float(r) <= 1,
)
LENGTHS = {
    "words": Option(None, "at most this many words (default: 250)", check_integer, int, "N"),
    "sentences": Option(None, "this many sentences", check_integer, int, "N"),
    "ratio": Option(None, "this share of the sentences, rounded up", _check_ratio, float, "R"),
    "characters": Option(None, "at most this many characters", check_integer, int, "N"),
    "tokens": Option(None, "at most this many tokens of --tokenizer", check_integer, int, "N"),
}


class Length(NamedTuple):
    unit: str = "words"
    amount: float = 250
    counter: TokenCounter | None = None  # for tokens; the pipeline supplies it

    @staticmethod
    def given(values: Mapping[str, Any]) -> "Length | None":
        """The one length among ``values``, if there is any."""
        units = [unit for unit in LENGTHS if values.get(unit) is not None]
        if not units:
            return None
        if len(units) > 1:
            raise OptionError(f"give one of {', '.join(LENGTHS)}, not {' and '.join(units)}")
        (unit,) = units
        LENGTHS[unit].check(unit, values[unit])
        return Length(unit, (float if unit == "ratio" else int)(values[unit]))

    @property
    def counts_sentences(self) -> bool:
        return self.unit in ("sentences", "ratio")

    def limit(self, sentences: int) -> int:
        """For a document of so many sentences."""
        if self.unit != "ratio":
            return min(int(self.amount), 2**62)
        # In floats 100 * 0.07 is 7.000000000000001, which would round up to 8.
        return max(1, math.ceil(round(self.amount * sentences, 9)))

    def size(self, text: str) -> int:
        """In a unit that does not count sentences."""
        if self.counter:
            return self.counter.count(text)
        return len(text) if self.unit == "characters" else count_words(text)

    def room(self, lines: list[str]) -> int:
        """What a summary of these lines leaves; negative if it is too long."""
        used = len(lines) if self.counts_sentences else self.size("\n".join(lines))
        return int(self.amount) - used

    def __str__(self) -> str:
        return f"{self.unit}={self.amount}"


class Budget(NamedTuple):
    """The chosen candidates' costs add up to ``limit`` at most. Kernels take it as it is."""

    costs: np.ndarray  # (candidates,) int64, each at least 1
    limit: int
    counts_sentences: bool  # each costs 1, and a method must reach the limit

    def fill(self, order: np.ndarray) -> np.ndarray:
        """Take candidates in ``order``, skipping those that no longer fit. The result rises."""
        if self.counts_sentences:
            return np.sort(order[: self.limit])
        picks, room = [], self.limit
        for candidate, cost in zip(order.tolist(), self.costs[order].tolist(), strict=True):
            if cost <= room:
                picks.append(candidate)
                room -= cost
        return np.array(sorted(picks), np.int64)

    def fill_by(self, scores: np.ndarray) -> np.ndarray:
        """The best first; ties go to the earlier."""
        return self.fill(np.argsort(-scores, kind="stable"))
