"""Runs the files that ``writing.py`` leaves, as an onnxruntime session runs a graph."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from fastsumm.encoder import runtime
from fastsumm.encoder.int8.attention import attend
from fastsumm.encoder.int8.rows import (
    Levels,
    Product,
    Scales,
    add_product,
    normalize,
    quantize,
    quantize_gelu,
)
from fastsumm.encoder.network import PRODUCTS
from fastsumm.errors import ModelError, first_line


class _Linear:
    def __init__(self, folder: Path, name: str, arrays: dict[str, np.ndarray]) -> None:
        self._scales = Scales(*(arrays[f"{name}.{field}"] for field in Scales._fields))
        self._session = runtime.open_session(folder / f"{name}.onnx", "cpu")

    def __call__(self, x: np.ndarray) -> Product:
        return self._multiply(quantize, x, len(x))

    def after_gelu(self, x: Product) -> Product:
        return self._multiply(quantize_gelu, x, len(x.sums))

    def _multiply(self, rounding: Any, x: Any, tokens: int) -> Product:
        smoothing = self._scales.smoothing
        levels = np.empty((tokens, len(smoothing)), np.uint8)
        source = Levels(levels, *np.empty((2, tokens), np.float32))
        rounding(x, smoothing, source)
        return Product(self._session.run(None, {"levels": levels})[0], source, self._scales)


class Int8Session:
    def __init__(self, pooling: Any, folder: Path) -> None:
        self._pooling = pooling
        try:
            arrays = load_file(folder / "floats.safetensors")
            self._words = np.load(folder / "words.npy", mmap_mode="r")  # workers share its pages
        except Exception as error:  # each reader has its own error types
            raise ModelError(
                f"{folder.parent}: damaged export ({first_line(error)}); delete it and export again"
            ) from error
        self._positions, self._norms = arrays["positions"], arrays["norms"]
        self._heads, self._epsilon = int(arrays["heads"]), float(arrays["epsilon"])
        self._bias = arrays["relative_bias"]
        self._layers = [
            [_Linear(folder, f"{n}.{part}", arrays) for part in PRODUCTS]
            for n in range(len(self._norms) // 2)
        ]

    def run(self, outputs: None, inputs: dict[str, np.ndarray]) -> list[np.ndarray]:
        x = self._words[inputs["ids"]] + self._positions[inputs["positions"]]
        norms = iter(self._norms)
        normalize(x, *next(norms), self._epsilon)
        for merged, mix, widen, narrow in self._layers:
            add_product(x, mix(attend(merged(x), inputs["lengths"], self._heads, self._bias)))
            normalize(x, *next(norms), self._epsilon)
            add_product(x, narrow.after_gelu(widen(x)))
            normalize(x, *next(norms), self._epsilon)
        return self._pooling.run(outputs, {**inputs, "states": x})


def compile_kernels() -> None:
    """Runs each kernel on one token."""
    x, row = np.ones((1, 3), np.float32), np.ones(3, np.float32)
    source = Levels(x.astype(np.uint8), *np.ones((2, 1), np.float32))
    product = Product(x.astype(np.int32), source, Scales(row, row, row, row))
    normalize(x, row, row, 1.0)
    quantize(x, row, source)
    quantize_gelu(product, row, source)
    add_product(x, product)
    attend(product, np.ones(1, np.int32), 1, x[:0])
