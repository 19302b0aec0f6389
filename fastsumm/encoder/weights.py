"""Read the weight files that transformers would read, and no others."""

from pathlib import Path

import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
import numpy as np
from safetensors.numpy import load_file

from fastsumm.encoder.repository import Repository, UnavailableError
from fastsumm.errors import ModelError

WEIGHT_FILES = (
    "model.safetensors",
    "model.safetensors.index.json",
    "pytorch_model.bin",
    "pytorch_model.bin.index.json",
)


def read_weights(repository: Repository, place: str) -> dict[str, np.ndarray]:
    """The tensors of the module in the folder ``place``, by their own names."""
    if (first := repository.first(place, *WEIGHT_FILES)) is None:
        wanted = repository.join(place, "model.safetensors or pytorch_model.bin")
        raise repository.lacks(wanted, UnavailableError)
    names = [first]
    if first.endswith(".json"):
        shards = set(repository.settings("", first)["weight_map"].values())
        names = [repository.join(place, shard) for shard in sorted(shards)]
    weights: dict[str, np.ndarray] = {}
    for path in repository.fetch(*names):
        try:
            weights |= load_file(path) if path.suffix == ".safetensors" else _read_torch(path)
        except ImportError as error:
            raise ModelError(
                f"{repository.model}: its weights are in {path.name}, which needs PyTorch once, "
                "to export; run `pip install torch`"
            ) from error
        except Exception as error:  # each reader has its own error types
            raise repository.damaged(path, error) from error
    return {name: np.asarray(tensor, np.float32) for name, tensor in weights.items()}


def _read_torch(path: Path) -> dict[str, np.ndarray]:
    import torch

    tensors = torch.load(path, map_location="cpu", weights_only=True)
    return {name: tensor.float().numpy() for name, tensor in tensors.items()}
