"""Write a BERT checkpoint as an ONNX graph of fused operators.

The tokens of a batch lie end to end in one (tokens, hidden) matrix, so no matrix product sees
padding. Only attention and pooling work on a padded (sentences, width) layout, gathered by index.

The fp16 graph is for CUDA. The others are for the CPU, where onnxruntime's fused attention takes
1.7 times and its fused residual normalisation 5 times as long as their parts, so they use those.
"""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from fastsumm.encoder.checkpoint import ACTIVATIONS, Checkpoint

_FUSED = {"MultiHeadAttention", "SkipLayerNormalization", "MatMulIntegerToFloat"}
_FUSED |= {"FusedMatMul", *ACTIVATIONS.values()}
# AVX2 adds pairs of uint8 x int8 products in 16 bits: 2 * 255 * 64 is the most that fits.
_WEIGHT_LEVELS = 64
# GELU never goes below -0.17, so its output needs few levels under zero.
_GELU_FLOOR, _GELU_ZERO = 0.17, 16
_INPUTS = {
    "ids": (TensorProto.INT32, ["tokens"]),
    "positions": (TensorProto.INT32, ["tokens"]),
    "slot_of_token": (TensorProto.INT32, ["tokens"]),
    "token_of_slot": (TensorProto.INT32, ["sentences", "width"]),
    "lengths": (TensorProto.INT32, ["sentences"]),
    "shares": (TensorProto.FLOAT, ["sentences", 1, "width"]),
}


def write_graph(checkpoint: Checkpoint, precision: str, folder: Path) -> None:
    """Write ``<precision>.onnx`` and its weights, ``<precision>.bin``."""
    with open(folder / f"{precision}.bin", "wb") as weights:
        bert = _Bert(checkpoint, precision, weights)
        bert.build()
    graph = helper.make_graph(
        bert.nodes,
        "bert",
        [helper.make_tensor_value_info(name, *kind) for name, kind in _INPUTS.items()],  # type: ignore[arg-type]
        [
            helper.make_tensor_value_info(
                "vectors", TensorProto.FLOAT, ["sentences", checkpoint.spec.dimensions]
            )
        ],
        bert.constants,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=8, producer_name="fastsumm")
    (folder / f"{precision}.onnx").write_bytes(model.SerializeToString())


class _Bert:
    def __init__(self, checkpoint: Checkpoint, precision: str, weights: BinaryIO) -> None:
        self.checkpoint, self.precision, self.file = checkpoint, precision, weights
        self.weights, self.config = checkpoint.weights, checkpoint.config
        self.dtype = np.float16 if precision == "fp16" else np.float32
        self.fused = precision == "fp16"
        self.heads = self.config["num_attention_heads"]
        self.epsilon = float(self.config.get("layer_norm_eps", 1e-12))
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{operator}_{len(self.nodes)}"
        domain = "com.microsoft" if operator in _FUSED else ""
        self.nodes.append(
            helper.make_node(operator, inputs, [name], name, domain=domain, **attributes)
        )
        return name

    def constant(self, value: Any, dtype: Any = None) -> str:
        array, name = np.asarray(value, dtype or self.dtype), f"c{len(self.constants)}"
        if array.nbytes < 2**16:
            self.constants.append(numpy_helper.from_array(array, name))
            return name
        # Large tensors go to a file beside the graph: protobuf holds 2 GB at most.
        self.file.write(bytes(-self.file.tell() % 4096))
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, dims=array.shape, data_type=kind)
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value=f"{self.precision}.bin")
        tensor.external_data.add(key="offset", value=str(self.file.tell()))
        tensor.external_data.add(key="length", value=str(array.nbytes))
        self.file.write(array.tobytes())
        self.constants.append(tensor)
        return name

    def build(self) -> None:
        table = {
            kind: self.weights[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        }
        words = self.node("Gather", self.constant(table["word"]), "ids")
        places = self.constant(table["position"] + table["token_type"][0])
        x = self.add_and_norm(words, self.node("Gather", places, "positions"), "embeddings")
        rows, mask = self.attention_layout()
        for number in range(self.config["num_hidden_layers"]):
            x = self.layer(x, rows, mask, f"encoder.layer.{number}")
        self.pool(x)
        self.nodes[-1].output[0] = "vectors"

    def attention_layout(self) -> tuple[list[str], str]:
        """Where each slot's query, key and value lie in the merged product, and the key mask."""
        offsets: np.ndarray
        if self.fused:  # seen as (3 * tokens, hidden)
            slots, pieces, offsets = "token_of_slot", 3, np.arange(3)
        else:  # seen as (3 * tokens * heads, head size)
            slots = self.node("Unsqueeze", "token_of_slot", self.constant([1], np.int64))
            pieces, offsets = 3 * self.heads, np.arange(3 * self.heads).reshape(3, -1, 1)
        first = self.node("Mul", slots, self.constant(pieces, np.int32))
        rows = [self.node("Add", first, self.constant(offset, np.int32)) for offset in offsets]
        if self.fused:
            return rows, "lengths"
        width = self.node("Gather", self.node("Shape", "token_of_slot"), self.constant(1, np.int64))
        zero, one = self.constant(0, np.int32), self.constant(1, np.int32)
        columns = self.node("Range", zero, self.node("Cast", width, to=TensorProto.INT32), one)
        lengths = self.node("Reshape", "lengths", self.constant([-1, 1, 1, 1], np.int64))
        real = self.node("Less", columns, lengths)
        return rows, self.node("Where", real, self.constant(0), self.constant(-1e9))

    def attend(self, merged: str, rows: list[str], mask: str, biases: list[np.ndarray]) -> str:
        size = self.config["hidden_size"] // (1 if self.fused else self.heads)
        merged = self.node("Reshape", merged, self.constant([-1, size], np.int64))
        q, k, v = (self.node("Gather", merged, index) for index in rows)
        if self.fused:
            bias = self.constant(np.concatenate(biases))
            return self.node("MultiHeadAttention", q, k, v, bias, mask, num_heads=self.heads)
        # The keys' bias shifts all of a query's scores alike, which softmax ignores.
        q, v = (
            self.node("Add", x, self.constant(bias.reshape(self.heads, 1, size)))
            for x, bias in ((q, biases[0]), (v, biases[2]))
        )
        scores = self.node("FusedMatMul", q, k, transB=1, alpha=size**-0.5)
        mixed = self.node("MatMul", self.node("Softmax", self.node("Add", scores, mask)), v)
        return self.node("Transpose", mixed, perm=[0, 2, 1, 3])

    def layer(self, x: str, rows: list[str], mask: str, name: str) -> str:
        weights = self.weights
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        merged = self.product(x, np.concatenate([weights[f"{part}.weight"] for part in parts]))
        mixed = self.attend(merged, rows, mask, [weights[f"{part}.bias"] for part in parts])
        flat = self.constant([-1, self.config["hidden_size"]], np.int64)
        mixed = self.node("Gather", self.node("Reshape", mixed, flat), "slot_of_token")
        mixed = self.product(mixed, weights[f"{name}.attention.output.dense.weight"])
        x = self.add_and_norm(mixed, x, f"{name}.attention.output")
        wide = self.node(
            ACTIVATIONS[self.config["hidden_act"]],
            self.product(x, weights[f"{name}.intermediate.dense.weight"]),
            self.constant(weights[f"{name}.intermediate.dense.bias"]),
        )
        narrow = self.product(wide, weights[f"{name}.output.dense.weight"], after_gelu=True)
        return self.add_and_norm(narrow, x, f"{name}.output")

    def add_and_norm(self, x: str, skip: str, name: str) -> str:
        keys = [f"{name}.LayerNorm.weight", f"{name}.LayerNorm.bias"]
        if name != "embeddings":
            keys.append(f"{name}.dense.bias")
        constants = [self.constant(self.weights[key]) for key in keys]
        if self.fused:
            return self.node("SkipLayerNormalization", x, skip, *constants, epsilon=self.epsilon)
        for term in (skip, *constants[2:]):
            x = self.node("Add", x, term)
        return self.node("LayerNormalization", x, *constants[:2], epsilon=self.epsilon)

    def product(self, x: str, weight: np.ndarray, after_gelu: bool = False) -> str:
        """``x @ weight.T``. The bias is left to the fused operator that follows."""
        if self.precision != "int8":
            return self.node("MatMul", x, self.constant(weight.T))
        # One scale a token: a scale for the whole batch lets BERT's outlier tokens erase the
        # others, and makes a vector depend on its neighbours.
        if after_gelu:
            zero, least = _GELU_ZERO, _GELU_FLOOR / _GELU_ZERO
            peak = self.node("ReduceMax", x, axes=[1])
        else:
            zero, least = 128, 1e-12
            low = self.node("Neg", self.node("ReduceMin", x, axes=[1]))
            peak = self.node("Max", self.node("ReduceMax", x, axes=[1]), low)
        scale = self.node("Mul", peak, self.constant(1 / (255 - zero)))
        scale = self.node("Max", scale, self.constant(least))
        zero_point = self.constant(zero, np.uint8)
        each = self.node("Squeeze", scale, self.constant([1], np.int64))
        zero_points = self.node("Expand", zero_point, self.node("Shape", each))
        levels = self.node("QuantizeLinear", x, each, zero_points, axis=0)
        steps = np.maximum(np.abs(weight).max(axis=1), 1e-12) / _WEIGHT_LEVELS
        rounded = self.constant(np.rint(weight.T / steps), np.int8)
        return self.node(
            "MatMulIntegerToFloat", levels, rounded, scale, self.constant(steps), zero_point
        )

    def pool(self, x: str) -> None:
        """Pool in float32, so that only (sentences, dimensions) leaves the device."""
        if self.precision == "fp16":
            x = self.node("Cast", x, to=TensorProto.FLOAT)
        padded = self.node("Gather", x, "token_of_slot")
        if self.checkpoint.spec.pooling == "max":  # padding repeats a sentence's own [CLS]
            x = self.node("ReduceMax", padded, axes=[1], keepdims=0)
        else:
            x = self.node("Flatten", self.node("MatMul", "shares", padded), axis=1)
        for step in self.checkpoint.head:
            if step is None:
                norm = self.node("ReduceL2", x, axes=[1])
                x = self.node("Div", x, self.node("Max", norm, self.constant(1e-12, np.float32)))
            else:
                x = self.node("MatMul", x, self.constant(step.weight.T, np.float32))
                x = self.node("Add", x, self.constant(step.bias, np.float32))
                x = self.node("Tanh", x) if step.tanh else x
