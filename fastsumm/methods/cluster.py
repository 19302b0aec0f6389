"""Moradi and Samwald (2019): cluster the sentence vectors; take each cluster's most central."""

from dataclasses import dataclass

import numpy as np

from fastsumm.encoder.base import EncoderOptions
from fastsumm.kernels.distance import METRICS, condensed_distances
from fastsumm.kernels.linkage import cut, link, mean_within, shares
from fastsumm.methods.base import Candidates, Method, Selection
from fastsumm.methods.budget import Budget
from fastsumm.methods.query import shortlist
from fastsumm.option_fields import choice, integer


@dataclass(frozen=True)
class Cluster(Method, EncoderOptions):
    metric: str = choice("cosine", "distance between sentences", METRICS)
    clusters: int = integer(4, "number of clusters")

    takes_query = True

    @property
    def encoder_options(self) -> EncoderOptions:
        return self

    def select(self, candidates: Candidates) -> Selection:
        """With a query, only its shortlist is clustered, and a score is the nearness to it."""
        vectors, budget = candidates.vectors, candidates.budget
        if candidates.query:
            near, scores = shortlist(candidates)
            picks, _, own = self.most_central(
                vectors[near], budget._replace(costs=budget.costs[near])
            )
            picks, labels = near[picks], np.full(len(vectors), -1)
            labels[near] = own
        else:
            picks, scores, labels = self.most_central(vectors, budget)
        return Selection(picks, scores, lambda: _remarks(labels))

    def most_central(
        self, vectors: np.ndarray, budget: Budget
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Picks, scores and clusters.

        A score is the mean cosine to the rest of the cluster, or minus the mean distance.
        """
        n, cosine = len(vectors), self.metric == "cosine"
        distances = condensed_distances(vectors, cosine)
        labels = cut(link(distances.copy(), n), min(self.clusters, n))
        scores = cosine - mean_within(distances, labels)

        sizes, ranks = np.bincount(labels), np.empty(n, np.int64)
        ranks[np.lexsort((-scores, labels))] = np.arange(n) - np.repeat(
            sizes.cumsum() - sizes, sizes
        )
        if budget.counts_sentences:
            return np.flatnonzero(ranks < shares(sizes, budget.limit)[labels]), scores, labels
        # Sainte-Laguë's order keeps the shares in proportion wherever the budget runs out.
        return budget.fill_by(-(ranks + 0.5) / sizes[labels]), scores, labels


def _remarks(labels: np.ndarray) -> list[str]:
    sizes = np.bincount(labels + 1)[1:]
    return [
        f"cluster {label + 1} of {len(sizes)}, which has {sizes[label]} sentence(s)"
        if label >= 0
        else "far from the query"
        for label in labels.tolist()
    ]
