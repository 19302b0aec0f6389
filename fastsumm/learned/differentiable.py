"""The network's steps in NumPy and SciPy, for autograd. ``operations`` documents each."""

from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.extend import defvjp, primitive
from scipy.signal import lfilter
from scipy.sparse import csr_array

from fastsumm.kernels.scanner import Terms
from fastsumm.learned.features import TITLE, Features
from fastsumm.learned.network import DECAY


@primitive
def _pool(matrix: Any, x: np.ndarray) -> np.ndarray:
    """A constant sparse matrix times ``x``: sums, means and gathers of its rows."""
    return matrix @ x


@primitive
def _trail(x: np.ndarray, step: int) -> np.ndarray:
    return lfilter([0, 1 - DECAY], [1, -DECAY], x[::step], axis=0)[::step].astype(x.dtype)


@primitive
def _relu(x: np.ndarray) -> np.ndarray:
    """autograd's ``maximum`` shares out ties, which takes several times as long."""
    return np.maximum(x, 0)


defvjp(_pool, None, lambda result, matrix, x: lambda gradient: matrix.T @ gradient)
defvjp(_trail, lambda result, x, step: lambda gradient: _trail(gradient, -step))
defvjp(_relu, lambda result, x: lambda gradient: gradient * (x > 0))


def _sparse(values: np.ndarray, columns: np.ndarray, indptr: np.ndarray, width: int) -> Any:
    parts = (values.astype(np.float32), np.maximum(columns, 0), indptr.astype(np.int32))
    return csr_array(parts, shape=(len(indptr) - 1, width))


def occurrences(ids: np.ndarray, indptr: np.ndarray, roles: np.ndarray, count: int) -> Any:
    """Sentences by terms, for the body alone."""
    return _sparse(np.repeat(roles > TITLE, np.diff(indptr)) & (ids >= 0), ids, indptr, count)


class Steps:
    def __init__(self, dropout: np.ndarray | float = 1.0) -> None:
        """``dropout`` scales each word's two cues: its own and its bigram's."""
        self._dropout = dropout

    def product(self, x: Any, layer: Any, first: int) -> Any:
        return anp.dot(x, layer[first : first + x.shape[1]])

    def add_product(self, total: Any, x: Any, layer: Any, first: int) -> Any:
        return total + self.product(x, layer, first)

    def relu(self, total: Any, layer: Any) -> Any:
        return _relu(total + layer[-1])

    def logits(self, x: Any, layer: Any) -> Any:
        return anp.ravel(self.product(x, layer, 0) + layer[-1])

    def cue_bags(self, cues: Any, features: Features, terms: Terms) -> Any:
        lengths = np.diff(terms.indptr)
        of_pair = np.append(features.bigram_mentions.cue, 0)[terms.bigrams]
        rows = np.column_stack([features.word_mentions.cue[terms.stems], of_pair]).ravel()
        shares = np.repeat((lengths + 1) ** -0.5, 2 * lengths) * (rows > 0) * self._dropout
        return _pool(_sparse(shares, rows, 2 * terms.indptr, len(cues)), cues)

    def by_term(
        self, classes: Any, ids: np.ndarray, indptr: np.ndarray, roles: np.ndarray, count: int
    ) -> Any:
        return anp.sqrt(_pool(occurrences(ids, indptr, roles, count).T, classes) + 1) - 1

    def by_sentence(self, words: Any, terms: Terms, roles: np.ndarray) -> Any:
        lengths = np.diff(terms.indptr)
        shares = np.repeat((roles > TITLE) / (lengths + 2), lengths)
        return _pool(_sparse(shares, terms.stems, terms.indptr, len(words)), words)

    def neighbours(self, classes: Any, roles: np.ndarray) -> tuple[Any, Any]:
        seen = classes * (roles > TITLE).astype(np.float32)[:, None]
        return _trail(seen, 1), _trail(seen, -1)

    def by_bigram(self, left: Any, right: Any, features: Features, terms: Terms) -> Any:
        mentions = features.bigram_mentions
        seen, each = mentions.total > 0, np.arange(len(mentions.total) + 1)
        first, second = (
            _sparse(seen, terms.stems[mentions.first - back], each, len(left)) for back in (1, 0)
        )
        return _pool(first, left) + _pool(second, right)
