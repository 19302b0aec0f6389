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
    weights: np.ndarray  # (mentions, terms): by the number of chosen sentences that have the term
    bonuses: np.ndarray  # (candidates,)
    least_gains: np.ndarray  # (candidates,) a smaller gain counts as none


class _Coverage(NamedTuple):
    """Of each term, by the sentences chosen so far."""

    mentions: np.ndarray  # _FIRST, _SECOND or _LATER: which the next one would be
    weights: np.ndarray  # what that would be worth


@leaf
def _reset(problem: _Problem, covered: _Coverage) -> None:
    for term in range(len(covered.weights)):
        covered.mentions[term], covered.weights[term] = _FIRST, problem.weights[_FIRST, term]


@leaf(forceinline=True)
def _gain(problem: _Problem, covered: _Coverage, sentence: int) -> int:
    indptr, terms, total = problem.indptr, problem.terms, 0
    for at in range(np.uint64(indptr[sentence]), np.uint64(indptr[sentence + 1])):
        total += covered.weights[terms[at]]
    gain = total + problem.bonuses[sentence]
    return gain if total >= problem.least_gains[sentence] and gain > 0 else 0


@leaf
def _cover(problem: _Problem, covered: _Coverage, sentence: int) -> None:
    for at in range(np.uint64(problem.indptr[sentence]), np.uint64(problem.indptr[sentence + 1])):
        term = problem.terms[at]
        covered.mentions[term] += covered.mentions[term] < _LATER
        covered.weights[term] = problem.weights[covered.mentions[term], term]


@leaf(forceinline=True)
def _replay(rates: np.ndarray, leaders: np.ndarray, node: int, rate: float) -> None:
    """Give a leaf of the tournament a new rate. Unlike a heap's, no step depends on a guess."""
    rates[node], leader = rate, leaders[node]
    while node > 1:
        rival = np.uint64(node ^ 1)
        loses = (rates[rival] > rate) | ((rates[rival] == rate) & (node & 1))
        leader ^= (leader ^ leaders[rival]) & -loses
        rate, node = max(rate, rates[rival]), node >> 1
        rates[np.uint64(node)], leaders[np.uint64(node)] = rate, leader


@inner
def _greedy(
    problem: _Problem,
    covered: _Coverage,
    alone: np.ndarray,
    sizes: np.ndarray,
    costs: np.ndarray,
    room: int,
    first: int,
) -> tuple[np.ndarray, np.ndarray, int]:
    """Take ``first`` (unless -1), then the most uncovered weight per size while ``costs`` fit.

    Returns the picks, their marginal gains and their number. Gains only fall, so a sentence is
    looked at again only when its old rate wins the tournament: a tree whose node i holds the
    better of nodes 2i and 2i + 1.
    """
    n, leaves, cheapest = len(sizes), 1, room + 1
    while leaves < n:
        leaves *= 2
    _reset(problem, covered)
    picks, gains, count = np.empty(n, np.int64), np.empty(n, np.int64), 0
    rates, leaders = np.empty(2 * leaves, np.float64), np.empty(2 * leaves, np.int64)
    for sentence in range(leaves):
        rates[leaves + sentence], leaders[leaves + sentence] = 0, sentence
    for sentence in range(n):
        rates[leaves + sentence] = alone[sentence] / sizes[sentence]
        cheapest = min(cheapest, costs[sentence])
    if first >= 0:
        picks[0], gains[0], count, rates[leaves + first] = first, alone[first], 1, 0
        _cover(problem, covered, first)
    for node in range(leaves - 1, 0, -1):
        better = np.uint64(2 * node + (rates[2 * node + 1] > rates[2 * node]))
        rates[node], leaders[node] = rates[better], leaders[better]
    while room > 0 and room >= cheapest and rates[1] > 0:
        sentence = leaders[1]
        gain = _gain(problem, covered, sentence) if costs[sentence] <= room else 0
        rate = gain / sizes[sentence]
        if rate >= rates[1]:
            picks[count], gains[count], rate = sentence, gain, 0.0
            count, room = count + 1, room - costs[sentence]
            _cover(problem, covered, sentence)
        _replay(rates, leaders, leaves + sentence, rate)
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
    whole, seen = np.empty((_LATER + 1, len(weights)), np.int64), np.empty(len(weights), np.int32)
    for term in range(len(weights)):
        first, chance = weights[term] * unit, weights[term] if weights[term] < 1 else 1.0
        whole[_FIRST, term], whole[_SECOND, term] = first, first * objective.repeat_weight * chance
        whole[_LATER, term], seen[term] = 0, -1
    bounds, kept = np.empty(len(rows) + 1, np.int64), np.empty(len(terms) + 1, np.uint32)
    bonuses, least_gains = np.empty(len(rows), np.int64), np.empty(len(rows), np.int64)
    bounds[0] = filled = 0
    for row in range(len(rows)):
        total = 0
        for at in range(np.uint64(indptr[rows[row]]), np.uint64(indptr[rows[row] + 1])):
            if terms[at] >= 0:
                term = np.uint32(terms[at])
                new = (seen[term] != row) & (whole[_FIRST, term] > 0)
                kept[np.uint64(filled)], seen[term] = term, row
                filled, total = filled + new, total + new * whole[_FIRST, term]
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
    terms, chosen = len(objective.weights), np.empty(n, np.uint8)
    covered = _Coverage(np.empty(terms, np.uint8), np.empty(terms, np.int64))
    _reset(problem, covered)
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
        picks, gains, end = _greedy(problem, covered, alone, sizes, costs, room, first)
        if pooled and end * limit > _LARGEST_TABLE:
            break
        # The greedy's marginal gains are the profits: stand-alone weights count overlap twice.
        start = _knapsack(picks, gains, end, costs, limit) if pooled else 0
        value = 0
        _reset(problem, covered)
        for at in range(start, end):
            value += _gain(problem, covered, picks[at])
            _cover(problem, covered, picks[at])
        if value > best:
            best = value
            for row in range(n):
                chosen[row] = 0
            for at in range(start, end):
                chosen[picks[at]] = 1
    return chosen, scores
