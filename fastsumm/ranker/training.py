"""Fit the ranker: cross-entropy of a softmax over each document's sentences, by AdamW."""

from collections.abc import Sequence

import numpy as np

from fastsumm.ranker.examples import RankingExample
from fastsumm.ranker.features import COLUMNS
from fastsumm.ranker.network import Ranker

_BATCH = 16  # examples
_RATE, _DECAY = 0.006, 0.1


def gradients(
    layers: Sequence[np.ndarray], batch: Sequence[RankingExample]
) -> tuple[np.ndarray, np.ndarray]:
    """Of the batch's summed loss, for the hidden layer and the output layer."""
    hidden, output = layers
    x = np.concatenate([each.features for each in batch]).astype(hidden.dtype)
    targets = np.concatenate([each.targets for each in batch])
    sizes = [len(each.targets) for each in batch]
    starts = np.cumsum(sizes) - sizes
    units = np.maximum(x @ hidden[:-1] + hidden[-1], 0)
    logits = units @ output[:-1, 0]
    odds = np.exp(logits - np.repeat(np.maximum.reduceat(logits, starts), sizes))
    scales = np.add.reduceat(targets, starts) / np.add.reduceat(odds, starts)
    errors = (odds * np.repeat(scales, sizes) - targets)[:, None]
    back = errors * output[:-1, 0] * (units > 0)
    return np.vstack((x.T @ back, back.sum(0))), np.vstack((units.T @ errors, errors.sum(0)))


def _fit_one(
    examples: Sequence[RankingExample], units: int, epochs: int, random: np.random.Generator
) -> list[np.ndarray]:
    shapes = ((COLUMNS + 1, units), (units + 1, 1))
    layers = [random.normal(0, 0.5 * s[0] ** -0.5, s).astype(np.float32) for s in shapes]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    order = np.concatenate([random.permutation(len(examples)) for _ in range(epochs)])
    for step, start in enumerate(range(0, len(order), _BATCH), 1):
        batch = [examples[at] for at in order[start : start + _BATCH]]
        rate = _RATE * (1 - start / len(order))
        for at, gradient in enumerate(gradients(layers, batch)):
            means[at] += 0.1 * (gradient - means[at])
            squares[at] += 0.01 * (gradient**2 - squares[at])
            spread = np.sqrt(squares[at] / (1 - 0.99**step)) + 1e-3
            layers[at] -= rate * (means[at] / (1 - 0.9**step) / spread + _DECAY * layers[at])
    return layers


def fit_ranker(
    examples: Sequence[RankingExample], members: int = 2, units: int = 32, epochs: int = 9
) -> Ranker:
    """The mean of several small networks, which is one wider network, and steadier than each."""
    random = np.random.default_rng(0)
    fitted = [_fit_one(examples, units, epochs, random) for _ in range(members)]
    outputs = [output[:-1] / members for _, output in fitted]
    return Ranker(
        np.hstack([hidden for hidden, _ in fitted]),
        np.vstack([*outputs, np.zeros((1, 1), np.float32)]),
    )
