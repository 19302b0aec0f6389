"""Which sentences a method may choose from, and how much it may take."""

from typing import NamedTuple

import numpy as np

from fastsumm.kernels.eligibility import eligible
from fastsumm.options import Length
from fastsumm.text.passages import Passages


class Task(NamedTuple):
    rows: np.ndarray  # the candidates' sentence numbers, rising
    lengths: np.ndarray  # their words
    budget: int
    in_words: bool  # otherwise the budget counts sentences


class Worth(NamedTuple):
    """What covering is worth; see ``kernels.coverage``."""

    weights: np.ndarray  # of each bigram
    again: float = 0.0
    bonuses: np.ndarray = np.empty(0)  # of each sentence
    novelty: float = 0.0
    terms: tuple[np.ndarray, np.ndarray] | None = None  # (indptr, ids), unless just the bigrams


class Choice(NamedTuple):
    picks: np.ndarray  # places in the task's rows, rising
    scores: np.ndarray  # of every candidate
    grounds: Worth | np.ndarray | None = None  # the term weights, or each candidate's cluster


def pose(passages: Passages, length: Length, min_words: int) -> Task:
    """Distinct sentences of at least ``min_words`` words; shorter ones too if those are too few.

    When no sentence fits a budget in words, the task is to choose one, which is then cut.
    """
    count, terms = passages.count, passages.terms
    in_words = length.unit == "words"
    budget = min(int(length.amount), 2**62) if in_words else length.count(count)
    arrays = (terms.indptr, terms.lengths, terms.originals)
    rows, lengths, budget, in_words, relaxed = eligible(
        arrays, count, min(min_words, 2**31), budget, in_words
    )
    if relaxed:
        passages.warnings.append(
            "too few sentences have min_words words and fit, so shorter ones were allowed"
        )
    return Task(rows, lengths, budget, in_words)


def fill(order: np.ndarray, task: Task) -> np.ndarray:
    """Take candidates in ``order``, skipping those that no longer fit."""
    if not task.in_words:
        return np.sort(order[: task.budget])
    picks, room = [], task.budget
    for candidate, length in zip(order.tolist(), task.lengths[order].tolist(), strict=True):
        if length <= room:
            picks.append(candidate)
            room -= length
    return np.array(sorted(picks), np.int64)
