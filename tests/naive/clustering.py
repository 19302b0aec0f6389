import itertools
import math
from fractions import Fraction


def distance(x, y, metric):
    x, y = [float(v) for v in x], [float(v) for v in y]
    if metric == "euclidean":
        return math.dist(x, y)
    norms = math.hypot(*x) * math.hypot(*y)
    return 1 - sum(a * b for a, b in zip(x, y, strict=True)) / norms if norms else 1.0


def distances(vectors, metric):
    return [distance(x, y, metric) for x, y in itertools.combinations(vectors, 2)]


def clusters(square, count):
    """Merge the two clusters with the least mean distance until ``count`` remain."""
    groups = [[point] for point in range(len(square))]
    while len(groups) > count:
        a, b = min(
            itertools.combinations(groups, 2),
            key=lambda p: sum(square[i][j] for i in p[0] for j in p[1]) / len(p[0]) / len(p[1]),
        )
        groups = [group for group in groups if group not in (a, b)] + [sorted(a + b)]
    return sorted(groups)


def mean_within(square, group, point):
    return sum(square[point][other] for other in group) / max(len(group) - 1, 1)


def shares(sizes, total):
    exact = [Fraction(total * size, sum(sizes)) for size in sizes]
    whole = [int(share) for share in exact]
    for at in sorted(range(len(sizes)), key=lambda i: whole[i] - exact[i])[: total - sum(whole)]:
        whole[at] += 1
    return whole


def choose(square, count, total):
    groups = clusters(square, count)
    chosen = []
    for group, share in zip(groups, shares([len(g) for g in groups], total), strict=True):
        chosen += sorted(group, key=lambda point: mean_within(square, group, point))[:share]
    return sorted(chosen)
