"""The input files that a folder was made from, and which of them are finished.

New files are added in lists named ``_inputs-N.jsonl.gz``, a line a file. ``_done-KEY`` marks a
large file as read to its end, and holds the number of its parts.
"""

import collections
import contextlib
import io
import itertools
import json
from collections.abc import Collection, Iterable, Iterator
from json.encoder import encode_basestring_ascii as _quoted

from isal import igzip

from fastsumm.batch.folder import Folder, numbers_of
from fastsumm.batch.shards import Source, Unit, units
from fastsumm.errors import InputError
from fastsumm.readers.compression import DAMAGE

Listed = tuple[int, Source]


def lists(folder: Folder) -> list[str]:
    return sorted((name for name in folder.names() if name.startswith("_inputs-")), key=len)


def listed(folder: Folder, name: str) -> Iterator[Listed]:
    try:
        with (
            folder.fs.open(folder.path(name), "rb") as raw,
            io.BufferedReader(igzip.open(raw)) as file,
        ):
            while lines := file.readlines(2**16):
                for number, given, path, size, stamp in json.loads(b"[%s]" % b",".join(lines)):
                    yield number, Source(given, path, size, stamp)
    except ConnectionError:
        raise
    except DAMAGE as error:
        raise InputError(f"{folder.path(name)}: damaged; restore it, or start anew") from error


def write_list(folder: Folder, name: str, entries: Iterable[Listed]) -> None:
    lines = (
        f"[{number}, {_quoted(given)}, {_quoted(path)}, {size}, {_quoted(stamp)}]\n"
        for number, (given, path, size, stamp) in entries
    )
    with folder.creating(name) as raw, igzip.open(raw, "wb", 1) as file:
        while text := "".join(itertools.islice(lines, 1024)):
            file.write(text.encode())


def all_units(folder: Folder, shard_size: int, names: list[str] | None = None) -> Iterator[Unit]:
    names = lists(folder) if names is None else names
    return (unit for name in names for unit in units(listed(folder, name), shard_size))


def check_lists(folder: Folder, files: int) -> None:
    """``files`` is how many the manifest knows of. A lost list's would be done twice."""
    count, whole = 0, True
    for number, _ in (entry for name in lists(folder) for entry in listed(folder, name)):
        whole, count = whole and number == count, count + 1
    keys = (int(numbers_of(part)[0]) for part in folder.parts())
    if not whole or count < files or max(keys, default=-1) >= count:
        raise InputError(
            f"{folder.url}: one of its _inputs files is missing or empty; restore it, or start anew"
        )


def unfinished(
    folder: Folder, shard_size: int, again: Collection[str] = (), names: list[str] | None = None
) -> Iterator[Unit]:
    """Of the lists in ``names``, or of all; with the units whose keys are in ``again``."""
    parts = collections.Counter(numbers_of(name)[0] for name in folder.parts())
    for unit in all_units(folder, shard_size, names):
        if unit.key in again or parts[unit.key] != part_count(folder, unit):
            yield unit


def part_count(folder: Folder, unit: Unit) -> int | None:
    """None while that is unknown, which a damaged mark also means."""
    if unit.loose:
        return 1
    with contextlib.suppress(FileNotFoundError, ValueError):
        return int(folder.fs.cat_file(folder.path(f"_done-{unit.key}")))
    return None


def mark_done(folder: Folder, unit: Unit, parts: int) -> None:
    """May come before the last parts are written: a unit is finished only when both agree."""
    if not unit.loose:
        folder.write(f"_done-{unit.key}", str(parts).encode())


def unmark(folder: Folder, key: str) -> None:
    with contextlib.suppress(FileNotFoundError):
        folder.fs.rm(folder.path(f"_done-{key}"))


def drop_parts(folder: Folder, keys: Collection[str]) -> None:
    for key in keys:
        unmark(folder, key)
    for part in folder.parts() if keys else ():
        if numbers_of(part)[0] in keys:
            folder.fs.rm(folder.path(part))
