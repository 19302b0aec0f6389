"""Which sentences a method may choose from, and how much it may take."""

from typing import NamedTuple

import numpy as np

from fastsumm.options import Length
from fastsumm.text.passages import Passages


class Task(NamedTuple):
    rows: np.ndarray  # the candidates' sentence numbers, rising
    lengths: np.ndarray  # their words
    budget: int
    in_words: bool  # otherwise the budget counts sentences


class Choice(NamedTuple):
    picks: np.ndarray  # places in the task's rows, rising
    scores: np.ndarray  # of every candidate


class Worth(NamedTuple):
    """What covering is worth; see ``kernels.coverage``."""

    weights: np.ndarray  # of each bigram
    again: float = 0.0
    bonuses: np.ndarray = np.empty(0)  # of each sentence
    novelty: float = 0.0


def pose(passages: Passages, length: Length, min_words: int) -> Task:
    """Distinct sentences of at least ``min_words`` words; shorter ones too if those are too few.

    When no sentence fits a budget in words, the task is to choose one, which is then cut.
    """
    count, terms = passages.count, passages.terms
    lengths = terms.lengths[:count]
    # Scripts written without spaces have one "word" a sentence, so terms count as well.
    spoken = terms.indptr[1 : count + 1] - terms.indptr[:count]
    sizes = np.where(spoken > 3 * lengths, spoken, lengths)
    if terms.indptr[count]:
        sizes *= spoken > 0  # bare punctuation is no sentence, unless there is nothing else
    sizes *= terms.originals[:count] == np.arange(count)
    in_words = length.unit == "words"
    budget = int(length.amount) if in_words else length.count(count)
    if in_words:
        fitting = sizes * (lengths <= budget)
        if fitting.any():
            sizes = fitting
        else:
            in_words, budget = False, 1
    rows = np.flatnonzero(sizes >= min_words)
    needed = 1 if in_words else budget
    if len(rows) < needed and (usable := int(np.count_nonzero(sizes))) > len(rows):
        rows = np.flatnonzero(sizes >= np.sort(sizes)[-min(needed, usable)])
        passages.warnings.append(
            "too few sentences have min_words words and fit, so shorter ones were allowed"
        )
    lengths = lengths[rows]
    return Task(rows, lengths, min(budget, int(lengths.sum()) if in_words else len(rows)), in_words)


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
