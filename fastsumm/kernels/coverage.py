"""OCCAMS: budgeted maximal coverage (Davis, Conroy and Schlesinger 2012; Conroy et al. 2013).

A ``problem`` is (indptr, terms, weights, lengths): each candidate sentence's distinct terms, the
terms' weights, and the sentences' lengths in words. Weights are scaled to integers, so sums are
exact in any order and ties really are ties; they go to the earlier sentence.
"""

import numpy as np

from fastsumm.kernels.jit import inner, kernel, leaf

Problem = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]
_POOL = 5  # the knapsack chooses from a greedy summary this many times too long
_LARGEST_TABLE = 50_000_000  # cells; past this the budget is so loose that greedy loses nothing
_SCALE = 2.0**32


@leaf
def _gain(problem: Problem, covered: np.ndarray, sentence: int) -> int:
    indptr, terms, weights, _ = problem
    total = 0
    for at in range(indptr[sentence], indptr[sentence + 1]):
        total += weights[terms[at]] * (covered[terms[at]] == 0)
    return total


@leaf
def _cover(problem: Problem, covered: np.ndarray, sentence: int) -> int:
    indptr, terms, _, _ = problem
    gain = _gain(problem, covered, sentence)
    for at in range(indptr[sentence], indptr[sentence + 1]):
        covered[terms[at]] += 1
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
    problem: Problem, alone: np.ndarray, sizes: np.ndarray, room: int, first: int
) -> tuple[np.ndarray, np.ndarray, int]:
    """Take ``first`` (unless -1), then the most uncovered weight a word while ``sizes`` fit.

    Returns the picks, their marginal gains and their number. Gains only fall, so a sentence is
    looked at again only when its old rate tops the heap.
    """
    lengths, n = problem[3], len(sizes)
    covered = np.empty(len(problem[2]), np.int32)
    for term in range(len(covered)):
        covered[term] = 0
    picks, gains, count = np.empty(n, np.int64), np.empty(n, np.int64), 0
    if first >= 0:
        picks[0], gains[0], count = first, _cover(problem, covered, first), 1
    heap, rates, size = np.empty(n, np.int64), np.empty(n, np.float64), n
    for sentence in range(n):
        heap[sentence], rates[sentence] = sentence, alone[sentence] / lengths[sentence]
    for at in range(n // 2 - 1, -1, -1):
        _sift(heap, size, rates, at)
    while size > 0 and room > 0 and rates[heap[0]] > 0:
        sentence = heap[0]
        fits = sizes[sentence] <= room
        rate = _gain(problem, covered, sentence) / lengths[sentence] if fits else 0.0
        if fits and rate < rates[sentence]:
            rates[sentence] = rate
        else:
            if fits:
                picks[count], gains[count] = sentence, _cover(problem, covered, sentence)
                count, room = count + 1, room - sizes[sentence]
            size -= 1
            heap[0] = heap[size]
        _sift(heap, size, rates, np.int64(0))
    return picks, gains, count


@inner
def _knapsack(
    picks: np.ndarray, profits: np.ndarray, count: int, lengths: np.ndarray, capacity: int
) -> int:
    """Exact 0/1 knapsack over ``picks[:count]``. The chosen ones move to the end of that range."""
    best, width = np.empty(capacity + 1, np.int64), capacity + 1
    taken = np.empty(count * width, np.int8)
    for room in range(width):
        best[room] = 0
    for item in range(count):
        length = lengths[picks[item]]
        for room in range(capacity, length - 1, -1):
            with_item = best[room - length] + profits[item]
            taken[item * width + room] = with_item > best[room]
            best[room] = with_item if with_item > best[room] else best[room]
    kept, room = count, capacity
    for item in range(count - 1, -1, -1):
        if room >= lengths[picks[item]] and taken[item * width + room]:
            room -= lengths[picks[item]]
            kept -= 1
            picks[kept] = picks[item]
    return kept


@inner
def _pose(
    indptr: np.ndarray,
    terms: np.ndarray,
    weights: np.ndarray,
    lengths: np.ndarray,
    rows: np.ndarray,
) -> Problem:
    """The problem of the sentences ``rows``, without repeated, negative or weightless terms."""
    peak = 0.0
    for weight in weights:
        peak = weight if weight > peak else peak
    whole, seen = np.empty(len(weights), np.int64), np.empty(len(weights), np.int32)
    for term in range(len(weights)):
        whole[term] = np.int64(weights[term] / peak * _SCALE) if weights[term] > 0 else 0
        seen[term] = -1
    bounds, kept = np.empty(len(rows) + 1, np.int64), np.empty(len(terms) + 1, np.int32)
    sizes = np.empty(len(rows), np.int64)
    bounds[0] = filled = 0
    for row in range(len(rows)):
        for at in range(indptr[rows[row]], indptr[rows[row] + 1]):
            term = terms[at]
            if term >= 0:
                kept[filled] = term
                filled += (seen[term] != row) & (whole[term] > 0)
                seen[term] = row
        bounds[row + 1], sizes[row] = filled, lengths[rows[row]]
    return bounds, kept, whole, sizes


@kernel
def cover(
    indptr: np.ndarray,
    terms: np.ndarray,
    weights: np.ndarray,
    lengths: np.ndarray,
    rows: np.ndarray,
    budget: int,
    in_words: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """Choose among the sentences ``rows``: a mask over them, and each one's weight a word.

    A budget in sentences is met by the greedy alone, which still ranks by weight a word, so that
    length earns nothing. The weight a word is in units of the heaviest term.
    """
    problem = _pose(indptr, terms, weights, lengths, rows)
    n, lengths = len(rows), problem[3]
    alone, sizes, scores = np.empty(n, np.int64), np.empty(n, np.int64), np.empty(n, np.float64)
    covered, chosen = np.empty(len(weights), np.int32), np.empty(n, np.int8)
    for term in range(len(covered)):
        covered[term] = 0
    heaviest = -1
    for row in range(n):
        alone[row], sizes[row] = _gain(problem, covered, row), lengths[row] if in_words else 1
        scores[row], chosen[row] = alone[row] / _SCALE / lengths[row], 0
        if sizes[row] <= budget and alone[row] > (alone[heaviest] if heaviest >= 0 else 0):
            heaviest = row
    best = 0
    for candidate in range(4 if in_words and heaviest >= 0 else 1):
        first = heaviest if candidate & 1 else -1
        room = budget - (sizes[first] if first >= 0 else 0)
        pooled = candidate >= 2
        picks, gains, end = _greedy(problem, alone, sizes, room * (_POOL if pooled else 1), first)
        if pooled and end * budget > _LARGEST_TABLE:
            break
        # The greedy's marginal gains are the profits: stand-alone weights count overlap twice.
        start = _knapsack(picks, gains, end, lengths, budget) if pooled else 0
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
