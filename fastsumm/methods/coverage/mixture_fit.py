"""Fit the section mixture by Jensen-Shannon divergence (Conroy and Davis 2015, section 7.1)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import rel_entr

from fastsumm.kernels.hashing import build_table, look_up_all
from fastsumm.methods.coverage.sections import PARTS, part_models
from fastsumm.methods.coverage.tf import tf_weights
from fastsumm.render.figures import figure
from fastsumm.text.background import Background
from fastsumm.text.terms import terms_of
from fastsumm.text.tokenized import TokenizedDocument

_LEAST = 1e-6  # keeps a document whose only part has no weight from dividing by zero


class Distributions(NamedTuple):
    """Over one document's surviving terms."""

    parts: np.ndarray  # (parts, terms)
    summaries: np.ndarray
    spans: np.ndarray  # the summaries again, where there are no reference spans


class Mixture(NamedTuple):
    alpha: np.ndarray
    discount: float  # the paper's lambda
    divergence: float  # in bits


def distributions(
    document: TokenizedDocument,
    references: Sequence[str],
    cited: Sequence[str],
    background: Background,
) -> Distributions | None:
    """``cited`` holds the reference spans. None when the summaries share no surviving term."""
    counts = tf_weights(document, background)

    def seen(texts: Sequence[str]) -> np.ndarray:
        terms = terms_of("\n\n".join(texts))
        table = build_table(terms.bigram_keys, np.bincount(terms.bigrams[terms.bigrams >= 0]))
        return look_up_all(table, document.terms.bigram_keys) * (counts > 0)

    summaries, spans = seen(references), seen(cited)
    if not summaries.any():
        return None
    spans = spans if spans.any() else summaries
    rows = np.vstack(
        [part_models(document, counts), summaries / summaries.sum(), spans / spans.sum()]
    )
    # Terms outside the target add to the divergence in proportion to their mass, so they can merge.
    targeted = summaries + spans > 0
    rows = np.column_stack([rows[:, targeted], rows[:, ~targeted].sum(axis=1)])
    return Distributions(rows[:-2], rows[-2], rows[-1])


def fit_mixture(documents: Sequence[Distributions], discount: float | None) -> Mixture:
    """The alpha on the simplex with the least mean divergence; a discount of None is fitted too."""
    parts = np.hstack([d.parts for d in documents])
    summaries, spans = np.hstack([(d.summaries, d.spans) for d in documents])
    present = np.hstack(
        [np.outer(d.parts.sum(axis=1) > 0, np.ones(len(d.spans))) for d in documents]
    )
    seen = np.flatnonzero(present.sum(axis=1))
    parts, present, scale = parts[seen], present[seen], 2 * len(documents) * np.log(2)

    def objective(x: np.ndarray) -> tuple[float, np.ndarray]:
        alpha, share = x[:-1], x[-1]
        total = alpha @ present  # a missing part is dropped and the rest renormalised
        p, q = alpha @ parts / total, share * spans + (1 - share) * summaries
        mean = (p + q) / 2 + 1e-300
        by_p, by_q = (np.log(np.maximum(v / mean, 1e-12)) for v in (p, q))
        gradient = np.append((parts - present * p) @ (by_p / total), (spans - summaries) @ by_q)
        return (rel_entr(p, mean).sum() + rel_entr(q, mean).sum()) / scale, gradient / scale

    k = len(parts)
    found = minimize(
        objective,
        np.append(np.full(k, 1 / k), 0.5 if discount is None else discount),
        jac=True,
        method="SLSQP",
        bounds=[*[(_LEAST, 1)] * k, (0, 1) if discount is None else (discount, discount)],
        constraints={"type": "eq", "fun": lambda x: x[:-1].sum() - 1},
        options={"ftol": 1e-10},
    )
    alpha = np.full(len(PARTS), 1 / len(PARTS))  # a part that no document has keeps an equal share
    alpha[seen] = found.x[:-1] / found.x[:-1].sum() * k / len(PARTS)
    return Mixture(alpha, float(found.x[-1]), float(found.fun))


def stability(
    documents: Sequence[Distributions], discount: float | None, trials: int, size: int, seed: int
) -> np.ndarray:
    """An alpha for each of ``trials`` random subsets of ``size`` documents."""
    random = np.random.default_rng(seed)
    subsets = (random.choice(len(documents), size, replace=False) for _ in range(trials))
    return np.array([fit_mixture([documents[at] for at in s], discount).alpha for s in subsets])


def draw_stability(alphas: np.ndarray, path: str) -> None:
    """The paper's Figure 1."""
    with figure(path, (6, 4)) as axes:
        axes.boxplot(alphas, notch=True, tick_labels=PARTS, flierprops={"marker": "+"})
        axes.set_ylabel(f"weight in {len(alphas):,} fits to random subsets")
