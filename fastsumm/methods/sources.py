"""In a merged document, give every paper a sentence."""

import numpy as np

from fastsumm.methods.base import Candidates, Selection


def with_every_source(candidates: Candidates, selection: Selection) -> Selection:
    """Each paper's best sentence goes first, then the method's other picks, then its runners-up.

    When the budget is too small for all papers, as many get one as it allows.
    """
    papers, (costs, limit, _) = candidates.document.papers()[candidates.rows], candidates.budget
    if set(papers[selection.picks].tolist()) == set(papers.tolist()):
        return selection
    passed_over = np.isin(np.arange(len(papers)), selection.picks, invert=True)
    order = np.lexsort((-selection.scores, passed_over))
    ranked = order[np.argsort(papers[order], kind="stable")]
    offers = np.split(ranked, np.flatnonzero(np.diff(papers[ranked])) + 1)
    cheapest = np.array([costs[offer].min() for offer in offers])
    served = np.argsort([passed_over[offer[0]] for offer in offers], kind="stable")
    if cheapest.sum() > limit:
        served = served[np.argsort(cheapest[served], kind="stable")]
        served = served[np.cumsum(cheapest[served]) <= limit]
    firsts, spare = [], limit - cheapest[served].sum()
    for left, paper in zip(range(len(served), 0, -1), served.tolist(), strict=True):
        offer = offers[paper]  # it may have its own share of what is spare, and as much again
        first = offer[costs[offer] - cheapest[paper] <= min(spare, 2 * spare / left)][0]
        spare -= costs[first] - cheapest[paper]
        firsts.append(first)
    picks = candidates.budget.fill(np.concatenate((firsts, order[~np.isin(order, firsts)])))
    explain = selection.explanation or (lambda: [""] * len(papers))

    def explanation() -> list[str]:
        remarks = np.array(explain(), object)
        remarks[np.setdiff1d(selection.picks, picks)] = "gave way to another paper"
        remarks[np.setdiff1d(firsts, selection.picks)] = "stands for its paper"
        return remarks.tolist()

    return Selection(picks, selection.scores, explanation)
