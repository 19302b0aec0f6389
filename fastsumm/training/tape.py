"""Reverse-mode differentiation for one small network, so fitting needs no framework."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.signal import lfilter
from scipy.special import expit


class Value:
    def __init__(self, data: np.ndarray) -> None:
        self.data = data
        self.gradient: Any = 0


class Tape:
    """Each operation notes how to pass a gradient back; ``backward`` replays the notes."""

    def __init__(self) -> None:
        self._steps: list[tuple[Value, Value, Callable[[np.ndarray], np.ndarray]]] = []

    def _made(self, data: np.ndarray, *sources: tuple[Value, Callable[..., np.ndarray]]) -> Value:
        value = Value(data)
        self._steps += [(value, source, rule) for source, rule in sources]
        return value

    def backward(self) -> None:
        for value, source, rule in reversed(self._steps):
            gradient = rule(value.gradient)
            source.gradient = (
                gradient if np.isscalar(source.gradient) else source.gradient + gradient
            )

    def dense(self, inputs: list[Value | np.ndarray], weights: Value, relu: bool = True) -> Value:
        """The inputs side by side, times all rows of ``weights`` but the last, the bias."""
        arrays = [x.data if isinstance(x, Value) else x for x in inputs]
        blocks = np.split(weights.data, np.cumsum([x.shape[1] for x in arrays]))
        total = arrays[0] @ blocks[0] + blocks[-1]
        for x, block in zip(arrays[1:], blocks[1:], strict=False):
            total += x @ block
        ones = np.ones(len(total), total.dtype)
        linear = self._made(
            total,
            (weights, lambda g: np.vstack([*(x.T @ g for x in arrays), ones @ g])),
            *(
                (x, lambda g, block=block: g @ block.T)
                for x, block in zip(inputs, blocks, strict=False)
                if isinstance(x, Value)
            ),
        )
        return (
            self._made(np.maximum(total, 0), (linear, lambda g: g * (total > 0)))
            if relu
            else linear
        )

    def pool(self, matrix: Any, x: Value) -> Value:
        """A constant sparse matrix times ``x``: sums, means and gathers of its rows."""
        return self._made(matrix @ x.data, (x, lambda g: matrix.T @ g))

    def scale(self, x: Value, factors: np.ndarray) -> Value:
        return self._made(x.data * factors, (x, lambda g: g * factors))

    def damp(self, x: Value) -> Value:
        """sqrt(x + 1) - 1: the tenth mention tells less than the first."""
        root = np.sqrt(x.data + 1)
        return self._made(root - 1, (x, lambda g: g / (root + root)))

    def trail(self, x: Value, decay: float, step: int) -> Value:
        """A fading mean of the rows before (step 1) or after (-1) each row."""

        def run(rows: np.ndarray, step: int) -> np.ndarray:
            return lfilter([0, 1 - decay], [1, -decay], rows[::step], axis=0)[::step].astype(
                rows.dtype
            )

        return self._made(run(x.data, step), (x, lambda g: run(g, -step)))

    def log_loss(self, logits: Value, targets: np.ndarray, weights: np.ndarray) -> None:
        """Add the weighted cross-entropy to what ``backward`` differentiates."""
        logits.gradient = (expit(logits.data) - targets) * weights
