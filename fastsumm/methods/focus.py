"""Turn a summary towards a question or topic."""

import numpy as np

from fastsumm.kernels.hashing import look_up_all
from fastsumm.methods.candidates import Task, Worth
from fastsumm.text.background import load_background
from fastsumm.text.passages import Passages
from fastsumm.text.terms import terms_of_each

_ASKING = "what which who how why when where do does did is are was were about"
_COMMON = 2e-3  # a word with this share of the background says nothing of a topic
_PULL = 2.0  # the most relevant sentence gains this many times the best weight a word
_SHORTLIST = 1.5  # budgets' worth of the most relevant sentences go to clustering


def relevance(passages: Passages, query: str) -> np.ndarray:
    """From 0 to 1 for each sentence: the query's stems that it has, the rarer counting more."""
    terms, background, asked = passages.terms, load_background(), terms_of_each([_ASKING, query])
    keys = asked.stem_keys[np.setdiff1d(asked.stems, asked.stems[: asked.indptr[1]])]
    rarities = np.log(_COMMON * background.bigrams / (look_up_all(background.table, keys) + 10))
    owners = np.repeat(np.arange(len(passages.rows)), np.diff(terms.indptr))
    found = np.zeros(len(passages.rows))
    for key, rarity in zip(keys, rarities, strict=True):
        holders = np.unique(owners[terms.stem_keys[terms.stems] == key])
        holders = holders[holders < passages.count]
        found[holders] += max(rarity, 0) * np.log(1 + passages.count / max(len(holders), 1))
    if not found.any():
        passages.warnings.append("no telling word of the query occurs in the text")
        return found
    return found / found.max()


def focused_worth(worth: Worth, passages: Passages, task: Task, query: str) -> Worth:
    lengths = passages.terms.lengths
    indptr, ids = worth.terms or (passages.terms.indptr, passages.terms.bigrams)
    sums = np.concatenate(([0], np.cumsum(np.append(worth.weights, 0)[ids])))
    best = (np.diff(sums[indptr])[task.rows] / task.lengths).max()
    pull = _PULL * best * lengths * relevance(passages, query) ** 2
    return worth._replace(bonuses=pull + (worth.bonuses if len(worth.bonuses) else 0))


def shortlist(
    passages: Passages, task: Task, vectors: np.ndarray, query: str, asked: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The candidates nearest to the query, by its vector ``asked`` and its words; and how near."""
    norms = np.linalg.norm(vectors, axis=1) * np.linalg.norm(asked)
    cosines = (vectors * asked).sum(axis=1) / np.maximum(norms, 1e-30)
    nearness = (cosines - cosines.min()) / (np.ptp(cosines) or 1)
    nearness = (nearness + relevance(passages, query)[task.rows]) / 2
    order = np.argsort(-nearness, kind="stable")
    used = np.cumsum(task.lengths[order]) if task.in_words else np.arange(1, len(order) + 1)
    return np.sort(order[: max(1, np.count_nonzero(used <= _SHORTLIST * task.budget))]), nearness
