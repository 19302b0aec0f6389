"""Write a file or folder whole or not at all."""

import contextlib
import os
import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fastsumm.errors import InputError, first_line

StrPath = str | os.PathLike[str]


@contextlib.contextmanager
def atomic(path: StrPath, remote: Any = None, remedy: str = "") -> Iterator[str]:
    """Yield a hidden name that becomes ``path`` only if the block ends well.

    ``remote`` is the fsspec filesystem of a path that is not local.
    """
    target = os.fspath(path if remote else Path(path).absolute())
    name = os.path.basename(target)
    draft = f"{target.removesuffix(name)}.{name}.{uuid.uuid4().hex}.tmp"
    try:
        yield draft
        (remote.mv if remote else os.replace)(draft, target)
    except BaseException as error:
        with contextlib.suppress(OSError):
            (remote.rm if remote else shutil.rmtree if os.path.isdir(draft) else os.remove)(draft)
        if not isinstance(error, OSError):
            raise
        message = f"{path}: cannot write it: {first_line(error)}"
        raise InputError(f"{message}; {remedy}" if remedy else message) from error


def check_writable(path: StrPath) -> None:
    """Fail before long work rather than after it."""
    if os.path.isdir(path) or not os.access(Path(path).absolute().parent, os.W_OK):
        raise InputError(f"{path}: cannot write it; name a file in a folder that exists")
