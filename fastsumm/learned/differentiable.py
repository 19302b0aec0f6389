"""The network's steps on NumPy arrays, for autograd. ``operations`` documents each."""

from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np
from autograd.extend import defvjp, primitive
from scipy.special import expit, log_softmax, softmax

from fastsumm.kernels.jit import kernel
from fastsumm.kernels.scanner import Terms
from fastsumm.learned.features import TITLE, Features


class _Sparse(NamedTuple):
    """A constant matrix: row i has ``values`` at ``columns`` from ``indptr[i]`` on."""

    values: np.ndarray
    columns: np.ndarray
    indptr: np.ndarray
    width: int


@kernel
def _multiply(matrix: _Sparse, x: np.ndarray, transposed: bool) -> np.ndarray:
    """SciPy takes several times as long to build the matrix as this takes to apply it."""
    rows = len(matrix.indptr) - 1
    out = np.zeros((matrix.width if transposed else rows, x.shape[1]), x.dtype)
    for row in range(rows):
        for at in range(matrix.indptr[row], matrix.indptr[row + 1]):
            column, value = matrix.columns[at], matrix.values[at]
            to, origin = (out[column], x[row]) if transposed else (out[row], x[column])
            for k in range(len(to) if value else 0):
                to[k] += value * origin[k]
    return out


@primitive
def _pool(matrix: _Sparse, x: np.ndarray, transposed: bool = False) -> np.ndarray:
    """Sums, means and gathers of the rows of ``x``."""
    return _multiply(matrix, np.ascontiguousarray(x), transposed)


@primitive
def _product(x: np.ndarray, layer: np.ndarray, first: int) -> np.ndarray:
    return x @ layer[first : first + x.shape[1]]


@primitive
def _relu(total: np.ndarray, layer: np.ndarray) -> np.ndarray:
    return np.maximum(total + layer[-1], 0)


@kernel
def _fading_means(x: np.ndarray, decays: np.ndarray) -> np.ndarray:
    means = np.zeros_like(x)
    for row in range(1, len(x)):
        for k, decay in enumerate(decays):
            means[row, k] = decay * means[row - 1, k] + (1 - decay) * x[row - 1, k]
    return means


@primitive
def _trail(x: np.ndarray, decays: np.ndarray, step: int) -> np.ndarray:
    return _fading_means(np.ascontiguousarray(x[::step]), decays.ravel())[::step]


@primitive
def _damp(x: np.ndarray) -> np.ndarray:
    return np.sqrt(x + 1) - 1


@primitive
def log_loss(logits: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> Any:
    """The weighted cross-entropy of independent outcomes."""
    softplus = np.maximum(logits, 0) + np.log1p(np.exp(-np.abs(logits)))
    return weights @ (softplus - targets * logits)


@primitive
def choice_loss(logits: np.ndarray, targets: np.ndarray) -> Any:
    """The cross-entropy of one choice among all."""
    return -targets @ log_softmax(logits)


def _at_rows(first: int, layer: np.ndarray, rows: np.ndarray) -> np.ndarray:
    whole = np.zeros_like(layer)
    whole[first : first + len(rows)] = rows
    return whole


# autograd could derive most of these from NumPy's own steps, but each step costs it time.
defvjp(_pool, None, lambda out, m, x, turned=False: lambda g: _pool(m, g, not turned))
defvjp(
    _product,
    lambda out, x, layer, first: lambda g: g @ layer[first : first + x.shape[1]].T,
    lambda out, x, layer, first: lambda g: _at_rows(first, layer, x.T @ g),
)
defvjp(
    _relu,
    lambda out, total, layer: lambda g: g * (out > 0),
    lambda out, total, layer: (
        lambda g: _at_rows(len(layer) - 1, layer, np.ones((1, len(g)), g.dtype) @ (g * (out > 0)))
    ),
)
defvjp(_trail, lambda out, x, decays, step: lambda g: _trail(g, decays, -step))
defvjp(_damp, lambda out, x: lambda g: g / (2 * out + 2))
defvjp(log_loss, lambda out, x, targets, weights: lambda g: g * weights * (expit(x) - targets))
defvjp(choice_loss, lambda out, x, targets: lambda g: g * (softmax(x) - targets))


def _sparse(values: np.ndarray, columns: np.ndarray, indptr: np.ndarray, width: int) -> _Sparse:
    return _Sparse(values.astype(np.float32), np.maximum(columns, 0), indptr, width)


class Steps:
    def __init__(self, dropout: np.ndarray | float = 1.0) -> None:
        """``dropout`` scales each word's two cues: its own and its bigram's."""
        self._dropout = dropout

    def product(self, x: Any, layer: Any, first: int) -> Any:
        return _product(x, layer, first)

    def add_product(self, total: Any, x: Any, layer: Any, first: int) -> Any:
        return total + self.product(x, layer, first)

    def relu(self, total: Any, layer: Any) -> Any:
        return _relu(total, layer)

    def logits(self, x: Any, layer: Any) -> Any:
        return anp.ravel(_product(x, layer, 0) + layer[-1])

    def cue_bags(self, cues: Any, features: Features, terms: Terms) -> Any:
        lengths = np.diff(terms.indptr)
        of_pair = np.append(features.bigram_mentions.cue, 0)[terms.bigrams]
        rows = np.column_stack([features.word_mentions.cue[terms.stems], of_pair]).ravel()
        shares = np.repeat((lengths + 1) ** -0.5, 2 * lengths) * (rows > 0) * self._dropout
        return _pool(_sparse(shares, rows, 2 * terms.indptr, len(cues)), cues)

    def by_term(
        self, classes: Any, ids: np.ndarray, indptr: np.ndarray, roles: np.ndarray, count: int
    ) -> Any:
        seen = np.repeat(roles > TITLE, np.diff(indptr)) & (ids >= 0)
        return _damp(_pool(_sparse(seen, ids, indptr, count), classes, True))

    def by_sentence(self, words: Any, terms: Terms, roles: np.ndarray) -> Any:
        lengths = np.diff(terms.indptr)
        shares = np.repeat((roles > TITLE) / (lengths + 2), lengths)
        return _pool(_sparse(shares, terms.stems, terms.indptr, len(words)), words)

    def trail(self, x: Any, roles: np.ndarray, decays: np.ndarray, step: int) -> Any:
        return _trail(x * (roles > TITLE).astype(np.float32)[:, None], decays, step)

    def by_bigram(self, left: Any, right: Any, features: Features, terms: Terms) -> Any:
        mentions = features.bigram_mentions
        seen, each = mentions.total > 0, np.arange(len(mentions.total) + 1)
        first, second = (
            _sparse(seen, terms.stems[mentions.first - back], each, len(left)) for back in (1, 0)
        )
        return _pool(first, left) + _pool(second, right)
