"""Any architecture, from the ONNX file in its repository: we add our inputs and its pooling."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import onnx
from onnx import GraphProto, ModelProto, TensorProto, ValueInfoProto

from fastsumm.encoder.builder import Builder, graph_inputs
from fastsumm.encoder.modules import Step
from fastsumm.encoder.repository import Repository
from fastsumm.encoder.spec import Spec
from fastsumm.errors import ModelError

SHIPPED_FILES = ("onnx/model.onnx", "model.onnx")
_INPUTS = {"input_ids", "attention_mask", "token_type_ids", "position_ids"}
_OLDEST_OPSET = 11  # the first with Range


@dataclass(frozen=True)
class ShippedGraph:
    model: ModelProto
    opset: int
    path: Path
    data: dict[str, Path]  # its files of weights, by the names that the graph knows them by
    output: str
    pooled: bool  # whether that output already has one vector for each sentence
    hidden_size: int

    def contents(self) -> Iterator[bytes]:
        for path in (self.path, *self.data.values()):
            with open(path, "rb") as file:
                while block := file.read(2**24):
                    yield block


def read_shipped(
    repository: Repository, name: str, config: dict[str, Any], own_pooling: bool
) -> ShippedGraph:
    """With ``own_pooling``, a graph that has an output of sentence vectors keeps it."""
    (path,) = repository.fetch(name)
    try:
        model = onnx.load(path, load_external_data=False)
    except Exception as error:  # protobuf has its own error types
        raise repository.damaged(path, error) from error

    def refusal(cause: str) -> ModelError:
        return ModelError(
            f"{repository.model}: its {name} {cause}; export it for feature extraction with "
            "Optimum, or pass the loaded model as encoder="
        )

    inputs = {each.name for each in _fed(model.graph)}
    if others := inputs - _INPUTS:
        raise refusal(f"wants the input {min(others)}")
    if missing := {"input_ids", "attention_mask"} - inputs:
        raise refusal(f"has no input {min(missing)}")
    opset = max(each.version for each in model.opset_import if each.domain in ("", "ai.onnx"))
    if opset < _OLDEST_OPSET:
        raise refusal(f"is of opset {opset}")
    outputs = {each.name: each.type.tensor_type.shape.dim for each in model.graph.output}
    states = ["last_hidden_state", "token_embeddings"]
    states += [key for key, shape in outputs.items() if len(shape) == 3 and "logits" not in key]
    wanted = ["sentence_embedding", *states] if own_pooling else [*states, "sentence_embedding"]
    if (output := next(filter(outputs.__contains__, wanted), None)) is None:
        raise refusal("gives neither hidden states nor a sentence_embedding")
    sizes = [each.dim_value for each in outputs[output][-1:]]
    sizes += [config.get(key, 0) for key in ("hidden_size", "d_model", "n_embd")]
    if not any(sizes):
        raise refusal("does not give the size of its vectors")
    place = str(PurePosixPath(name).parent)
    locations = sorted({entry.value for entry in _locations(model.graph)})
    files = repository.fetch(*(repository.join(place, location) for location in locations))
    data = dict(zip(locations, files, strict=True))
    pooled = output == "sentence_embedding"
    return ShippedGraph(model, opset, path, data, output, pooled, next(filter(None, sizes)))


def write_shipped(shipped: ShippedGraph, head: list[Step], spec: Spec, folder: Path) -> None:
    """Write ``fp32.onnx`` and its weights, ``fp32.bin`` and ``fp32-N.bin``."""
    model = ModelProto()
    model.CopyFrom(shipped.model)
    graph = model.graph
    copies = {location: f"fp32-{at}.bin" for at, location in enumerate(shipped.data)}
    for location, name in copies.items():
        shutil.copyfile(shipped.data[location], folder / name)
    for entry in _locations(graph):
        entry.value = copies[entry.value]
    with open(folder / "fp32.bin", "wb") as weights:
        build = Builder(weights, "fp32.bin", np.float32, shipped.opset)
        _feed(build, _fed(graph), spec.max_tokens)
        before = len(build.nodes)
        x = build.node("Cast", shipped.output, to=TensorProto.FLOAT)
        if not shipped.pooled:
            x = build.pool(x, build.first_columns("shares", spec.max_tokens, axis=2), spec.pooling)
        output = build.finish(x, head, spec.dimensions)
    for node in reversed(build.nodes[:before]):
        graph.node.insert(0, node)
    graph.node.extend(build.nodes[before:])
    graph.initializer.extend(build.constants)
    del graph.input[:], graph.output[:]
    graph.input.extend(graph_inputs())
    graph.output.append(output)
    model.ir_version = max(model.ir_version, 4)  # before that, every constant was an input
    (folder / "fp32.onnx").write_bytes(model.SerializeToString())


def _feed(build: Builder, inputs: list[ValueInfoProto], max_tokens: int) -> None:
    """Nodes that make the shipped graph's inputs from ours."""
    slots = build.first_columns("token_of_slot", max_tokens)  # it has no positions past the limit
    columns, zero = build.columns(slots), build.constant(0, np.int32)
    lengths = build.node("Reshape", "lengths", build.integers([-1, 1]))
    zeros = build.node("Mul", slots, zero)
    values = {
        "input_ids": build.node("Gather", "ids", slots),
        "attention_mask": build.node("Less", columns, lengths),
        "token_type_ids": zeros,
        "position_ids": build.node("Add", zeros, columns),
    }
    for each in inputs:
        build.node("Cast", values[each.name], to=each.type.tensor_type.elem_type)
        build.nodes[-1].output[0] = each.name


def _fed(graph: GraphProto) -> list[ValueInfoProto]:
    constants = {tensor.name for tensor in graph.initializer}
    return [each for each in graph.input if each.name not in constants]


def _locations(graph: GraphProto) -> Iterator[Any]:
    """Every entry that names a file of weights."""
    attributes = [attribute for node in graph.node for attribute in node.attribute]
    for tensor in (*graph.initializer, *(attribute.t for attribute in attributes)):
        yield from (entry for entry in tensor.external_data if entry.key == "location")
    for attribute in attributes:
        if attribute.HasField("g"):
            yield from _locations(attribute.g)
