import math

import numpy as np
from scipy.special import erf, softmax


def gelu(x):
    return x * (1 + erf(x / np.sqrt(2))) / 2


def attention(q, k, v, heads, bias=0):
    q, k, v = (x.reshape(len(x), heads, -1).transpose(1, 0, 2) for x in (q, k, v))
    mixed = softmax(q @ k.transpose(0, 2, 1) / np.sqrt(q.shape[-1]) + bias, axis=-1) @ v
    return mixed.transpose(1, 0, 2).reshape(mixed.shape[1], -1)


def bucket(query, key):
    distance = abs(key - query)
    if distance >= 8:
        distance = min(15, 8 + int(8 * math.log2(distance / 8) / math.log2(128 / 8)))
    return distance + (16 if key > query else 0)


def positions(ids, padding):
    """RoBERTa and MPNet count on from the padding token's id, and pass over that token."""
    found, last = [], padding
    for token in ids:
        last += token != padding
        found.append(padding if token == padding else last)
    return found


def hidden_states(weights, config, ids):
    """The last layer for one sentence, in float64. Weights and settings go by BERT's names."""
    kind, epsilon = config["model_type"], config.get("layer_norm_eps", 1e-12)

    def dense(x, name):
        return x @ weights[f"{name}.weight"].T.astype(float) + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + epsilon)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    x = weights["embeddings.word_embeddings.weight"][ids].astype(float)
    padding = config.get("pad_token_id", 1) if "roberta" in kind or kind == "mpnet" else -1
    x += weights["embeddings.position_embeddings.weight"][positions(ids, padding)]
    if kind not in ("mpnet", "distilbert"):
        x += weights["embeddings.token_type_embeddings.weight"][0]
    x, bias = norm(x, "embeddings"), 0
    if kind == "mpnet":
        buckets = [[bucket(query, key) for key in range(len(ids))] for query in range(len(ids))]
        bias = weights["encoder.relative_attention_bias.weight"][buckets].transpose(2, 0, 1)
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        parts = (dense(x, f"{layer}.attention.self.{part}") for part in ("query", "key", "value"))
        mixed = attention(*parts, config["num_attention_heads"], bias)
        x = norm(x + dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = gelu(dense(x, f"{layer}.intermediate.dense"))
        x = norm(x + dense(wide, f"{layer}.output.dense"), f"{layer}.output")
    return x
