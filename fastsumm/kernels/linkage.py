"""Average linkage by the nearest-neighbour chain (Müllner 2011), with scores and shares."""

import numpy as np

from fastsumm.kernels.jit import VECTOR_MATH, kernel, leaf

_LOWER, _HIGHER, _HEIGHT, _SIZE = range(4)  # the columns of a linkage matrix


@kernel
def merges(distances: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """The n - 1 merges as pairs of points, and their heights, in the order found.

    ``distances`` is condensed and is overwritten. Pair (i, j), i < j, is at ``rows[i] + j``.
    """
    rows, alive, sizes = np.empty(n, np.int64), np.arange(n), np.ones(n)
    for i in range(n):
        rows[i] = i * (2 * n - i - 3) // 2 - 1
    pairs, heights = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    chain, depth = np.empty(n + 1, np.int64), 0
    # A merged cluster is never nearer than both its parts, so a nearest neighbour once found
    # stays the nearest until it is merged itself.
    nearest = np.full(n, -1, np.int32)
    for step in range(n - 1):
        count = n - step
        if depth == 0:
            chain[0], depth = alive[0], 1
        while True:
            a = chain[depth - 1]
            if nearest[a] < 0:
                nearest[a] = _nearest(distances, rows, alive, count, a)
            b = nearest[a]
            height = distances[rows[min(a, b)] + max(a, b)]
            if depth > 1:  # a tie goes to the previous link, or the chain could circle
                previous = chain[depth - 2]
                if distances[rows[min(a, previous)] + max(a, previous)] <= height:
                    b = previous
                    break
            chain[depth], depth = b, depth + 1
        depth -= 2
        a, b = min(a, b), max(a, b)
        pairs[step, _LOWER], pairs[step, _HIGHER], heights[step] = a, b, height
        _join(distances, rows, alive[:count], nearest, a, b, sizes[b] / (sizes[a] + sizes[b]))
        sizes[a] += sizes[b]
    return pairs, heights


@leaf
def _nearest(distances: np.ndarray, rows: np.ndarray, alive: np.ndarray, count: int, a: int) -> int:
    nearest, least, at = -1, np.inf, 0
    while alive[np.uint64(at)] < a:
        other = alive[np.uint64(at)]
        distance = distances[np.uint64(rows[np.uint64(other)] + a)]
        if distance < least:
            nearest, least = other, distance
        at += 1
    row = rows[a]
    for later in range(np.uint64(at + 1), np.uint64(count)):
        distance = distances[np.uint64(row + alive[later])]
        if distance < least:
            nearest, least = alive[later], distance
    return nearest


@leaf
def _join(
    distances: np.ndarray,
    rows: np.ndarray,
    alive: np.ndarray,
    nearest: np.ndarray,
    a: int,
    b: int,
    share: float,
) -> None:
    """Merge ``b`` into ``a`` by the Lance-Williams update, and take ``b`` off the list."""
    best, least, row_a, row_b, at = -1, np.inf, rows[a], rows[b], np.uint64(0)
    one = np.uint64(1)
    while alive[at] < a:
        row = rows[np.uint64(alive[at])]
        distance = _blend(distances, row + a, row + b, share)
        if distance < least:
            best, least = alive[at], distance
        at += one
    at += one
    while alive[at] < b:
        distance = _blend(distances, row_a + alive[at], rows[np.uint64(alive[at])] + b, share)
        if distance < least:
            best, least = alive[at], distance
        at += one
    for place in range(at, np.uint64(len(alive) - 1)):
        alive[place] = other = alive[place + one]
        distance = _blend(distances, row_a + other, row_b + other, share)
        if distance < least:
            best, least = other, distance
    for point in range(len(nearest)):
        nearest[point] = -1 if (nearest[point] == a) | (nearest[point] == b) else nearest[point]
    nearest[a] = best


@leaf(forceinline=True)
def _blend(distances: np.ndarray, kept: int, other: int, share: float) -> float:
    """Written as a step from one distance to the other, so that equal ones stay exactly equal."""
    first = distances[np.uint64(kept)]
    distances[np.uint64(kept)] = first + share * (distances[np.uint64(other)] - first)
    return distances[np.uint64(kept)]


@leaf
def _root(parents: np.ndarray, point: int) -> int:
    while parents[point] != point:
        parents[point] = parents[parents[point]]
        point = parents[point]
    return point


@kernel
def dendrogram(pairs: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """SciPy's linkage matrix from merges sorted by height."""
    n = len(pairs) + 1
    parents, sizes, matrix = np.arange(2 * n - 1), np.ones(2 * n - 1), np.empty((n - 1, 4))
    for step in range(n - 1):
        a, b = _root(parents, pairs[step, _LOWER]), _root(parents, pairs[step, _HIGHER])
        parents[a] = parents[b] = n + step
        sizes[n + step] = sizes[a] + sizes[b]
        matrix[step, _LOWER], matrix[step, _HIGHER] = min(a, b), max(a, b)
        matrix[step, _HEIGHT], matrix[step, _SIZE] = heights[step], sizes[n + step]
    return matrix


def link(distances: np.ndarray, n: int) -> np.ndarray:
    """The linkage matrix of n points. ``distances`` is overwritten."""
    pairs, heights = merges(distances, n)
    order = np.argsort(heights, kind="stable")
    return dendrogram(pairs[order], heights[order])


@kernel
def cut(matrix: np.ndarray, clusters: int) -> np.ndarray:
    """Labels after the first n - K merges, numbered by first member. Ties cannot lower K."""
    n = len(matrix) + 1
    parents, names = np.arange(2 * n - 1), np.full(2 * n - 1, -1)
    for step in range(n - clusters):
        parents[int(matrix[step, _LOWER])] = parents[int(matrix[step, _HIGHER])] = n + step
    labels, named = np.empty(n, np.int64), 0
    for point in range(n):
        root = _root(parents, point)
        if names[root] < 0:
            names[root], named = named, named + 1
        labels[point] = names[root]
    return labels


@kernel(fastmath=VECTOR_MATH)
def mean_within(distances: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each point's mean distance to the others of its cluster (equation 4); 0 when alone."""
    n = len(labels)
    totals, sizes = np.zeros(n), np.zeros(n)
    for i in range(n):
        start = i * (2 * n - i - 1) // 2
        row, later, sums = distances[start : start + n - i - 1], labels[i + 1 :], totals[i + 1 :]
        total = 0.0
        for j in range(len(row)):
            distance = row[j] * (later[j] == labels[i])
            total += distance
            sums[j] += distance
        totals[i] += total
        sizes[labels[i]] += 1
    for i in range(n):
        totals[i] /= max(sizes[labels[i]] - 1, 1.0)
    return totals


@kernel
def shares(sizes: np.ndarray, total: int) -> np.ndarray:
    """Equation 3 by largest remainders, so that the shares sum to ``total`` exactly."""
    n = sizes.sum()
    whole, remainders = total * sizes // n, total * sizes % n
    for _ in range(total - whole.sum()):
        largest = remainders.argmax()
        whole[largest] += 1
        remainders[largest] = -1
    return whole
