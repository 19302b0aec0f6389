"""Pairwise distances in condensed order: (0, 1), (0, 2), ... (n - 2, n - 1)."""

import math

import numpy as np

from fastsumm.kernels.jit import VECTOR_MATH, kernel

METRICS = ("cosine", "euclidean")
_TILE_ROWS = 512  # rows of the Gram matrix held at once
# A Gram matrix gives |x|² + |y|² - 2xy. Below this share of |x|² + |y|², too many digits cancel.
_CANCELLED = 1e-2


def condensed_distances(vectors: np.ndarray, cosine: bool) -> np.ndarray:
    """Distances in the vectors' own precision. A zero vector is at cosine distance 1 from all."""
    n = len(vectors)
    points, squares, empty = _centre(vectors, cosine)
    distances = np.empty(n * (n - 1) // 2, vectors.dtype)
    tile_rows = min(_TILE_ROWS, max(64, n // 16))
    tile = np.empty(min(n, tile_rows) * n, vectors.dtype)
    for first in range(0, n, tile_rows):
        block, rest = points[first : first + tile_rows], points[first:]
        gram = tile[: len(block) * len(rest)].reshape(len(block), len(rest))
        np.matmul(block, rest.T, out=gram)
        _finish(gram, first, points, squares, cosine, distances)
    for row in np.flatnonzero(empty):
        others = np.delete(np.arange(n), row)
        low, high = np.minimum(others, row), np.maximum(others, row)
        distances[low * (2 * n - low - 3) // 2 + high - 1] = 1
    return distances


@kernel(fastmath=VECTOR_MATH)
def _centre(vectors: np.ndarray, cosine: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Move the mean to the origin, where fewer digits cancel; for cosine, normalise first."""
    n, d = vectors.shape
    scales, mean, empty = np.ones(n), np.zeros(d), np.zeros(n, np.bool_)
    for i in range(n):
        if cosine:
            square = 0.0
            for k in range(d):
                square += np.float64(vectors[i, k]) ** 2
            empty[i] = square == 0
            scales[i] = 1 / math.sqrt(square) if square > 0 else 0.0
        for k in range(d):
            mean[k] += vectors[i, k] * (scales[i] / n)
    points, squares = np.empty_like(vectors), np.empty(n, vectors.dtype)
    for i in range(n):
        square = 0.0
        for k in range(d):
            points[i, k] = vectors[i, k] * scales[i] - mean[k]
            square += np.float64(points[i, k]) ** 2
        squares[i] = square
    return points, squares, empty


@kernel(fastmath=VECTOR_MATH)
def _finish(
    gram: np.ndarray,
    first: int,
    points: np.ndarray,
    squares: np.ndarray,
    cosine: bool,
    distances: np.ndarray,
) -> None:
    n, cancelled, half = len(points), np.float32(_CANCELLED), np.float32(0.5)
    for i in range(first, first + len(gram)):
        start = i * (2 * n - i - 1) // 2
        row, own = distances[start : start + n - i - 1], squares[i]
        products, others = gram[i - first, i - first + 1 :], squares[i + 1 :]
        close = 0
        for j in range(len(row)):
            row[j] = own + others[j] - (products[j] + products[j])
            close += row[j] <= cancelled * (own + others[j])
        for j in range(len(row) if close else 0):
            if row[j] <= cancelled * (own + others[j]):
                x, y, square = points[i], points[i + 1 + j], 0.0
                for k in range(len(x)):
                    square += np.float64(x[k] - y[k]) ** 2
                row[j] = square
        for j in range(len(row)):  # between unit vectors, 1 - cos is half the squared distance
            row[j] = row[j] * half if cosine else np.sqrt(row[j])
