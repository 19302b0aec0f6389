"""Write a BERT checkpoint as an ONNX graph of fused operators.

The tokens of a batch lie end to end in one (tokens, hidden) matrix, so no matrix product sees
padding. Only attention and pooling work on a padded (sentences, width) layout, gathered by index.
"""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from fastsumm.encoder.checkpoint import ACTIVATIONS, Checkpoint

_FUSED = {"MultiHeadAttention", "SkipLayerNormalization", "MatMulIntegerToFloat"}
_FUSED |= set(ACTIVATIONS.values())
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
        # Row 3t + k of the merged product, seen as (3 tokens, hidden), is token t's q, k or v.
        tripled = self.node("Mul", "token_of_slot", self.constant(3, np.int32))
        rows = [tripled, *(self.node("Add", tripled, self.constant(k, np.int32)) for k in (1, 2))]
        for number in range(self.config["num_hidden_layers"]):
            x = self.layer(x, rows, f"encoder.layer.{number}")
        self.pool(x)
        self.nodes[-1].output[0] = "vectors"

    def layer(self, x: str, rows: list[str], name: str) -> str:
        weights = self.weights
        flat = self.constant([-1, self.config["hidden_size"]], np.int64)
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        merged = self.product(x, np.concatenate([weights[f"{part}.weight"] for part in parts]))
        merged = self.node("Reshape", merged, flat)
        mixed = self.node(
            "MultiHeadAttention",
            *(self.node("Gather", merged, index) for index in rows),
            self.constant(np.concatenate([weights[f"{part}.bias"] for part in parts])),
            "lengths",
            num_heads=self.config["num_attention_heads"],
        )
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
        return self.node("SkipLayerNormalization", x, skip, *constants, epsilon=self.epsilon)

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
        levels = self.node(
            "QuantizeLinear", self.node("Div", x, scale), self.constant(1), zero_point
        )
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
