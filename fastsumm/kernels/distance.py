"""Pairwise distances in condensed order: (0, 1), (0, 2), ... (n - 2, n - 1)."""

import math

import numpy as np

from fastsumm.kernels.jit import VECTOR_MATH, kernel

METRICS = ("cosine", "euclidean")
_TILE_ROWS = 512  # rows of the Gram matrix held at once
# Up to here the products are done on one core. BLAS would wake its threads, which spin on for
# longer than a paper's whole clustering takes.
_SERIAL_POINTS = 768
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
        if n <= _SERIAL_POINTS:
            _upper_products(rest, gram)
        else:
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
def _upper_products(points: np.ndarray, gram: np.ndarray) -> None:
    """The Gram matrix's first rows, right of the diagonal: nine sums at a time, in registers."""
    last_row, last = len(gram) - 1, len(points) - 1
    for i in range(0, len(gram), 3):
        i1, i2 = min(i + 1, last_row), min(i + 2, last_row)
        a, b, c = points[i], points[i1], points[i2]
        for j in range(i + 1, len(points), 3):
            j1, j2 = min(j + 1, last), min(j + 2, last)
            x, y, z = points[j], points[j1], points[j2]
            ax = ay = az = bx = by = bz = cx = cy = cz = points.dtype.type(0)
            for k in range(len(a)):
                ax, ay, az = ax + a[k] * x[k], ay + a[k] * y[k], az + a[k] * z[k]
                bx, by, bz = bx + b[k] * x[k], by + b[k] * y[k], bz + b[k] * z[k]
                cx, cy, cz = cx + c[k] * x[k], cy + c[k] * y[k], cz + c[k] * z[k]
            gram[i, j], gram[i, j1], gram[i, j2] = ax, ay, az
            gram[i1, j], gram[i1, j1], gram[i1, j2] = bx, by, bz
            gram[i2, j], gram[i2, j1], gram[i2, j2] = cx, cy, cz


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
