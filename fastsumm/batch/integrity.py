"""Find what is missing or damaged in an output folder, and clear the way to make it again."""

import hashlib
import logging
from collections.abc import Iterator

from fastsumm.batch import inventory
from fastsumm.batch.folder import Folder, key_of, numbers_of
from fastsumm.errors import InputError


def damaged_parts(folder: Folder) -> Iterator[tuple[str, str]]:
    """Each part that differs from its receipt, and how."""
    for part in folder.parts():
        if (receipt := folder.receipt(key_of(part))) is None:
            yield part, "its receipt is missing or damaged"
        elif len(data := folder.fs.cat_file(folder.path(part))) != receipt.size:
            yield part, f"it has {len(data):,} bytes of {receipt.size:,}"
        elif hashlib.sha256(data).hexdigest() != receipt.sha256:
            yield part, "its bytes have changed"


def implausible_parts(folder: Folder, shard_size: int) -> Iterator[tuple[str, str]]:
    """The same for the first format, which has no receipts: a part must parse, and be no stump."""
    units = inventory.all_units(folder, shard_size)
    least = {unit.key: len(unit.sources) for unit in units if unit.loose}
    for part in folder.parts():
        try:
            count = sum(1 for _ in folder.records([part]))
        except InputError:
            yield part, "it cannot be read"
        else:
            if count < least.get(key_of(part), 1):
                yield part, f"it has only {count} records"


def set_aside(folder: Folder, damaged: Iterator[tuple[str, str]]) -> None:
    """A part may differ because someone wrote notes in it, so it is hidden, not deleted."""
    for part, cause in damaged:
        folder.fs.mv(folder.path(part), folder.path(aside := f".{part}.damaged"))
        logging.getLogger("fastsumm").warning(
            "warning: %s: %s; it is made again, and kept as %s", part, cause, aside
        )


def missing_parts(folder: Folder, shard_size: int) -> Iterator[tuple[str, str]]:
    parts = set(folder.parts())
    begun = {numbers_of(part)[0] for part in parts}
    for unit in inventory.all_units(folder, shard_size):
        name, count = unit.sources[0].name, inventory.part_count(folder, unit)
        if count is None:
            state = "missing or damaged" if unit.key in begun else "missing"
            yield f"_done-{unit.key}", f"{state}, so {name} is unfinished"
            continue
        keys = [unit.key] if unit.loose else [f"{unit.key}-{at:07}" for at in range(count)]
        more = f" and {len(unit.sources) - 1} more files" if unit.sources[1:] else ""
        for part in map(folder.part_name, keys):
            if part not in parts:
                yield part, f"missing, with records of {name}{more}"
        if not unit.loose and folder.part_name(f"{unit.key}-{count:07}") in parts:
            yield f"_done-{unit.key}", "damaged: there are more parts than it counts"
