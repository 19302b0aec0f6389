"""Versioned files of arrays, for backgrounds and fitted weights. Nothing in one is executed.

A file is safetensors, with a JSON header under the key ``fastsumm`` of its metadata. The first
layout, which is version 1 of every kind but the ranker, is the eight bytes ``FASTSUMM``, a
little-endian uint64 length, a JSON header of that length, and raw arrays aligned to 64 bytes; it is
memory-mapped.
"""

import hashlib
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from fastsumm.errors import InputError, first_line
from fastsumm.storage.atomic import StrPath, atomic

SHIPPED = Path(__file__).parents[1] / "data"
VERSIONS = {"background": 1, "mixture": 1, "learned": 2, "ranker": 1}
_MAPPED = ("background", "mixture")  # the kinds that are still written in the first layout
_MAGIC = b"FASTSUMM"
_ALIGN = 64


@dataclass(frozen=True)
class Stored:
    kind: str
    version: int
    digest: str
    meta: dict[str, Any]
    arrays: dict[str, np.ndarray]


def _digest(meta: Mapping[str, Any], layout: Mapping[str, Any], data: Any) -> str:
    digest = hashlib.sha256(json.dumps([meta, layout], sort_keys=True).encode())
    digest.update(data)
    return digest.hexdigest()[:12]


def _tensors_digest(meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> str:
    layout = {name: [array.dtype.str, array.shape] for name, array in arrays.items()}
    return _digest(meta, layout, b"".join(arrays[name].tobytes() for name in sorted(arrays)))


def save(path: StrPath, kind: str, meta: dict[str, Any], arrays: Mapping[str, np.ndarray]) -> None:
    encode = _version_1 if kind in _MAPPED else _safetensors
    content = encode({"kind": kind, "version": VERSIONS[kind], "meta": meta}, arrays)
    with atomic(path) as temporary:
        Path(temporary).write_bytes(content)


def _safetensors(fields: dict[str, Any], arrays: Mapping[str, np.ndarray]) -> bytes:
    header = json.dumps({**fields, "digest": _tensors_digest(fields["meta"], arrays)})
    return safetensors.numpy.save(dict(arrays), {"fastsumm": header})


def _version_1(fields: dict[str, Any], arrays: Mapping[str, np.ndarray]) -> bytes:
    data = bytearray()
    layout = {}
    for name, array in arrays.items():
        data += bytes(-len(data) % _ALIGN)
        layout[name] = {"dtype": array.dtype.str, "shape": array.shape, "offset": len(data)}
        data += array.tobytes()
    digest = _digest(fields["meta"], layout, data)
    header = json.dumps({**fields, "arrays": layout, "digest": digest}).encode()
    header += b" " * (-(len(header) + 16) % _ALIGN)
    return _MAGIC + len(header).to_bytes(8, "little") + header + data


def load(path: StrPath, *kinds: str) -> Stored:
    """Open a file of one of ``kinds``. Kernels trust its arrays, so the digest is checked."""
    try:
        raw = np.asarray(np.memmap(path, np.uint8, "r"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot open it: {first_line(error)}") from error
    wanted, is_version_1 = " or ".join(kinds), bytes(raw[:8]) == _MAGIC
    if not is_version_1 and b'"fastsumm"' not in bytes(raw[:4096]):
        raise InputError(f"{path}: not a fastsumm {wanted} file")
    try:
        header, arrays, digest = _open_version_1(raw) if is_version_1 else _open_safetensors(path)
        kind = header["kind"]
        if kind not in kinds:
            raise InputError(f"{path}: holds a {kind} file where a {wanted} file is needed")
        if header["version"] > VERSIONS[kind]:
            raise InputError(f"{path}: format {header['version']} is too new; upgrade fastsumm")
        if digest != header["digest"] or header["version"] < 1:
            raise ValueError("digest")
    except (ValueError, KeyError, TypeError, safetensors.SafetensorError) as error:
        raise InputError(f"{path}: damaged or cut off; copy or build it again") from error
    return Stored(kind, header["version"], digest, header["meta"], arrays)


def _open_safetensors(path: StrPath) -> tuple[dict[str, Any], dict[str, np.ndarray], str]:
    with safetensors.safe_open(path, "numpy") as file:
        header, names = json.loads(file.metadata()["fastsumm"]), file.keys()
        arrays = {name: file.get_tensor(name) for name in names}
    return header, arrays, _tensors_digest(header["meta"], arrays)


def _open_version_1(raw: np.ndarray) -> tuple[dict[str, Any], dict[str, np.ndarray], str]:
    start = 16 + int.from_bytes(bytes(raw[8:16]), "little")
    header, data = json.loads(bytes(raw[16:start])), raw[start:]
    arrays = {
        name: np.frombuffer(data, a["dtype"], math.prod(a["shape"]), a["offset"]).reshape(
            a["shape"]
        )
        for name, a in header["arrays"].items()
    }
    return header, arrays, _digest(header["meta"], header["arrays"], data)
