"""Round a network's weights to int8, and write them with what the kernels need.

``int8.onnx`` pools. The folder ``int8`` has a graph for each matrix product, the word vectors, and
all other numbers in ``floats.safetensors``.
"""

from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import save

from fastsumm.encoder.builder import OPSET, Builder, graph_inputs, write_model
from fastsumm.encoder.int8.rows import Scales
from fastsumm.encoder.modules import Step
from fastsumm.encoder.network import PRODUCTS, Affine, Network
from fastsumm.encoder.spec import Spec

# AVX2 adds pairs of uint8 x int8 products in 16 bits: 2 * 255 * 64 is the most that fits.
_WEIGHT_LEVELS = 64


def write_int8(network: Network, head: list[Step], spec: Spec, folder: Path) -> None:
    with open(folder / "int8.bin", "wb") as weights:
        build = Builder(weights, "int8.bin", np.float32, OPSET)
        states = helper.make_tensor_value_info("states", TensorProto.FLOAT, ["tokens", None])
        build.write("states", [*graph_inputs(), states], head, spec, folder / "int8.onnx")
    (folder := folder / "int8").mkdir()
    norms = [network.embedding_norm]
    arrays: dict[str, np.ndarray] = {}
    for number, layer in enumerate(network.layers):
        norms += [layer.attention_norm, layer.output_norm]
        for part in PRODUCTS:
            rounded, scales = round_weights(getattr(layer, part))
            _write_product(rounded, folder / f"{number}.{part}.onnx")
            arrays |= {f"{number}.{part}.{key}": value for key, value in scales._asdict().items()}
    arrays |= {
        "positions": network.positions,
        "norms": np.array(norms),
        "heads": np.array(network.heads),
        "epsilon": np.array(network.epsilon),
        "relative_bias": _by_query(network.relative_bias),
    }
    (folder / "floats.safetensors").write_bytes(save(arrays))
    np.save(folder / "words.npy", network.words)


def round_weights(linear: Affine) -> tuple[np.ndarray, Scales]:
    """(inputs, outputs) int8 weights, and their scales.

    An input with large weights hands the square root of their size over to its values, as in
    SmoothQuant (Xiao et al. 2023) but without sample data. Both then round with less loss.
    """
    smoothing = np.maximum(np.square(linear.weight).mean(axis=0), 1e-12) ** 0.25
    weight = linear.weight / smoothing
    steps = np.maximum(np.abs(weight).max(axis=1), 1e-12) / _WEIGHT_LEVELS
    rounded = np.rint(weight.T / steps)
    return rounded.astype(np.int8), Scales(smoothing, steps, rounded.sum(axis=0), linear.bias)


def _by_query(table: np.ndarray | None) -> np.ndarray:
    """The bias by query position less key position, with offset 0 in the middle."""
    if table is None:
        return np.empty((0, 0), np.float32)
    return table.take(table.shape[1] // 2 - np.arange(table.shape[1]), axis=1)


def _write_product(weights: np.ndarray, path: Path) -> None:
    levels = helper.make_tensor_value_info("levels", TensorProto.UINT8, ["tokens", len(weights)])
    sums = helper.make_tensor_value_info("sums", TensorProto.INT32, ["tokens", weights.shape[1]])
    node = helper.make_node("MatMulInteger", ["levels", "weights"], ["sums"])
    constant = numpy_helper.from_array(weights, "weights")
    write_model(helper.make_graph([node], "product", [levels], [sums], [constant]), path)
