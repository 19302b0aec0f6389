"""A tiny BERT with seeded random weights, whose word pieces are single characters."""

import json
import string

import numpy as np
from safetensors.numpy import save_file

MODULES = "sentence_transformers.models"
CHARACTERS = string.ascii_lowercase + string.digits
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", ".", *CHARACTERS, *(f"##{c}" for c in CHARACTERS)]
CONFIG = {
    "model_type": "bert",
    "hidden_size": 64,
    "intermediate_size": 256,
    "num_attention_heads": 2,
    "num_hidden_layers": 2,
    "max_position_embeddings": 256,
    "vocab_size": len(VOCABULARY),
}


def tiny_weights(seed=0):
    random, weights = np.random.default_rng(seed), {}
    hidden, wide = CONFIG["hidden_size"], CONFIG["intermediate_size"]

    def draw(name, *shape, mean=0.0):
        weights[name] = random.normal(mean, 0.1, shape).astype(np.float32)

    for name, rows in (("word", len(VOCABULARY)), ("position", 256), ("token_type", 2)):
        draw(f"embeddings.{name}_embeddings.weight", rows, hidden)
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{n}" for n in range(CONFIG["num_hidden_layers"])):
        shapes = {f"attention.self.{part}": (hidden, hidden) for part in ("query", "key", "value")}
        shapes |= {"attention.output.dense": (hidden, hidden), "output.dense": (hidden, wide)}
        for name, shape in (shapes | {"intermediate.dense": (wide, hidden)}).items():
            draw(f"{layer}.{name}.weight", *shape)
            draw(f"{layer}.{name}.bias", shape[0])
        norms += [f"{layer}.attention.output", f"{layer}.output"]
    for name in norms:
        draw(f"{name}.LayerNorm.weight", hidden, mean=1)
        draw(f"{name}.LayerNorm.bias", hidden)
    return weights


def token_ids(sentence):
    pieces = [("##" if k else "") + c for word in sentence.split() for k, c in enumerate(word)]
    return [VOCABULARY.index(piece) for piece in ["[CLS]", *pieces, "[SEP]"]]


def amend(path, **settings):
    """Sets keys of a JSON file, which need not exist."""
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps((json.loads(path.read_text()) if path.exists() else {}) | settings))


def write_checkpoint(folder, weights=None, pooling=None, head=(), **config):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(CONFIG | config))
    (folder / "vocab.txt").write_text("\n".join(VOCABULARY) + "\n")
    save_file(weights or tiny_weights(), folder / "model.safetensors")
    if pooling:
        kinds = ["Transformer", "Pooling", *head]
        modules = [
            {"name": str(n), "type": f"{MODULES}.{k}", "path": f"{n}_{k}" if n else ""}
            for n, k in enumerate(kinds)
        ]
        (folder / "modules.json").write_text(json.dumps(modules))
        (folder / "1_Pooling").mkdir()
        modes = {f"pooling_mode_{mode}": True for mode in pooling.split("+")}
        settings = {"word_embedding_dimension": 64, "pooling_mode_mean_tokens": False} | modes
        amend(folder / "1_Pooling/config.json", **settings)
        amend(folder / "sentence_bert_config.json", max_seq_length=256)
    return folder
