"""One versioned, memory-mapped file layout for backgrounds and fitted weights.

A file is the eight bytes ``FASTSUMM``, a little-endian uint64 length, a JSON header of that
length, and raw arrays aligned to 64 bytes. Nothing in it is executed.
"""

import hashlib
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from fastsumm.errors import InputError, first_line
from fastsumm.storage.atomic import StrPath, atomic

SHIPPED = Path(__file__).parents[1] / "data"
VERSIONS = {"background": 1, "mixture": 1, "learned": 1}
_MAGIC = b"FASTSUMM"
_ALIGN = 64


@dataclass(frozen=True)
class Stored:
    kind: str
    digest: str
    meta: dict[str, Any]
    arrays: dict[str, np.ndarray]


def _digest(meta: Mapping[str, Any], layout: Mapping[str, Any], data: Any) -> str:
    digest = hashlib.sha256(json.dumps([meta, layout], sort_keys=True).encode())
    digest.update(data)
    return digest.hexdigest()[:12]


def save(path: StrPath, kind: str, meta: dict[str, Any], arrays: Mapping[str, np.ndarray]) -> None:
    data = bytearray()
    layout = {}
    for name, array in arrays.items():
        data += bytes(-len(data) % _ALIGN)
        layout[name] = {"dtype": array.dtype.str, "shape": array.shape, "offset": len(data)}
        data += array.tobytes()
    fields = {"kind": kind, "version": VERSIONS[kind], "meta": meta, "arrays": layout}
    header = json.dumps({**fields, "digest": _digest(meta, layout, data)}).encode()
    header += b" " * (-(len(header) + 16) % _ALIGN)
    with atomic(path) as temporary:
        Path(temporary).write_bytes(_MAGIC + len(header).to_bytes(8, "little") + header + data)


def load(path: StrPath, *kinds: str) -> Stored:
    """Map a file of one of ``kinds``. Kernels trust its arrays, so the digest is checked."""
    try:
        raw = np.asarray(np.memmap(path, np.uint8, "r"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot open it: {first_line(error)}") from error
    wanted = " or ".join(kinds)
    if bytes(raw[:8]) != _MAGIC:
        raise InputError(f"{path}: not a fastsumm {wanted} file")
    try:
        start = 16 + int.from_bytes(bytes(raw[8:16]), "little")
        header, data = json.loads(bytes(raw[16:start])), raw[start:]
        kind = header["kind"]
        if kind not in kinds:
            raise InputError(f"{path}: holds a {kind} file where a {wanted} file is needed")
        if header["version"] > VERSIONS[kind]:
            raise InputError(f"{path}: format {header['version']} is too new; upgrade fastsumm")
        if _digest(header["meta"], header["arrays"], data) != header["digest"]:
            raise ValueError("digest")
        arrays = {
            name: np.frombuffer(data, a["dtype"], math.prod(a["shape"]), a["offset"]).reshape(
                a["shape"]
            )
            for name, a in header["arrays"].items()
        }
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: damaged or cut off; copy or build it again") from error
    return Stored(kind, header["digest"], header["meta"], arrays)
