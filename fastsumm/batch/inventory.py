"""The input files that a folder was made from, and which of them are finished.

Each run that brought new files adds ``_inputs-N.jsonl.gz``, a line a file. ``_done-KEY`` marks a
large file as read to its end, and holds the number of its parts.
"""

import collections
import contextlib
import gzip
import json
import zlib
from collections.abc import Collection, Iterable, Iterator

from fastsumm.batch.folder import Folder, numbers_of
from fastsumm.batch.shards import Source, Unit, units
from fastsumm.errors import InputError

Listed = tuple[int, Source]


def lists(folder: Folder) -> list[str]:
    return [name for name in folder.names() if name.startswith("_inputs-")]


def listed(folder: Folder, name: str) -> Iterator[Listed]:
    try:
        with folder.fs.open(folder.path(name), "rb") as raw, gzip.open(raw) as file:
            for number, *fields in map(json.loads, file):
                yield number, Source(*fields)
    except ConnectionError:
        raise
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise InputError(f"{folder.path(name)}: damaged; restore it, or start anew") from error


def write_list(folder: Folder, name: str, entries: Iterable[Listed]) -> None:
    with folder.creating(name) as raw, gzip.open(raw, "wt", 1) as file:
        file.writelines(f"{json.dumps([number, *source])}\n" for number, source in entries)


def all_units(folder: Folder, shard_size: int) -> Iterator[Unit]:
    return (unit for name in lists(folder) for unit in units(listed(folder, name), shard_size))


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


def unfinished(folder: Folder, shard_size: int, again: Collection[str] = ()) -> Iterator[Unit]:
    """With the units whose keys are in ``again``."""
    parts = collections.Counter(numbers_of(name)[0] for name in folder.parts())
    for unit in all_units(folder, shard_size):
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
