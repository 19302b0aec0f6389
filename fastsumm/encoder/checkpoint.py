"""Find a BERT checkpoint and read its configuration and weights, without PyTorch."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
import numpy as np
from safetensors.numpy import load_file

from fastsumm.encoder.spec import Spec
from fastsumm.encoder.tokens import tokenizer_json
from fastsumm.errors import ModelError, first_line
from fastsumm.storage.hub import snapshot

ACTIVATIONS = {"gelu": "BiasGelu", "gelu_new": "FastGelu", "gelu_pytorch_tanh": "FastGelu"}
_PAPER_MAX_TOKENS = 128
_POOLINGS = {
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len",
}
_SETTINGS = [
    "config.json",
    "modules.json",
    "sentence_bert_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "vocab.txt",
    "*_Pooling/config.json",
    "*_Dense/*",
]


@dataclass(frozen=True)
class Dense:
    weight: np.ndarray
    bias: np.ndarray
    tanh: bool


@dataclass(frozen=True)
class Checkpoint:
    spec: Spec
    config: dict[str, Any]
    weights: dict[str, np.ndarray]
    tokenizer: str
    head: list[Dense | None]  # what follows pooling, in order; None is L2 normalisation


def load_checkpoint(model: str) -> Checkpoint:
    local = Path(model).is_dir()
    folder = Path(model) if local else _download(model, _SETTINGS)
    try:
        config = _settings(folder / "config.json")
        _check_architecture(model, config)
        for pattern in ("model*.safetensors", "pytorch_model*.bin"):
            if not local and not _weight_files(folder):
                _download(model, [pattern], revision=folder.name)
        weights = _read_weights(model, folder)
        pooling, head = _read_modules(model, folder)
        limit: int = config["max_position_embeddings"]
        own = _settings(folder / "sentence_bert_config.json")
        if pooling == "pieces":
            limit = min(limit, _PAPER_MAX_TOKENS)
        else:
            stated = _settings(folder / "tokenizer_config.json").get("model_max_length", limit)
            limit = int(min(limit, own.get("max_seq_length") or stated))
        tokenizer = tokenizer_json(model, folder, force_lower=bool(own.get("do_lower_case")))
        digest = hashlib.sha256(json.dumps([config, pooling, limit, tokenizer]).encode())
        for name in sorted(weights):
            digest.update(np.ascontiguousarray(weights[name]).data)
        dimensions = config["hidden_size"]
        for step in head:
            digest.update(step.weight.tobytes() + step.bias.tobytes() if step else b"normalize")
            dimensions = len(step.bias) if step else dimensions
    except (OSError, ValueError, KeyError) as error:
        raise ModelError(f"{model}: damaged checkpoint: {first_line(error)}") from error
    name = folder.resolve().name if local else model
    spec = Spec(name, digest.hexdigest()[:12], dimensions, limit, pooling)
    return Checkpoint(spec, config, weights, tokenizer, head)


def _download(model: str, patterns: list[str], revision: str | None = None) -> Path:
    try:
        return snapshot(model, patterns, revision)
    except Exception as error:  # the hub client passes on whatever its HTTP library raises
        raise ModelError(
            f"model {model!r} is not a folder and could not be downloaded ({first_line(error)}); "
            "check the name, or run `fastsumm export` on a connected machine and copy the folder"
        ) from error


def _settings(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}


def _check_architecture(model: str, config: dict[str, Any]) -> None:
    if not config:
        raise ModelError(f"{model}: no config.json; name a BERT checkpoint or an exported folder")
    # The oldest BERT checkpoints name no model type; their weights' names are checked instead.
    supported: dict[str, list[object]] = {
        "model_type": ["bert"],
        "position_embedding_type": ["absolute"],
        "hidden_act": list(ACTIVATIONS),
        "is_decoder": [False],
    }
    for key, values in supported.items():
        if config.setdefault(key, values[0]) not in values:
            raise ModelError(
                f"{model}: its {key} is {config[key]!r}, and only the BERT architecture is "
                "supported; choose a BERT checkpoint"
            )


def _weight_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("model*.safetensors")) or sorted(folder.glob("pytorch_model*.bin"))


def _read_weights(model: str, folder: Path) -> dict[str, np.ndarray]:
    files = _weight_files(folder)
    if not files:
        raise ModelError(f"{model}: no model.safetensors or pytorch_model.bin")
    weights = {}
    for path in files:
        try:
            tensors = load_file(path) if path.suffix == ".safetensors" else _read_torch(path)
        except ImportError as error:
            raise ModelError(
                f"{model}: its weights are in {path.name}, which needs PyTorch once, to export; "
                "run `pip install torch`"
            ) from error
        except Exception as error:  # each reader has its own error types
            raise ModelError(f"{model}: cannot read {path.name}: {first_line(error)}") from error
        for name, tensor in tensors.items():
            name = name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")
            if name.startswith(("embeddings.", "encoder.", "linear.")):
                weights[name] = np.asarray(tensor, np.float32)
    return weights


def _read_torch(path: Path) -> dict[str, np.ndarray]:
    import torch

    tensors = torch.load(path, map_location="cpu", weights_only=True)
    return {name: tensor.float().numpy() for name, tensor in tensors.items()}


def _read_modules(model: str, folder: Path) -> tuple[str, list[Dense | None]]:
    """A sentence-transformers checkpoint's own pooling; otherwise Moradi and Samwald's."""
    pooling = "pieces"
    head: list[Dense | None] = []
    for module in _settings(folder / "modules.json"):
        kind, place = module["type"].rpartition(".")[2], folder / module["path"]
        settings = _settings(place / "config.json")
        activation = settings.get("activation_function", "").rpartition(".")[2]
        if kind == "Pooling":
            on = [k for k, value in settings.items() if k.startswith("pooling_mode_") and value]
            pooling = str(settings.get("pooling_mode", "+".join(_POOLINGS.get(k, k) for k in on)))
            pooling = pooling.removesuffix("_tokens")
            if pooling not in _POOLINGS.values():
                raise ModelError(f"{model}: its pooling ({pooling or 'none'}) is not supported")
        elif kind == "Normalize":
            head.append(None)
        elif kind == "Dense" and activation in ("Tanh", "Identity"):
            layer = _read_weights(model, place)
            weight = layer["linear.weight"]
            bias = layer.get("linear.bias", np.zeros(len(weight), np.float32))
            head.append(Dense(weight, bias, activation == "Tanh"))
        elif kind != "Transformer":
            raise ModelError(f"{model}: its {kind} module is not supported")
    return pooling, head
