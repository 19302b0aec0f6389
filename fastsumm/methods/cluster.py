"""Moradi and Samwald (2019): cluster the sentence vectors; take each cluster's most central."""

import numpy as np

from fastsumm.kernels.distance import condensed_distances
from fastsumm.kernels.linkage import cut, link, mean_within, shares
from fastsumm.methods.candidates import Choice, Task, fill


def choose(vectors: np.ndarray, task: Task, clusters: int, metric: str) -> Choice:
    """A score is the mean cosine to the rest of the cluster, or minus the mean distance."""
    n = len(vectors)
    distances = condensed_distances(vectors, metric == "cosine")
    labels = cut(link(distances.copy(), n), min(clusters, n))
    scores = (metric == "cosine") - mean_within(distances, labels)

    sizes = np.bincount(labels)
    ranks = np.empty(n, np.int64)
    ranks[np.lexsort((-scores, labels))] = np.arange(n) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    if not task.in_words:
        return Choice(np.flatnonzero(ranks < shares(sizes, task.budget)[labels]), scores, labels)
    # Sainte-Laguë's order keeps the shares in proportion wherever the budget runs out.
    return Choice(
        fill(np.argsort((ranks + 0.5) / sizes[labels], kind="stable"), task), scores, labels
    )


def choose_among(
    places: np.ndarray,
    nearness: np.ndarray,
    vectors: np.ndarray,
    task: Task,
    clusters: int,
    metric: str,
) -> Choice:
    """Choose among a query's shortlist. Every score is then the nearness to the query."""
    narrowed = task._replace(rows=task.rows[places], lengths=task.lengths[places])
    picks, _, grounds = choose(vectors[places], narrowed, clusters, metric)
    labels = np.full(len(vectors), -1)
    labels[places] = grounds
    return Choice(places[picks], nearness, labels)
