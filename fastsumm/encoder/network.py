"""A transformer encoder's weights, in the one arrangement that every architecture is brought to."""

from typing import Any, NamedTuple

import numpy as np

from fastsumm.encoder.architectures.base import Architecture

# By config.json's name, whether GELU is approximated with tanh.
ACTIVATIONS = {"gelu": False, "gelu_new": True, "gelu_pytorch_tanh": True}
PRODUCTS = ("merged", "mix", "widen", "narrow")  # of a layer, in their order


class Affine(NamedTuple):
    weight: np.ndarray  # (outputs, inputs) of a linear map, or (hidden,) of a layer normalisation
    bias: np.ndarray  # (outputs,)


class Layer(NamedTuple):
    merged: Affine  # queries, keys and values
    mix: Affine
    attention_norm: Affine
    widen: Affine
    narrow: Affine
    output_norm: Affine


class Network(NamedTuple):
    words: np.ndarray  # (vocabulary, hidden)
    # (positions, hidden), with the first token type's vector added. Where the padding token has a
    # position of its own, that is the last.
    positions: np.ndarray
    embedding_norm: Affine
    layers: list[Layer]
    heads: int
    epsilon: float
    tanh_gelu: bool
    # (heads, offsets): added to a score, by key position less query position, which may be negative
    relative_bias: np.ndarray | None

    @property
    def hidden_size(self) -> int:
        return self.words.shape[1]


def assemble(
    architecture: Architecture,
    config: dict[str, Any],
    weights: dict[str, np.ndarray],
    padding_id: int,
    max_tokens: int,
) -> Network:
    """``config`` and ``weights`` go by BERT's names."""

    def affine(*names: str) -> Affine:
        parts = ([weights[f"{name}.{kind}"] for name in names] for kind in ("weight", "bias"))
        return Affine(*(part[0] if len(part) == 1 else np.concatenate(part) for part in parts))

    def layer(name: str) -> Layer:
        return Layer(
            affine(*(f"{name}.attention.self.{part}" for part in ("query", "key", "value"))),
            affine(f"{name}.attention.output.dense"),
            affine(f"{name}.attention.output.LayerNorm"),
            affine(f"{name}.intermediate.dense"),
            affine(f"{name}.output.dense"),
            affine(f"{name}.output.LayerNorm"),
        )

    positions = np.roll(weights["embeddings.position_embeddings.weight"], -padding_id - 1, axis=0)
    if architecture.token_types:
        positions = positions + weights["embeddings.token_type_embeddings.weight"][0]
    relative_bias = None
    if architecture.relative_buckets:
        reach = 2 * max_tokens + 64  # a padded row is wider than its sentence
        offsets = np.roll(np.arange(-reach, reach), reach)
        table = weights["encoder.relative_attention_bias.weight"]
        relative_bias = np.ascontiguousarray(table[architecture.relative_buckets(offsets)].T)
    return Network(
        weights["embeddings.word_embeddings.weight"],
        positions,
        affine("embeddings.LayerNorm"),
        [layer(f"encoder.layer.{number}") for number in range(config["num_hidden_layers"])],
        config["num_attention_heads"],
        float(config.get("layer_norm_eps", 1e-12)),
        ACTIVATIONS[config["hidden_act"]],
        relative_bias,
    )
