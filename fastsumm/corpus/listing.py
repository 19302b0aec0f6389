"""Turn what the user named into files, in an order that is the same on every run."""

import errno
import glob
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from typing import IO

from fastsumm.corpus import remote
from fastsumm.errors import InputError, first_line

STDIN = "-"
SPECIAL = "it is a pipe, socket or device, not a file; to read it, name it as an input"
_Found = tuple[str, os.stat_result | None]
_URL = re.compile(r"[A-Za-z][\w+.-]+(://|::)")


def is_url(path: str) -> bool:
    return bool(_URL.match(path)) and not os.path.exists(path)


def files(inputs: Iterable[str | os.PathLike[str]], in_order: bool = True) -> Iterator[str]:
    """Folders are walked without their hidden files. A name that matches nothing is an error."""
    return (path for path, _ in files_with_status(inputs, in_order))


def files_with_status(
    inputs: Iterable[str | os.PathLike[str]], in_order: bool = True
) -> Iterator[_Found]:
    """The status comes only with files that were found in a local folder."""
    for name in map(str, inputs):
        found = (
            ((url, None) for url in remote.urls(name)) if is_url(name) else _local(name, in_order)
        )
        if (first := next(found, None)) is None:
            cause = "the folder holds no files" if os.path.isdir(name) else "no such file or folder"
            raise InputError(f"{name}: {cause}; check the path")
        yield first
        yield from found


def _local(name: str, in_order: bool) -> Iterator[_Found]:
    exact = name == STDIN or os.path.exists(name)
    matches: Iterable[str] = [name] if exact else glob.iglob(name, recursive=True)
    for match in sorted(matches) if in_order else matches:
        if not os.path.isdir(match):
            yield match, None
        elif "**" not in name or exact:  # ** has already matched what is inside
            yield from _walk(match, frozenset(), in_order)


def _walk(folder: str, above: frozenset[str], in_order: bool) -> Iterator[_Found]:
    if (real := os.path.realpath(folder)) in above:  # a link back to a parent
        return
    start = os.path.join(folder, "")
    for name in sorted(_names(folder)) if in_order else _names(folder):
        try:
            status = os.stat(path := start + name.removesuffix("/"))
        except OSError:  # a dangling link
            status = None
        if status and stat.S_ISDIR(status.st_mode):
            yield from _walk(path, above | {real}, in_order)
        else:
            yield path, status


def _names(folder: str) -> Iterator[str]:
    """A folder's ends in a slash. To follow links here would hold up the first file."""
    try:
        with os.scandir(folder) as entries:
            yield from (
                e.name + "/" * e.is_dir(follow_symlinks=False) for e in entries if e.name[0] != "."
            )
    except OSError as error:
        raise InputError(f"{folder}: cannot list it: {first_line(error)}") from error


def is_special(path: str) -> bool:
    """A pipe, socket or device. Opening one that merely lies in a folder may wait for ever."""
    return not os.path.isfile(path) and os.path.exists(path)


def check_exist(names: Iterable[str]) -> None:
    """A mistyped path fails at once, before any work is done or anything is written."""
    for name in names:
        next(files([name], in_order=False))


def open_file(path: str) -> IO[bytes]:
    if is_url(path):
        return remote.open_url(path)
    if path != STDIN:
        return open(path, "rb")
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    return open(sys.stdin.fileno(), "rb", closefd=False)


def size_and_stamp(path: str, status: os.stat_result | None = None) -> tuple[int, str]:
    """A file's size, and something that changes when the file does."""
    if status is None and is_url(path):
        info = remote.info_of(path)
        marks = ("ETag", "etag", "md5Hash", "mtime", "LastModified", "last_modified", "created")
        return info.get("size") or 0, str(next((info[k] for k in marks if k in info), ""))
    try:
        status = status or os.stat(path)
    except OSError:  # a dangling link: reading it will give its error record
        return 0, ""
    return status.st_size, str(status.st_mtime_ns)
