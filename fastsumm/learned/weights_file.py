"""A learned model on disk: its lexicon and its layers, whose shapes give the network's sizes."""

import functools
from typing import Any, NamedTuple

import numpy as np

from fastsumm.errors import InputError
from fastsumm.learned.features import CUE_SHIFT
from fastsumm.learned.network import BLOCK, Layers, Sizes
from fastsumm.storage import arrays
from fastsumm.storage.atomic import StrPath

KIND = "learned"


class Model(NamedTuple):
    lexicon: np.ndarray
    layers: Layers
    digest: str = ""


def save_model(path: StrPath, model: Model, meta: dict[str, Any]) -> None:
    arrays.save(path, KIND, meta, {"lexicon": model.lexicon, **model.layers._asdict()})


def load_model(path: StrPath) -> Model:
    """Kernels check no bounds, so the shapes must fit one another."""
    stored, absent = arrays.load(path, KIND), np.empty((0, 0), np.int64)
    layers = Layers(*(stored.arrays.get(name, absent) for name in Layers._fields))
    sizes, lexicon = Sizes.of(layers), stored.arrays.get("lexicon", absent)
    if (
        tuple(layer.shape for layer in layers) != sizes.shapes()
        or sizes.narrow % BLOCK
        or sizes.wide % BLOCK
        or not lexicon.size
        or (lexicon[1:].astype(np.uint32) >> CUE_SHIFT).max(initial=0) >= sizes.cues
    ):
        raise InputError(f"{path}: the model's layers have the wrong shapes; fit it again")
    return Model(lexicon, layers, stored.digest)


@functools.cache
def shipped_model() -> Model:
    return load_model(arrays.SHIPPED / "biomedical.weights")
