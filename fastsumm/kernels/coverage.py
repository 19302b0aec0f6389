"""OCCAMS: budgeted maximal coverage (Davis, Conroy and Schlesinger 2012; Conroy et al. 2013).

Weights are scaled to integers, so sums are exact in any order and ties really are ties; they go to
the earlier sentence. The paper's objective is the weight of the distinct terms covered. Learned
weights add three things, each of which is off at zero: a weight for a term's second mention, a
bonus for a sentence itself, and the share of a sentence's weight that must be new.
"""

from typing import NamedTuple

import numpy as np

from fastsumm.kernels.jit import inner, kernel, leaf

_POOL = 5  # the knapsack chooses from a greedy summary this many times too long
_LARGEST_TABLE = 50_000_000  # cells; past this the budget is so loose that greedy loses nothing
_SCALE = 2.0**32
_FIRST, _SECOND, _LATER = range(3)  # mentions of a term


class CoverageObjective(NamedTuple):
    """What a summary is worth. Sentence i has the terms ``terms[indptr[i]:indptr[i + 1]]``."""

    indptr: np.ndarray  # (sentences + 1,)
    terms: np.ndarray  # int32 ids; a negative one is no term
    weights: np.ndarray  # (terms,)
    repeat_weight: float = 0.0  # a second mention is worth this times the term's weight squared
    bonuses: np.ndarray = np.empty(0)  # (sentences,), or empty
    novelty: float = 0.0


class _Problem(NamedTuple):
    """The objective for the candidates alone, in integers."""

    indptr: np.ndarray  # (candidates + 1,)
    terms: np.ndarray  # each candidate's distinct terms
    weights: np.ndarray  # (terms, mentions): by the number of chosen sentences that have the term
    bonuses: np.ndarray  # (candidates,)
    least_gains: np.ndarray  # (candidates,) a smaller gain counts as none


@leaf
def _gain(problem: _Problem, covered: np.ndarray, sentence: int) -> int:
    indptr, terms, total = problem.indptr, problem.terms, 0
    for at in range(np.uint64(indptr[sentence]), np.uint64(indptr[sentence + 1])):
        total += problem.weights[terms[at], covered[terms[at]]]
    gain = total + problem.bonuses[sentence]
    return gain if total >= problem.least_gains[sentence] and gain > 0 else 0


@leaf
def _cover(problem: _Problem, covered: np.ndarray, sentence: int) -> int:
    gain = _gain(problem, covered, sentence)
    for at in range(problem.indptr[sentence], problem.indptr[sentence + 1]):
        covered[problem.terms[at]] += covered[problem.terms[at]] < _LATER
    return gain


@leaf
def _sift(heap: np.ndarray, size: int, rates: np.ndarray, at: int) -> None:
    item = heap[at]
    while 2 * at + 1 < size:
        child = 2 * at + 1
        if child + 1 < size:
            a, b = heap[child], heap[child + 1]
            child += (rates[b] > rates[a]) | ((rates[b] == rates[a]) & (b < a))
        top = heap[child]
        if (rates[top] < rates[item]) | ((rates[top] == rates[item]) & (item < top)):
            break
        heap[at], at = top, child
    heap[at] = item


@inner
def _greedy(
    problem: _Problem,
    alone: np.ndarray,
    sizes: np.ndarray,
    costs: np.ndarray,
    room: int,
    first: int,
) -> tuple[np.ndarray, np.ndarray, int]:
    """Take ``first`` (unless -1), then the most uncovered weight per size while ``costs`` fit.

    Returns the picks, their marginal gains and their number. Gains only fall, so a sentence is
    looked at again only when its old rate tops the heap.
    """
    n = len(sizes)
    covered = np.empty(len(problem.weights), np.uint8)
    for term in range(len(covered)):
        covered[term] = 0
    picks, gains, count = np.empty(n, np.int64), np.empty(n, np.int64), 0
    if first >= 0:
        picks[0], gains[0], count = first, _cover(problem, covered, first), 1
    heap, rates, size = np.empty(n, np.int64), np.empty(n, np.float64), n
    for sentence in range(n):
        heap[sentence], rates[sentence] = sentence, alone[sentence] / sizes[sentence]
    if first >= 0:
        rates[first] = 0  # its bonus or its second mentions would get it taken again
    for at in range(n // 2 - 1, -1, -1):
        _sift(heap, size, rates, at)
    while size > 0 and room > 0 and rates[heap[0]] > 0:
        sentence = heap[0]
        fits = costs[sentence] <= room
        rate = _gain(problem, covered, sentence) / sizes[sentence] if fits else 0.0
        if 0 < rate < rates[sentence]:
            rates[sentence] = rate
        else:
            if rate > 0:
                picks[count], gains[count] = sentence, _cover(problem, covered, sentence)
                count, room = count + 1, room - costs[sentence]
            size -= 1
            heap[0] = heap[size]
        _sift(heap, size, rates, np.int64(0))
    return picks, gains, count


@leaf
def _add_item(
    rest: np.ndarray, without: np.ndarray, profit: int, best: np.ndarray, taken: np.ndarray
) -> None:
    for room in range(len(rest)):
        taken[room] = rest[room] + profit > without[room]
        best[room] = max(rest[room] + profit, without[room])


@inner
def _knapsack(
    picks: np.ndarray, profits: np.ndarray, count: int, costs: np.ndarray, capacity: int
) -> int:
    """Exact 0/1 knapsack over ``picks[:count]``. The chosen ones move to the end of that range."""
    width = capacity + 1
    best, before = np.empty(width, np.int64), np.empty(width, np.int64)
    taken = np.empty(count * width, np.uint8)
    for room in range(width):
        best[room] = 0
    for item in range(count):
        best, before, cost = before, best, min(costs[picks[item]], width)  # two rows vectorise
        _add_item(
            before[: width - cost],
            before[cost:],
            profits[item],
            best[cost:],
            taken[item * width + cost :],
        )
        for room in range(cost):
            best[room] = before[room]
    kept, room = count, capacity
    for item in range(count - 1, -1, -1):
        if room >= costs[picks[item]] and taken[item * width + room]:
            room -= costs[picks[item]]
            kept -= 1
            picks[kept] = picks[item]
    return kept


@inner
def _integer_problem(objective: CoverageObjective, rows: np.ndarray) -> tuple[_Problem, float]:
    """The problem of the sentences ``rows``, and the integer that stands for a weight of one."""
    indptr, terms, weights, peak = objective.indptr, objective.terms, objective.weights, 0.0
    for weight in weights:
        peak = weight if weight > peak else peak
    unit = _SCALE / peak if peak > 1e-290 else 0.0
    whole, seen = np.empty((len(weights), _LATER + 1), np.int64), np.empty(len(weights), np.int32)
    for term in range(len(weights)):
        first, chance = weights[term] * unit, weights[term] if weights[term] < 1 else 1.0
        whole[term, _FIRST], whole[term, _SECOND] = first, first * objective.repeat_weight * chance
        whole[term, _LATER], seen[term] = 0, -1
    bounds, kept = np.empty(len(rows) + 1, np.int64), np.empty(len(terms) + 1, np.uint32)
    bonuses, least_gains = np.empty(len(rows), np.int64), np.empty(len(rows), np.int64)
    bounds[0] = filled = 0
    for row in range(len(rows)):
        total = 0
        for at in range(indptr[rows[row]], indptr[rows[row] + 1]):
            term = terms[at]
            if term >= 0:
                new = (seen[term] != row) & (whole[term, _FIRST] > 0)
                kept[filled], seen[term] = term, row
                filled, total = filled + new, total + new * whole[term, _FIRST]
        bounds[row + 1], least_gains[row] = filled, total * objective.novelty
        bonuses[row] = objective.bonuses[rows[row]] * unit if len(objective.bonuses) else 0.0
    return _Problem(bounds, kept, whole, bonuses, least_gains), unit


@kernel
def cover(
    objective: CoverageObjective,
    rows: np.ndarray,
    sizes: np.ndarray,
    costs: np.ndarray,
    limit: int,
    all_four: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """Choose among the sentences ``rows``: a mask over them, and each one's weight per size.

    ``sizes`` and ``costs`` have an entry for each row. The greedy ranks by weight per size, and the
    chosen costs add up to ``limit`` at most. Without ``all_four`` the first greedy alone decides.
    """
    problem, unit = _integer_problem(objective, rows)
    n = len(rows)
    alone, scores = np.empty(n, np.int64), np.empty(n, np.float64)
    covered, chosen = np.empty(len(problem.weights), np.uint8), np.empty(n, np.uint8)
    for term in range(len(covered)):
        covered[term] = 0
    heaviest = np.int64(-1)
    for row in range(n):
        alone[row] = _gain(problem, covered, row)
        scores[row], chosen[row] = alone[row] / unit / sizes[row] if unit else 0.0, 0
        if costs[row] <= limit and alone[row] > (alone[heaviest] if heaviest >= 0 else 0):
            heaviest = row
    best = 0
    for candidate in range(4 if all_four and heaviest >= 0 else 1):
        first = heaviest if candidate & 1 else np.int64(-1)
        pooled = candidate >= 2
        room = (limit - (costs[first] if first >= 0 else 0)) * (_POOL if pooled else 1)
        picks, gains, end = _greedy(problem, alone, sizes, costs, room, first)
        if pooled and end * limit > _LARGEST_TABLE:
            break
        # The greedy's marginal gains are the profits: stand-alone weights count overlap twice.
        start = _knapsack(picks, gains, end, costs, limit) if pooled else 0
        value = 0
        for term in range(len(covered)):
            covered[term] = 0
        for at in range(start, end):
            value += _cover(problem, covered, picks[at])
        if value > best:
            best = value
            for row in range(n):
                chosen[row] = 0
            for at in range(start, end):
                chosen[picks[at]] = 1
    return chosen, scores
