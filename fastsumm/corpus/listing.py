"""Turn what the user named into files, in an order that is the same on every run."""

import errno
import glob
import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import IO

from fastsumm.corpus import remote
from fastsumm.errors import InputError, first_line

STDIN = "-"
SPECIAL = "it is a pipe, socket or device, not a file; to read it, name it as an input"
_URL = re.compile(r"[A-Za-z][\w+.-]+(://|::)")


def is_url(path: str) -> bool:
    return bool(_URL.match(path)) and not os.path.exists(path)


def files(inputs: Iterable[str | os.PathLike[str]]) -> Iterator[str]:
    """Folders are walked without their hidden files. A name that matches nothing is an error."""
    for name in map(str, inputs):
        found = False
        for path in remote.urls(name) if is_url(name) else _local(name):
            found = True
            yield path
        if not found:
            cause = "the folder holds no files" if os.path.isdir(name) else "no such file or folder"
            raise InputError(f"{name}: {cause}; check the path")


def _local(name: str) -> Iterator[str]:
    exact = name == STDIN or os.path.exists(name)
    matches = [name] if exact else sorted(glob.glob(name, recursive=True))
    for match in matches:
        if not os.path.isdir(match):
            yield match
        elif "**" not in name or exact:  # ** has already matched what is inside
            yield from _walk(match, frozenset())


def _walk(folder: str, above: frozenset[str]) -> Iterator[str]:
    if (real := os.path.realpath(folder)) in above:  # a link back to a parent
        return
    try:
        with os.scandir(folder) as entries:
            names = sorted(e.name + "/" * e.is_dir() for e in entries if e.name[0] != ".")
    except OSError as error:
        raise InputError(f"{folder}: cannot list it: {first_line(error)}") from error
    for name in names:
        path = os.path.join(folder, name.removesuffix("/"))
        yield from _walk(path, above | {real}) if name[-1] == "/" else [path]


def is_special(path: str) -> bool:
    """A pipe, socket or device. Opening one that merely lies in a folder may wait for ever."""
    return not os.path.isfile(path) and os.path.exists(path)


def check_exist(names: Iterable[str]) -> None:
    """A mistyped path fails at once, before any work is done or anything is written."""
    for name in names:
        next(files([name]))


def open_file(path: str) -> IO[bytes]:
    if is_url(path):
        return remote.open_url(path)
    if path != STDIN:
        return open(path, "rb")
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    return open(sys.stdin.fileno(), "rb", closefd=False)


def size_and_stamp(path: str) -> tuple[int, str]:
    """A file's size, and something that changes when the file does."""
    if is_url(path):
        info = remote.info_of(path)
        marks = ("ETag", "etag", "md5Hash", "mtime", "LastModified", "last_modified", "created")
        return info.get("size") or 0, str(next((info[k] for k in marks if k in info), ""))
    try:
        status = os.stat(path)
    except OSError:  # a dangling link: reading it will give its error record
        return 0, ""
    return status.st_size, str(status.st_mtime_ns)
