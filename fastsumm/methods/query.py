"""Turn a summary towards a question or topic, for the methods that the ranker does not serve."""

import numpy as np

from fastsumm.kernels.coverage import CoverageObjective
from fastsumm.kernels.hashing import look_up_all
from fastsumm.methods.base import Candidates
from fastsumm.text.background import load_background
from fastsumm.text.terms import terms_of_each

UNMATCHED = "no telling word of the query occurs in the text"
_COMMON = 2e-3  # a word with this share of the background says nothing of a topic
_PULL = 2.0  # the most relevant sentence gains this many times the best weight per word
_SHORTLIST = 1.5  # budgets' worth of the most relevant sentences go to clustering


def relevance(candidates: Candidates) -> np.ndarray:
    """From 0 to 1 for each sentence: the query's stems that it has, the rarer counting more."""
    document, background = candidates.document, load_background()
    terms = document.terms
    language = document.language
    unasked = language.question_words or language.stop_words
    asked = terms_of_each([unasked, candidates.query or ""], language=language)
    keys = asked.stem_keys[np.setdiff1d(asked.stems, asked.stems[: asked.indptr[1]])]
    rarities = np.log(_COMMON * background.bigrams / (look_up_all(background.table, keys) + 10))
    owners, found = document.sentence_of_word(), np.zeros(len(document.roles))
    for key, rarity in zip(keys, rarities, strict=True):
        holders = np.unique(owners[terms.stem_keys[terms.stems] == key])
        holders = holders[holders < document.count]
        found[holders] += max(rarity, 0) * np.log(1 + document.count / max(len(holders), 1))
    if not found.any():
        document.warnings.append(UNMATCHED)
        return found
    return found / found.max()


def focused(objective: CoverageObjective, candidates: Candidates) -> CoverageObjective:
    """With a bonus for each sentence's relevance."""
    sums = np.concatenate(([0], np.cumsum(np.append(objective.weights, 0)[objective.terms])))
    best = (np.diff(sums[objective.indptr])[candidates.rows] / candidates.word_counts).max()
    pull = _PULL * best * candidates.document.terms.word_counts * relevance(candidates) ** 2
    return objective._replace(bonuses=pull + (objective.bonuses if len(objective.bonuses) else 0))


def shortlist(candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
    """The candidates nearest to the query, by its vector and its words; and how near each is."""
    vectors, asked, budget = candidates.vectors, candidates.query_vector, candidates.budget
    norms = np.linalg.norm(vectors, axis=1) * np.linalg.norm(asked)
    cosines = (vectors * asked).sum(axis=1) / np.maximum(norms, 1e-30)
    nearness = (cosines - cosines.min()) / (np.ptp(cosines) or 1)
    nearness = (nearness + relevance(candidates)[candidates.rows]) / 2
    order = np.argsort(-nearness, kind="stable")
    count = np.count_nonzero(np.cumsum(budget.costs[order]) <= _SHORTLIST * budget.limit)
    return np.sort(order[: max(1, count)]), nearness
