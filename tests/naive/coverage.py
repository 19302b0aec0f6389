import itertools

import numpy as np
from scipy import optimize, sparse


def value(sets, weights, picks):
    return sum(weights[term] for term in set().union(*(sets[i] for i in picks)))


def greedy(sets, weights, lengths, room, start=()):
    picks = list(start)
    gains = [value(sets, weights, picks)] if picks else []
    while True:
        have = value(sets, weights, picks)
        offers = {
            i: value(sets, weights, [*picks, i]) - have
            for i in range(len(sets))
            if lengths[i] <= room
        }
        best = max(offers, key=lambda i: offers[i] / lengths[i], default=None)
        if best is None or offers[best] == 0:
            return picks, gains
        picks, gains, room = [*picks, best], [*gains, offers[best]], room - lengths[best]


def knapsack(picks, profits, lengths, capacity):
    best = {0: (0, [])}
    for pick, profit in zip(picks, profits, strict=True):
        for used, (total, taken) in list(best.items()):
            size = used + lengths[pick]
            if size <= capacity and total + profit > best.get(size, (0,))[0]:
                best[size] = (total + profit, [*taken, pick])
    return max(best.values())[1]


def occams(sets, weights, lengths, budget):
    fitting = [i for i in range(len(sets)) if lengths[i] <= budget]
    if not fitting:
        return []
    heaviest = max(fitting, key=lambda i: value(sets, weights, [i]))
    rest = budget - lengths[heaviest]
    candidates = [
        greedy(sets, weights, lengths, budget)[0],
        greedy(sets, weights, lengths, rest, [heaviest])[0],
        knapsack(*greedy(sets, weights, lengths, 5 * budget), lengths, budget),
        knapsack(*greedy(sets, weights, lengths, 5 * rest, [heaviest]), lengths, budget),
    ]
    return sorted(max(candidates, key=lambda picks: value(sets, weights, picks)))


def brute_force(sets, weights, lengths, budget):
    every = (c for n in range(len(sets) + 1) for c in itertools.combinations(range(len(sets)), n))
    return max(value(sets, weights, c) for c in every if sum(lengths[i] for i in c) <= budget)


def optimum(sets, weights, lengths, budget):
    """The exact answer as an integer program: a term counts only if a chosen sentence has it."""
    n, m = len(sets), len(weights)
    cells = np.array([(term, i) for i, terms in enumerate(sets) for term in terms]).T
    has = sparse.coo_array((np.ones(cells.shape[1]), tuple(cells)), shape=(m, n))
    found = optimize.milp(
        np.r_[np.zeros(n), -np.asarray(weights, float)],
        integrality=np.r_[np.ones(n), np.zeros(m)],
        bounds=optimize.Bounds(0, 1),
        constraints=[
            optimize.LinearConstraint(sparse.hstack([-has, sparse.eye_array(m)]), ub=0),
            optimize.LinearConstraint(np.r_[lengths, np.zeros(m)], ub=budget),
        ],
    )
    return -found.fun
