"""Write a transformer encoder as an ONNX graph of fused operators.

The tokens of a batch lie end to end in one (tokens, hidden) matrix, so no matrix product sees
padding. Only attention and pooling work on a padded (sentences, width) layout, gathered by index.

The fp16 graph is for CUDA. The fp32 one is for the CPU, where onnxruntime's fused attention takes
1.7 times and its fused residual normalisation 5 times as long as their parts, so it uses those.
"""

from pathlib import Path
from typing import BinaryIO

import numpy as np
from onnx import TensorProto

from fastsumm.encoder.builder import OPSET, Builder, graph_inputs
from fastsumm.encoder.modules import Step
from fastsumm.encoder.network import Affine, Layer, Network
from fastsumm.encoder.spec import Spec


def write_graph(
    network: Network, head: list[Step], spec: Spec, precision: str, folder: Path
) -> None:
    """Write ``<precision>.onnx`` and its weights, ``<precision>.bin``."""
    with open(folder / f"{precision}.bin", "wb") as weights:
        build = _Transformer(network, precision, weights)
        # Pool in float32, and here, so that only (sentences, dimensions) leaves the device.
        build.write(build.states(), graph_inputs(), head, spec, folder / f"{precision}.onnx")


class _Transformer(Builder):
    def __init__(self, network: Network, precision: str, weights: BinaryIO) -> None:
        self.network, self.fused = network, precision == "fp16"
        dtype = np.float16 if self.fused else np.float32
        super().__init__(weights, f"{precision}.bin", dtype, OPSET)

    def states(self) -> str:
        """The last layer's (tokens, hidden) output, in float32."""
        network = self.network
        words = self.node("Gather", self.constant(network.words), "ids")
        places = self.node("Gather", self.constant(network.positions), "positions")
        x = self.add_and_norm(words, places, network.embedding_norm)
        rows, masks = self.attention_rows(), self.attention_masks()
        for layer in network.layers:
            x = self.layer(x, rows, masks, layer)
        return self.node("Cast", x, to=TensorProto.FLOAT) if self.fused else x

    def attention_rows(self) -> list[str]:
        """Where each slot's query, key and value lie in the merged product."""
        heads = self.network.heads
        offsets: np.ndarray
        if self.fused:  # seen as (3 * tokens, hidden)
            slots, pieces, offsets = "token_of_slot", 3, np.arange(3)
        else:  # seen as (3 * tokens * heads, head size)
            slots = self.node("Unsqueeze", "token_of_slot", self.integers([1]))
            pieces, offsets = 3 * heads, np.arange(3 * heads).reshape(3, -1, 1)
        first = self.node("Mul", slots, self.constant(pieces, np.int32))
        return [self.node("Add", first, self.constant(offset, np.int32)) for offset in offsets]

    def attention_masks(self) -> list[str]:
        """The fused operator's key lengths and bias, or else the one term to add to the scores."""
        table = self.network.relative_bias
        if self.fused and table is None:
            return ["lengths"]
        columns, biases = self.columns("token_of_slot"), []
        if table is not None:
            queries = self.node("Unsqueeze", columns, self.integers([1]))
            offsets = self.node("Sub", columns, queries)
            biases = [self.node("Gather", self.constant(table[None]), offsets, axis=2)]
        if self.fused:
            return ["lengths", *biases]
        lengths = self.node("Reshape", "lengths", self.integers([-1, 1, 1, 1]))
        real = self.node("Less", columns, lengths)
        return [self.node("Where", real, *biases or [self.constant(0)], self.constant(-1e9))]

    def attend(self, merged: str, rows: list[str], masks: list[str], bias: np.ndarray) -> str:
        heads = self.network.heads
        size = self.network.hidden_size // (1 if self.fused else heads)
        merged = self.node("Reshape", merged, self.integers([-1, size]))
        q, k, v = (self.node("Gather", merged, index) for index in rows)
        if self.fused:
            inputs = (q, k, v, self.constant(bias), *masks)
            return self.node("MultiHeadAttention", *inputs, num_heads=heads)
        # The keys' bias shifts all of a query's scores alike, which softmax ignores.
        of_queries, _, of_values = bias.reshape(3, heads, 1, size)
        q = self.node("Add", q, self.constant(of_queries))
        v = self.node("Add", v, self.constant(of_values))
        scores = self.node("FusedMatMul", q, k, transB=1, alpha=size**-0.5)
        mixed = self.node("MatMul", self.node("Softmax", self.node("Add", scores, *masks)), v)
        return self.node("Transpose", mixed, perm=[0, 2, 1, 3])

    def layer(self, x: str, rows: list[str], masks: list[str], layer: Layer) -> str:
        mixed = self.attend(self.product(x, layer.merged.weight), rows, masks, layer.merged.bias)
        flat = self.integers([-1, self.network.hidden_size])
        mixed = self.node("Gather", self.node("Reshape", mixed, flat), "slot_of_token")
        mixed = self.product(mixed, layer.mix.weight)
        x = self.add_and_norm(mixed, x, layer.attention_norm, layer.mix.bias)
        wide = self.node(
            "FastGelu" if self.network.tanh_gelu else "BiasGelu",
            self.product(x, layer.widen.weight),
            self.constant(layer.widen.bias),
        )
        narrow = self.product(wide, layer.narrow.weight)
        return self.add_and_norm(narrow, x, layer.output_norm, layer.narrow.bias)

    def add_and_norm(self, x: str, skip: str, norm: Affine, *bias: np.ndarray) -> str:
        constants, epsilon = [self.constant(each) for each in (*norm, *bias)], self.network.epsilon
        if self.fused:
            return self.node("SkipLayerNormalization", x, skip, *constants, epsilon=epsilon)
        for term in (skip, *constants[2:]):
            x = self.node("Add", x, term)
        return self.node("LayerNormalization", x, *constants[:2], epsilon=epsilon)

    def product(self, x: str, weight: np.ndarray) -> str:
        """``x @ weight.T``. The bias is left to the fused operator that follows."""
        return self.node("MatMul", x, self.constant(weight.T))
