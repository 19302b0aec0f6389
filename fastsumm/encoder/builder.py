"""What every exported graph shares: its inputs, how nodes and weights are written, and pooling."""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from onnx import GraphProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from fastsumm.encoder.modules import Step
from fastsumm.encoder.spec import Spec

OPSET, _CONTRIB = 17, "com.microsoft"
_CONTRIB_OPERATORS = {"MultiHeadAttention", "SkipLayerNormalization"}
_CONTRIB_OPERATORS |= {"FusedMatMul", "BiasGelu", "FastGelu"}
_INPUTS: dict[str, tuple[int, list[str | int]]] = {
    "ids": (TensorProto.INT32, ["tokens"]),
    "positions": (TensorProto.INT32, ["tokens"]),
    "slot_of_token": (TensorProto.INT32, ["tokens"]),
    "token_of_slot": (TensorProto.INT32, ["sentences", "width"]),
    "lengths": (TensorProto.INT32, ["sentences"]),
    "shares": (TensorProto.FLOAT, ["sentences", "poolings", "width"]),
}


def graph_inputs() -> list[ValueInfoProto]:
    return [helper.make_tensor_value_info(name, *kind) for name, kind in _INPUTS.items()]


def write_model(graph: GraphProto, path: Path) -> None:
    opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(_CONTRIB, 1)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=8, producer_name="fastsumm")
    path.write_bytes(model.SerializeToString())


class Builder:
    """Collects nodes, and writes large constants to ``weights``, a file beside the graph."""

    def __init__(self, weights: BinaryIO, location: str, dtype: Any, opset: int) -> None:
        self._file, self._location, self._opset = weights, location, opset
        self.dtype = dtype
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"fastsumm/{operator}_{len(self.nodes)}"
        domain = _CONTRIB if operator in _CONTRIB_OPERATORS else ""
        self.nodes.append(
            helper.make_node(operator, inputs, [name], name, domain=domain, **attributes)
        )
        return name

    def constant(self, value: Any, dtype: Any = None) -> str:
        array, name = np.asarray(value, dtype or self.dtype), f"fastsumm/c{len(self.constants)}"
        if array.nbytes < 2**16:
            self.constants.append(numpy_helper.from_array(array, name))
            return name
        # Protobuf holds 2 GB at most.
        self._file.write(bytes(-self._file.tell() % 4096))
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, dims=array.shape, data_type=kind)
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value=self._location)
        tensor.external_data.add(key="offset", value=str(self._file.tell()))
        tensor.external_data.add(key="length", value=str(array.nbytes))
        self._file.write(np.ascontiguousarray(array).data)
        self.constants.append(tensor)
        return name

    def integers(self, value: Any) -> str:
        return self.constant(value, np.int64)

    def floats(self, value: Any) -> str:
        return self.constant(value, np.float32)

    def reduce(self, operator: str, x: str, keepdims: int = 1) -> str:
        """Along the second axis."""
        if self._opset >= 18:
            return self.node(operator, x, self.integers([1]), keepdims=keepdims)
        return self.node(operator, x, axes=[1], keepdims=keepdims)

    def first_columns(self, x: str, count: int, axis: int = 1) -> str:
        return self.node("Slice", x, *(self.integers([each]) for each in (0, count, axis)))

    def columns(self, padded: str) -> str:
        """The int32 numbers of the columns of a (sentences, width) tensor."""
        width = self.node("Gather", self.node("Shape", padded), self.integers(1))
        zero, one = self.constant(0, np.int32), self.constant(1, np.int32)
        return self.node("Range", zero, self.node("Cast", width, to=TensorProto.INT32), one)

    def pool(self, padded: str, shares: str, pooling: str) -> str:
        """(sentences, width, hidden) float32 to one row a sentence."""
        modes = pooling.split("+")
        if "max" not in modes:
            return self.node("Flatten", self.node("MatMul", shares, padded), axis=1)
        parts = []
        for at, mode in enumerate(modes):
            own = self.node("Gather", shares, self.integers([at]), axis=1)
            if mode == "max":
                own = self.node("Transpose", own, perm=[0, 2, 1])
                counted = self.node("Greater", own, self.floats(0))
                masked = self.node("Where", counted, padded, self.floats(-np.inf))
                parts.append(self.reduce("ReduceMax", masked, keepdims=0))
            else:
                parts.append(self.pool(padded, own, mode))
        return self.node("Concat", *parts, axis=1)

    def finish(self, x: str, head: list[Step], dimensions: int) -> ValueInfoProto:
        """Applies the head to the pooled vectors, and makes their first dimensions the output."""
        for step in head:
            x = self._step(x, step)
        self.first_columns(x, dimensions)
        self.nodes[-1].output[0] = "vectors"
        shape: list[str | int] = ["sentences", dimensions]
        return helper.make_tensor_value_info("vectors", TensorProto.FLOAT, shape)

    def write(
        self, states: str, inputs: list[ValueInfoProto], head: list[Step], spec: Spec, path: Path
    ) -> None:
        """Ends the graph with the vectors of the (tokens, hidden) float32 ``states``."""
        padded = self.node("Gather", states, "token_of_slot")
        output = self.finish(self.pool(padded, "shares", spec.pooling), head, spec.dimensions)
        write_model(
            helper.make_graph(self.nodes, "encoder", inputs, [output], self.constants), path
        )

    def _step(self, x: str, step: Step) -> str:
        node, floats = self.node, self.floats
        match step.kind:
            case "Normalize":
                return node("Div", x, node("Max", self.reduce("ReduceL2", x), floats(1e-12)))
            case "Dense":
                return node("Add", node("MatMul", x, floats(step.weight.T)), floats(step.bias))
            case "LayerNorm":
                x = node("Sub", x, self.reduce("ReduceMean", x))
                variance = self.reduce("ReduceMean", node("Mul", x, x))
                x = node("Div", x, node("Sqrt", node("Add", variance, floats(1e-5))))
                return node("Add", node("Mul", x, floats(step.weight)), floats(step.bias))
            case "GELU":
                twice = node("Add", node("Erf", node("Mul", x, floats(0.5**0.5))), floats(1))
                return node("Mul", node("Mul", x, floats(0.5)), twice)
        return node(step.kind.capitalize(), x)
