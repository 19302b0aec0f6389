"""A learned model on disk: its lexicon and its layers, whose shapes give the network's sizes."""

import functools
from typing import Any, NamedTuple

import numpy as np

from fastsumm.errors import InputError
from fastsumm.kernels.simd import WIDE, aligned
from fastsumm.learned.features import VERSION, cue_shift
from fastsumm.learned.network import Layers, Sizes
from fastsumm.storage import arrays
from fastsumm.storage.atomic import StrPath

KIND = "learned"


class Model(NamedTuple):
    lexicon: np.ndarray
    layers: Layers
    languages: tuple[str, ...] = ("en",)  # those whose words the lexicon knows
    version: int = VERSION
    digest: str = ""


def save_model(path: StrPath, model: Model, meta: dict[str, Any]) -> None:
    """The cues are most of the layers' size, and lose nothing in half precision."""
    layers = model.layers._replace(cues=model.layers.cues.astype(np.float16))
    arrays.save(
        path,
        KIND,
        {**meta, "languages": model.languages},
        {"lexicon": model.lexicon, **layers._asdict()},
    )


def load_model(path: StrPath) -> Model:
    """Kernels check no bounds, so the shapes must fit one another."""
    stored, absent = arrays.load(path, KIND), np.empty((0, 0))
    found, lexicon = dict(stored.arrays), stored.arrays.get("lexicon", absent)
    if stored.version == 1:  # which predicts no finding, and has one decay
        found["decays"] = np.full((1, found.get("cues", absent).shape[-1]), 0.75)
        found["finding"] = np.zeros_like(found.get("sentence_chance", absent))
    layers = Layers(*(aligned(found.get(name, absent)) for name in Layers._fields))
    sizes, cues = Sizes.of(layers), lexicon[1:].astype(np.uint32) >> cue_shift(stored.version)
    if (
        tuple(layer.shape for layer in layers) != sizes.shapes(stored.version)
        or sizes.narrow % WIDE
        or sizes.wide % WIDE
        or not lexicon.size
        or cues.max(initial=0) >= sizes.cues
    ):
        raise InputError(f"{path}: the model's layers have the wrong shapes; fit it again")
    languages = tuple(stored.meta.get("languages", ["en"]))
    return Model(_read_only(lexicon), layers, languages, stored.version, stored.digest)


def _read_only(array: np.ndarray) -> np.ndarray:
    """Numba would compile anew for each mix of writable and read-only arrays."""
    array = np.ascontiguousarray(array, np.int64)
    array.flags.writeable = False
    return array


@functools.cache
def shipped_model(name: str = "papers") -> Model:
    return load_model(arrays.SHIPPED / f"{name}.weights")
