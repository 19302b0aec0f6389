"""Read a checkpoint's configuration and weights, without PyTorch."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from fastsumm.encoder.architectures.base import Architecture
from fastsumm.encoder.architectures.registry import ARCHITECTURES
from fastsumm.encoder.modules import Modules, Step, read_modules
from fastsumm.encoder.network import ACTIVATIONS, Network, assemble
from fastsumm.encoder.repository import Repository
from fastsumm.encoder.shipped import SHIPPED_FILES, ShippedGraph, read_shipped
from fastsumm.encoder.spec import Spec
from fastsumm.encoder.tokenizer_files import describe_tokenizer, with_special_tokens
from fastsumm.encoder.weights import WEIGHT_FILES, read_weights
from fastsumm.errors import ModelError, first_line

_PAPER_MAX_TOKENS, _USUAL_MAX_TOKENS = 128, 512
# The first of each is what a checkpoint means by its silence: the oldest name no model type.
_BUILDABLE: dict[str, list[object]] = {
    "model_type": list(ARCHITECTURES),
    "position_embedding_type": ["absolute"],
    "hidden_act": list(ACTIVATIONS),
    "is_decoder": [False],
}


@dataclass(frozen=True)
class Checkpoint:
    spec: Spec
    tokenizer: str
    body: Network | ShippedGraph
    head: list[Step]  # what follows pooling, in order


def load_checkpoint(repository: Repository) -> Checkpoint:
    try:
        return _load(repository)
    except KeyError as error:
        raise ModelError(f"{repository.model}: not a whole checkpoint: it lacks {error}") from error
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise ModelError(f"{repository.model}: damaged checkpoint: {first_line(error)}") from error


def _load(repository: Repository) -> Checkpoint:
    modules = read_modules(repository)
    config = repository.settings(modules.place, "config.json", required=True) | modules.config
    architecture = ARCHITECTURES.get(config.get("model_type", "bert"))
    config = architecture.bert_settings(config) if architecture else config
    shipped = _shipped_file(repository, modules.place, config)
    settings = repository.settings(modules.place, "tokenizer_config.json")
    settings |= modules.tokenizer_config
    tokenizer = describe_tokenizer(repository, modules, settings)
    padding_id = architecture.padding_id(config) if architecture and architecture.padding_id else -1
    # A checkpoint that names no pooling gets Moradi and Samwald's. A lone ONNX file is nearly
    # always a sentence model's, and gets the one that sentence-transformers would give it.
    pooling = modules.pooling or ("mean" if shipped else "pieces")
    limit = _token_limit(config, modules, settings, pooling, padding_id)
    body: Network | ShippedGraph
    if shipped:
        body = read_shipped(repository, shipped, config, own_pooling=modules.pooling is None)
        contents: Iterable[Any] = body.contents()
    else:
        assert architecture
        weights = _encoder_weights(repository, modules.place, architecture)
        body = assemble(architecture, config, weights, padding_id, limit)
        contents = (np.ascontiguousarray(weights[name]).data for name in sorted(weights))
    pooled = isinstance(body, ShippedGraph) and body.pooled
    head = [] if pooled else modules.head
    whole = body.hidden_size * (1 if pooled else len(pooling.split("+")))
    for step in head:
        whole = len(step.bias) or whole
    dimensions = min(whole, modules.truncate_dim or whole)
    digest = hashlib.sha256(json.dumps([config, pooling, limit, json.dumps(tokenizer)]).encode())
    for part in (contents, map(_fingerprint, head), [b"%d" % dimensions] * (dimensions < whole)):
        for content in part:
            digest.update(content)
    spec = Spec(
        repository.name,
        digest.hexdigest()[:12],
        dimensions,
        limit,
        pooling,
        modules.prompt,
        modules.include_prompt,
        padding_id,
        bool(shipped),
    )
    return Checkpoint(spec, with_special_tokens(tokenizer), body, head)


def _shipped_file(repository: Repository, place: str, config: dict[str, Any]) -> str | None:
    """The repository's own ONNX file, where no graph can be built from its weights."""
    shipped = repository.first(place, *SHIPPED_FILES) or repository.first("", *SHIPPED_FILES)
    for key, values in _BUILDABLE.items():
        if config.setdefault(key, values[0]) not in values:
            if shipped:
                return shipped
            raise ModelError(
                f"{repository.model}: its {key} is {config[key]!r}, which needs the model's own "
                f"{SHIPPED_FILES[0]}, and it has none; export one with Optimum, or pass the "
                "loaded model as encoder="
            )
    return None if repository.first(place, *WEIGHT_FILES) else shipped


def _encoder_weights(
    repository: Repository, place: str, architecture: Architecture
) -> dict[str, np.ndarray]:
    """Under BERT's names, without any task's head."""
    named = {architecture.bert_name(k): v for k, v in read_weights(repository, place).items()}
    return {k: v for k, v in named.items() if k.startswith(("embeddings.", "encoder.", "linear."))}


def _token_limit(
    config: dict[str, Any], modules: Modules, settings: dict[str, Any], pooling: str, padding: int
) -> int:
    asked = modules.max_tokens or settings.get("model_max_length")
    if pooling == "pieces":
        asked = _PAPER_MAX_TOKENS
    if (positions := config.get("max_position_embeddings", -1)) > 0:
        most = positions - padding - 1
    else:
        most = modules.max_tokens or _USUAL_MAX_TOKENS
    return int(min(most, asked or most))


def _fingerprint(step: Step) -> bytes:
    """Dense and Tanh add no name, so that the digests in stored signatures still hold."""
    name = b"" if step.kind in ("Dense", "Tanh") else step.kind.lower().encode()
    return name + step.weight.tobytes() + step.bias.tobytes()
