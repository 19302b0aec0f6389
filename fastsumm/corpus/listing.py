"""Turn what the user named into files, in an order that is the same on every run."""

import glob
import os
import sys
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from fastsumm.errors import InputError

STDIN = "-"


def files(inputs: Iterable[str | os.PathLike[str]]) -> Iterator[str]:
    """Folders are walked without their hidden files. A name that matches nothing is an error."""
    for name in map(str, inputs):
        found = False
        exact = name == STDIN or os.path.exists(name)
        for match in [name] if exact else sorted(glob.glob(name, recursive=True)):
            for path in _walk(match) if os.path.isdir(match) else [match]:
                found = True
                yield path
        if not found:
            cause = "the folder holds no files" if exact else "no such file or folder"
            raise InputError(f"{name}: {cause}; check the path")


def _walk(folder: str) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (
            os.path.join(parent, name) for name in sorted(names) if not name.startswith(".")
        )


def open_file(path: str) -> BinaryIO:
    return open(sys.stdin.fileno(), "rb", closefd=False) if path == STDIN else open(path, "rb")
