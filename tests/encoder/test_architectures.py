"""A tiny checkpoint of each architecture, under the names that transformers gives it."""

import json
import re

import numpy as np
import pytest
import tokenizers
from safetensors.numpy import save_file

from fastsumm import Encoder
from fastsumm.encoder.checkpoint import load_checkpoint
from fastsumm.encoder.repository import Repository
from tests.checkpoints import CONFIG, VOCABULARY, amend, tiny_weights, token_ids, write_checkpoint
from tests.encoder.test_vectors import WORDS, cosines
from tests.naive.bert import hidden_states

KINDS = ["roberta", "xlm-roberta", "mpnet", "distilbert"]
# [UNK] has the id 1, which stands for padding here. The last is longer than any bucket's distance.
TEXTS = [*WORDS, "a [UNK] b [UNK] c", " ".join(WORDS * 3)]
IDS = [*map(token_ids, WORDS), [2, 5, 1, 6, 1, 7, 3], token_ids(TEXTS[-1])]
NAMES = {
    "mpnet": {
        r"self\.(.)\w+": r"attn.\1",
        "attention.output.dense": "attention.attn.o",
        "attention.output.LayerNorm": "attention.LayerNorm",
    },
    "distilbert": {
        "encoder": "transformer",
        r"self\.(.)\w+": r"\1_lin",
        "attention.output.dense": "attention.out_lin",
        "attention.output.LayerNorm": "sa_layer_norm",
        "intermediate.dense": "ffn.lin1",
        "output.dense": "ffn.lin2",
        "output.LayerNorm": "output_layer_norm",
    },
}


def write_architecture(folder, kind):
    """Gives the twin's vectors."""
    weights, config = tiny_weights(), CONFIG | {"model_type": kind}
    if kind in NAMES:
        del weights["embeddings.token_type_embeddings.weight"]
    if kind == "mpnet":
        table = np.random.default_rng(0).normal(0, 2, (32, 2)).astype(np.float32)
        weights["encoder.relative_attention_bias.weight"] = table
    if kind != "distilbert":
        config |= {"layer_norm_eps": 1e-3, "pad_token_id": 1}
    write_checkpoint(folder, pooling="mean_tokens", **config)
    if kind == "distilbert":
        sizes = {"dim": 64, "hidden_dim": 256, "n_heads": 2, "n_layers": 2}
        others = {"max_position_embeddings": 256, "vocab_size": len(VOCABULARY)}
        (folder / "config.json").write_text(json.dumps({"model_type": kind} | sizes | others))
    named = {}
    for name, value in weights.items():
        for pattern, own in NAMES.get(kind, {}).items():
            name = re.sub(pattern, own, name)
        named[f"{kind.removeprefix('xlm-')}.{name}"] = value
    save_file(named | {"lm_head.bias": np.zeros(3, np.float32)}, folder / "model.safetensors")
    return np.array([hidden_states(weights, config, ids).mean(axis=0) for ids in IDS])


@pytest.mark.parametrize("kind", KINDS)
def test_each_precision_matches_the_twin(tmp_path, kind):
    expected = write_architecture(tmp_path, kind)
    for precision, most in (("fp32", 1e-5), ("fp16", 0.01), ("int8", 0.1)):
        vectors = Encoder(tmp_path, device="cpu", precision=precision).encode(TEXTS)
        np.testing.assert_allclose(vectors, expected, atol=most)
        assert cosines(vectors, expected).min() > 0.9995


@pytest.mark.parametrize("kind", KINDS)
def test_the_twin_matches_transformers(tmp_path, kind):
    transformers = pytest.importorskip("transformers", reason="install the peers extra")
    tensor = pytest.importorskip("torch").tensor
    expected = write_architecture(tmp_path, kind)
    model = transformers.AutoModel.from_pretrained(tmp_path)
    states = [model(tensor([ids])).last_hidden_state[0].detach().numpy() for ids in IDS]
    np.testing.assert_allclose([each.mean(axis=0) for each in states], expected, atol=1e-5)


def test_positions_that_start_late_lower_the_token_limit(tmp_path):
    write_architecture(tmp_path, "roberta")
    texts = ["a " * count for count in (999, 252, 251)]
    long, at_limit, shorter = Encoder(tmp_path, device="cpu").encode(texts)
    assert (long == at_limit).all() and (long != shorter).any()


def test_a_byte_pair_vocabulary_needs_no_tokenizer_json(tmp_path):
    write_architecture(tmp_path, "roberta")
    (tmp_path / "vocab.txt").unlink()
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "a", "b", "Ġ", "ab", "Ġa"]
    amend(tmp_path / "vocab.json", **{piece: n for n, piece in enumerate(pieces)})
    (tmp_path / "merges.txt").write_text("#version: 0.2\na b\nĠ a\n", "utf-8")
    (tmp_path / "made.json").write_text(load_checkpoint(Repository(str(tmp_path))).tokenizer)
    made = tokenizers.Tokenizer.from_file(str(tmp_path / "made.json"))
    made = made.compile() if hasattr(made, "compile") else made
    assert made.encode("ab a<pad>").ids == [0, 7, 8, 1, 2]
