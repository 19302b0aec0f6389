"""The ranker's network, which has one hidden layer, and its file."""

import functools
from typing import Any, NamedTuple

import numpy as np

from fastsumm.errors import InputError
from fastsumm.kernels.jit import kernel
from fastsumm.kernels.simd import WIDE
from fastsumm.learned.operations import logits, product, relu
from fastsumm.ranker.features import COLUMNS
from fastsumm.storage import arrays
from fastsumm.storage.atomic import StrPath

KIND = "ranker"
SHIPPED = arrays.SHIPPED / "query.ranker"


class Ranker(NamedTuple):
    """A layer's last row is its bias."""

    hidden: np.ndarray  # (COLUMNS + 1, units) float32
    output: np.ndarray  # (units + 1, 1)
    digest: str = ""


@kernel
def forward(features: np.ndarray, hidden: np.ndarray, output: np.ndarray) -> np.ndarray:
    """For each row of ``features``, the logit of its being the evidence."""
    return logits(relu(product(features, hidden, np.int64(0)), hidden), output)


def save_ranker(path: StrPath, ranker: Ranker, meta: dict[str, Any]) -> None:
    arrays.save(path, KIND, meta, {"hidden": ranker.hidden, "output": ranker.output})


def load_ranker(path: StrPath) -> Ranker:
    """Kernels check no bounds, so the shapes must fit the features."""
    stored = arrays.load(path, KIND)
    hidden, output = (
        np.array(stored.arrays.get(name, ()), np.float32) for name in ("hidden", "output")
    )
    units = output.size - 1
    if hidden.shape != (COLUMNS + 1, units) or output.shape != (units + 1, 1) or units % WIDE:
        raise InputError(f"{path}: the ranker's layers have the wrong shapes; fit it again")
    return Ranker(hidden, output, stored.digest)


@functools.cache
def shipped_ranker() -> Ranker:
    return load_ranker(SHIPPED)
