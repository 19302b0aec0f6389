"""OCCAMS: budgeted maximal coverage (Davis, Conroy and Schlesinger 2012; Conroy et al. 2013).

Weights are scaled to integers, so sums are exact in any order and ties really are ties; they go to
the earlier sentence. The paper's objective is the weight of the distinct terms covered. Learned
weights add three things, each of which is off at zero: a weight for a term's second mention, a
bonus for a sentence itself, and the share of a sentence's weight that must be new.
"""

import numpy as np

from fastsumm.kernels.jit import inner, kernel, leaf

# indptr and terms: each candidate's distinct terms. weights[t, k]: of term t when k chosen
# sentences have it already. sentences[s]: length in words, bonus, and the least gain that counts.
Problem = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]
_POOL = 5  # the knapsack chooses from a greedy summary this many times too long
_LARGEST_TABLE = 50_000_000  # cells; past this the budget is so loose that greedy loses nothing
_SCALE = 2.0**32


@leaf
def _gain(problem: Problem, covered: np.ndarray, sentence: int) -> int:
    indptr, terms, weights, sentences = problem
    total = 0
    for at in range(np.uint64(indptr[sentence]), np.uint64(indptr[sentence + 1])):
        total += weights[terms[at], covered[terms[at]]]
    gain = total + sentences[sentence, 1]
    return gain if total >= sentences[sentence, 2] and gain > 0 else 0


@leaf
def _cover(problem: Problem, covered: np.ndarray, sentence: int) -> int:
    indptr, terms, _, _ = problem
    gain = _gain(problem, covered, sentence)
    for at in range(indptr[sentence], indptr[sentence + 1]):
        covered[terms[at]] += covered[terms[at]] < 2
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
    sentences, n = problem[3], len(sizes)
    covered = np.empty(len(problem[2]), np.uint8)
    for term in range(len(covered)):
        covered[term] = 0
    picks, gains, count = np.empty(n, np.int64), np.empty(n, np.int64), 0
    if first >= 0:
        picks[0], gains[0], count = first, _cover(problem, covered, first), 1
    heap, rates, size = np.empty(n, np.int64), np.empty(n, np.float64), n
    for sentence in range(n):
        heap[sentence], rates[sentence] = sentence, alone[sentence] / sentences[sentence, 0]
    if first >= 0:
        rates[first] = 0  # its bonus or its second mentions would get it taken again
    for at in range(n // 2 - 1, -1, -1):
        _sift(heap, size, rates, at)
    while size > 0 and room > 0 and rates[heap[0]] > 0:
        sentence = heap[0]
        fits = sizes[sentence] <= room
        rate = _gain(problem, covered, sentence) / sentences[sentence, 0] if fits else 0.0
        if 0 < rate < rates[sentence]:
            rates[sentence] = rate
        else:
            if rate > 0:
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
    taken = np.empty(count * width, np.uint8)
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
    text: tuple[np.ndarray, np.ndarray, np.ndarray], rows: np.ndarray, worth: tuple
) -> tuple[Problem, float]:
    """The problem of the sentences ``rows``, and the integer that stands for a weight of one."""
    (indptr, terms, lengths), (weights, again, bonuses, novelty) = text, worth
    peak = 0.0
    for weight in weights:
        peak = weight if weight > peak else peak
    unit = _SCALE / peak if peak > 1e-290 else 0.0
    whole, seen = np.empty((len(weights), 3), np.int64), np.empty(len(weights), np.int32)
    for term in range(len(weights)):
        first = weights[term] * unit
        whole[term, 0], whole[term, 1] = (
            first,
            first * again * (weights[term] if weights[term] < 1 else 1.0),
        )
        whole[term, 2], seen[term] = 0, -1
    bounds, kept = np.empty(len(rows) + 1, np.int64), np.empty(len(terms) + 1, np.uint32)
    sentences = np.empty((len(rows), 3), np.int64)
    bounds[0] = filled = 0
    for row in range(len(rows)):
        total = 0
        for at in range(indptr[rows[row]], indptr[rows[row] + 1]):
            term = terms[at]
            if term >= 0:
                new = (seen[term] != row) & (whole[term, 0] > 0)
                kept[filled], seen[term] = term, row
                filled, total = filled + new, total + new * whole[term, 0]
        bounds[row + 1], sentences[row, 0] = filled, lengths[rows[row]]
        sentences[row, 1] = bonuses[rows[row]] * unit if len(bonuses) else 0.0
        sentences[row, 2] = total * novelty
    return (bounds, kept, whole, sentences), unit


@kernel
def cover(
    text: tuple[np.ndarray, np.ndarray, np.ndarray],
    rows: np.ndarray,
    worth: tuple,
    budget: int,
    in_words: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """Choose among the sentences ``rows``: a mask over them, and each one's weight a word.

    ``text`` is (indptr, terms, lengths), where a negative term is none. ``worth`` is (weights,
    again, bonuses, novelty); a second mention is worth ``again * weight**2``. A budget in
    sentences is met by the greedy alone, which ranks by weight a word: length earns nothing.
    """
    problem, unit = _pose(text, rows, worth)
    n, sentences = len(rows), problem[3]
    alone, sizes, scores = np.empty(n, np.int64), np.empty(n, np.int64), np.empty(n, np.float64)
    covered, chosen = np.empty(len(problem[2]), np.uint8), np.empty(n, np.uint8)
    for term in range(len(covered)):
        covered[term] = 0
    heaviest = np.int64(-1)
    for row in range(n):
        alone[row], sizes[row] = _gain(problem, covered, row), sentences[row, 0] if in_words else 1
        scores[row], chosen[row] = alone[row] / unit / sentences[row, 0] if unit else 0.0, 0
        if sizes[row] <= budget and alone[row] > (alone[heaviest] if heaviest >= 0 else 0):
            heaviest = row
    best = 0
    for candidate in range(4 if in_words and heaviest >= 0 else 1):
        first = heaviest if candidate & 1 else np.int64(-1)
        room = budget - (sizes[first] if first >= 0 else 0)
        pooled = candidate >= 2
        picks, gains, end = _greedy(problem, alone, sizes, room * (_POOL if pooled else 1), first)
        if pooled and end * budget > _LARGEST_TABLE:
            break
        # The greedy's marginal gains are the profits: stand-alone weights count overlap twice.
        start = _knapsack(picks, gains, end, sizes, budget) if pooled else 0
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
