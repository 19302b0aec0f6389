"""Self-attention (Vaswani et al. 2017), a sentence at a time, so that nothing is masked.

Sixteen queries lie side by side in one vector. Softmax then runs down the keys.
"""

import numpy as np

from fastsumm.encoder.int8.rows import Product, real
from fastsumm.kernels.jit import VECTOR_MATH, kernel, leaf
from fastsumm.kernels.simd import WIDE, add, divide, maximum, multiply, store
from fastsumm.kernels.simd import broadcast_wide as broadcast
from fastsumm.kernels.simd import load_wide as load

_unsigned = np.uint64  # such an index needs no test for counting from the end
_ROWS = 4  # are multiplied at a time


@leaf(fastmath=VECTOR_MATH)
def _score(
    merged: np.ndarray, key: int, queries: np.ndarray, query: int, size: int, scores: np.ndarray
) -> None:
    """A head's keys start at column ``key`` of ``merged``; its queries at row ``query``."""
    for group in range(len(scores) // _ROWS):
        row = group * _ROWS
        a = b = c = d = broadcast(0)
        for k in range(size):
            own, column = load(queries, query + k, 0), _unsigned(key + k)
            a = add(a, multiply(broadcast(merged[row, column]), own))
            b = add(b, multiply(broadcast(merged[row + 1, column]), own))
            c = add(c, multiply(broadcast(merged[row + 2, column]), own))
            d = add(d, multiply(broadcast(merged[row + 3, column]), own))
        store(scores, row, 0, a)
        store(scores, row + 1, 0, b)
        store(scores, row + 2, 0, c)
        store(scores, row + 3, 0, d)


@leaf(fastmath={"contract"})
def _softmax(scores: np.ndarray) -> None:
    """Down each column. exp(x) is the 32nd power of five terms of the series for exp(x / 32)."""
    top, total = load(scores, 0, 0), broadcast(0)
    for key in range(len(scores)):
        top = maximum(top, load(scores, key, 0))
    top = multiply(top, broadcast(-1))
    for key in range(len(scores)):
        x = multiply(maximum(add(load(scores, key, 0), top), broadcast(-24)), broadcast(1 / 32))
        power = broadcast(1 / 24)
        for coefficient in (1 / 6, 1 / 2, 1.0, 1.0):
            power = add(multiply(power, x), broadcast(coefficient))
        for _ in range(5):
            power = multiply(power, power)
        store(scores, key, 0, power)
        total = add(total, power)
    inverse = divide(broadcast(1), total)
    for key in range(len(scores)):
        store(scores, key, 0, multiply(load(scores, key, 0), inverse))


@leaf(fastmath=VECTOR_MATH)
def _mix(
    shares: np.ndarray, merged: np.ndarray, value: int, out: np.ndarray, column: int, count: int
) -> None:
    """Writes ``count`` rows of ``shares.T @ merged``: 16 columns, from ``value`` to ``column``."""
    for group in range((count + _ROWS - 1) // _ROWS):
        row = group * _ROWS
        a = b = c = d = broadcast(0)
        for key in range(len(shares)):
            own = load(merged, key, value)
            a = add(a, multiply(broadcast(shares[key, row]), own))
            b = add(b, multiply(broadcast(shares[key, row + 1]), own))
            c = add(c, multiply(broadcast(shares[key, row + 2]), own))
            d = add(d, multiply(broadcast(shares[key, row + 3]), own))
        store(out, row, column, a)
        store(out, row + 1, column, b)
        store(out, row + 2, column, c)
        store(out, row + 3, column, d)


@kernel(fastmath=VECTOR_MATH)
def attend(product: Product, lengths: np.ndarray, heads: int, bias: np.ndarray) -> np.ndarray:
    """(tokens, hidden + 16) float32, of which the last 16 columns mean nothing.

    ``product`` has each token's query, key and value. ``lengths`` is
    (sentences,). ``bias`` is empty, or (heads, offsets) by query position less key position, with
    offset 0 in the middle.

    Whole vectors and groups of rows are written. What spills over belongs to a later head or
    token, which overwrites it.
    """
    sums, source, scales = product
    tokens, hidden = len(sums), sums.shape[1] // 3
    size, longest = hidden // heads, 0
    for length in lengths:
        longest = max(longest, length)
    diagonal = np.zeros((WIDE, WIDE), np.float32)
    for lane in range(WIDE):
        diagonal[lane, lane] = 1 / np.sqrt(size)
    merged = np.zeros((longest + _ROWS, 3 * hidden + WIDE), np.float32)
    queries = np.empty((hidden + _ROWS, WIDE), np.float32)
    scores = np.empty((longest + _ROWS, WIDE), np.float32)
    out, first = np.empty((tokens + _ROWS, hidden + WIDE), np.float32), 0
    for length in lengths:
        for token in range(length):
            step, zero = source.steps[first + token], source.zeros[first + token]
            whole = sums[first + token]
            for k in range(len(whole)):
                merged[token, k] = real(whole[k], step, zero, scales, k)
        grouped, shares = scores[: (length + _ROWS - 1) // _ROWS * _ROWS], scores[:length]
        for start in range(0, length, WIDE):
            count, own = min(WIDE, length - start), out[first + start :]
            # Transposed and scaled. As a product, that is quicker than by scattered stores.
            _mix(merged[start : start + count], diagonal, 0, queries, 0, hidden)
            for head in range(heads):
                _score(merged, hidden + head * size, queries, head * size, size, grouped)
                for key in range(length if len(bias) else 0):
                    term = load(bias, head, bias.shape[1] // 2 + start - key)
                    store(shares, key, 0, add(load(shares, key, 0), term))
                _softmax(shares)
                for column in range(head * size, (head + 1) * size, WIDE):
                    _mix(shares, merged, 2 * hidden + column, own, column, count)
        first += length
    return out[:tokens]
