"""An architecture that fastsumm cannot build, from the ONNX file in its repository."""

import shutil

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from fastsumm import Encoder, FastsummError
from tests.checkpoints import VOCABULARY, token_ids, write_checkpoint
from tests.encoder.test_vectors import WORDS

TABLE = np.random.default_rng(0).normal(size=(len(VOCABULARY), 6)).astype(np.float32)


def ship(folder, inputs=("input_ids", "attention_mask"), output="last_hidden_state", **settings):
    """A token's state is its row of the table, times the number of tokens that the mask admits."""
    (write_checkpoint(folder, model_type="other", **settings) / "model.safetensors").unlink()
    nodes = [
        helper.make_node("Gather", ["table", "input_ids"], ["rows"]),
        helper.make_node("Cast", ["attention_mask"], ["mask"], to=TensorProto.FLOAT),
        helper.make_node("ReduceSum", ["mask"], ["count"], axes=[1]),
        helper.make_node("Unsqueeze", ["count"], ["counts"], axes=[2]),
        helper.make_node("Mul", ["rows", "counts"], [output]),
    ]
    graph = helper.make_graph(
        nodes,
        "other",
        [helper.make_tensor_value_info(name, TensorProto.INT64, ["b", "t"]) for name in inputs],
        [helper.make_tensor_value_info(output, TensorProto.FLOAT, ["b", "t", 6])],
        [numpy_helper.from_array(TABLE, "table")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 11)], ir_version=6)
    (folder / "onnx").mkdir()
    onnx.save(model, folder / "onnx/model.onnx", save_as_external_data=True, location="model.data")
    return folder


@pytest.mark.parametrize(
    ("pooling", "pool"),
    [(None, np.mean), ("max_tokens", np.max), ("cls_token", lambda rows, axis: rows[0])],
)
def test_its_states_are_pooled_and_its_export_stands_alone(tmp_path, cli, pooling, pool):
    inputs = ("input_ids", "attention_mask", "token_type_ids")
    source = ship(tmp_path / "other", inputs, pooling=pooling)
    expected = [pool(TABLE[ids], axis=0) * len(ids) for ids in map(token_ids, WORDS)]
    np.testing.assert_allclose(Encoder(source).encode(WORDS), expected, atol=1e-4)
    assert cli("export", source, "-o", tmp_path / "out")[0] == 0
    shutil.rmtree(source)
    np.testing.assert_allclose(Encoder(tmp_path / "out").encode(WORDS), expected, atol=1e-4)


@pytest.mark.parametrize(
    ("graph", "precision", "cause"),
    [
        ({}, "int8", "has no int8; use precision fp32"),
        ({"inputs": ["input_ids", "attention_mask", "pixels"]}, None, "wants the input pixels"),
        ({"inputs": ["input_ids"]}, None, "has no input attention_mask"),
        ({"output": "logits"}, None, "neither hidden states nor"),
    ],
)
def test_what_it_cannot_do_is_named(tmp_path, graph, precision, cause):
    with pytest.raises(FastsummError, match=cause):
        Encoder(ship(tmp_path, **graph), precision=precision)
