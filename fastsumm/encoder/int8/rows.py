"""Kernels that work on each token's row alone, so that a vector never depends on its batch."""

from typing import Any, NamedTuple

import numpy as np

from fastsumm.kernels.jit import VECTOR_MATH, kernel, leaf

_float = np.float32
_FUSED = {"contract"}  # with reordering too, LLVM would turn products back into divisions
# The normal distribution function less 1/2, as x times a polynomial in x squared, lowest power
# first. It is the minimax fit that reaches 1/2 at the bound; GELU is then off by under 0.0002.
_BOUND = _float(4)
_NORMAL = np.array(
    [0.39787032, -0.064554425, 8.76369e-3, -8.1218697e-4, 4.7763844e-5, -1.5888259e-6, 2.25882e-8],
    np.float32,
)


class Levels(NamedTuple):
    """A token's values are ``(levels - zero) * step``.

    One step for a whole batch would let BERT's outlier tokens erase the others.
    """

    levels: np.ndarray  # (tokens, inputs) uint8
    steps: np.ndarray  # (tokens,) float32
    zeros: np.ndarray  # (tokens,) float32, whole numbers


class Scales(NamedTuple):
    """What goes with a matrix of int8 weights. All are float32."""

    smoothing: np.ndarray  # (inputs,) multiplies the values before they are rounded
    steps: np.ndarray  # (outputs,) of the weights
    totals: np.ndarray  # (outputs,) the sum of each output's int8 weights
    bias: np.ndarray  # (outputs,)


class Product(NamedTuple):
    sums: np.ndarray  # (tokens, outputs) int32: levels times int8 weights
    source: Levels
    scales: Scales


@leaf(fastmath=_FUSED)
def real(whole: int, step: float, zero: float, scales: Scales, k: int) -> float:
    """Output ``k``, with its bias, from its sum and from its token's step and zero."""
    return (_float(whole) - zero * scales.totals[k]) * step * scales.steps[k] + scales.bias[k]


@leaf(fastmath=_FUSED)
def _gelu(x: Any) -> Any:
    near = x if x < _BOUND else _BOUND
    near = near if near > -_BOUND else -_BOUND
    c, square = _NORMAL, near * near
    fourth = square * square  # Estrin's scheme: Horner's would wait for each step
    series = (c[4] + c[5] * square + c[6] * fourth) * (fourth * fourth)
    series += c[0] + c[1] * square + (c[2] + c[3] * square) * fourth
    return x * (series * near + _float(0.5))


@leaf(fastmath=_FUSED)
def _round(row: np.ndarray, out: Levels, token: int) -> None:
    # The extremes are found by their bits, since only a maximum of integers is vectorised.
    highest, lowest = np.int32(0), np.uint32(2**31)
    for k in range(len(row)):
        highest = max(highest, _float(row[k]).view(np.int32))
        lowest = max(lowest, _float(row[k]).view(np.uint32))
    high, low = np.int32(highest).view(np.float32), np.uint32(lowest).view(np.float32)
    step = max((high - low) / _float(254), _float(1e-20))  # a level is spare, as zero gets one
    zero, inverse, levels = np.ceil(-low / step), _float(1) / step, out.levels[token]
    shift = zero + _float(0.5)
    for k in range(len(row)):
        levels[k] = np.int32(row[k] * inverse + shift)
    out.steps[token], out.zeros[token] = step, zero


@kernel(fastmath=_FUSED)
def quantize(x: np.ndarray, smoothing: np.ndarray, out: Levels) -> None:
    """``x`` is (tokens, at least as many columns as ``smoothing`` has) float32."""
    row = np.empty(len(smoothing), np.float32)
    for token in range(len(x)):
        for k in range(len(row)):
            row[k] = x[token, k] * smoothing[k]
        _round(row, out, token)


@kernel(fastmath=_FUSED)
def quantize_gelu(product: Product, smoothing: np.ndarray, out: Levels) -> None:
    (sums, source, scales), row = product, np.empty(len(smoothing), np.float32)
    for token in range(len(sums)):
        step, zero = source.steps[token], source.zeros[token]
        for k in range(len(row)):
            row[k] = _gelu(real(sums[token, k], step, zero, scales, k)) * smoothing[k]
        _round(row, out, token)


@kernel(fastmath=_FUSED)
def add_product(x: np.ndarray, product: Product) -> None:
    """``x`` is (tokens, outputs) float32."""
    sums, source, scales = product
    for token in range(len(x)):
        step, zero = source.steps[token], source.zeros[token]
        for k in range(sums.shape[1]):
            x[token, k] += real(sums[token, k], step, zero, scales, k)


@kernel(fastmath=VECTOR_MATH)
def normalize(x: np.ndarray, weight: np.ndarray, bias: np.ndarray, epsilon: float) -> None:
    """Layer normalisation of the (tokens, hidden) float32 ``x``, in place."""
    for token in range(len(x)):
        row, total, squares = x[token], _float(0), _float(0)
        for k in range(len(row)):
            total += row[k]
        mean = total / _float(len(row))
        for k in range(len(row)):
            squares += (row[k] - mean) * (row[k] - mean)
        inverse = _float(1 / np.sqrt(squares / len(row) + epsilon))
        for k in range(len(row)):
            row[k] = (row[k] - mean) * inverse * weight[k] + bias[k]
