"""Tell a run's files from those that its folder knows: the same, moved, changed or new.

The index is on disk, not in memory.
"""

import json
import logging
import os
import sqlite3
from collections.abc import Iterable, Iterator

from fastsumm.batch import inventory
from fastsumm.batch.folder import Folder, key_of, numbers_of
from fastsumm.batch.shards import Job, Source, Unit, digest_of, is_alone
from fastsumm.corpus.listing import STDIN
from fastsumm.errors import InputError

_CLAIM = "update files set number = ? where path = ?"


def enrol(
    folder: Folder, sources: Iterator[Source], job: Job, index: sqlite3.Connection, may_repeat: bool
) -> tuple[int, Iterator[Source]]:
    """Record moved files, and refuse changed or missing ones. ``index`` is an empty database.

    Returns the count of the known files, and the new ones, each once.
    """
    if not (lists := inventory.lists(folder)):
        return 0, _distinct(sources, index) if may_repeat else sources
    index.execute("create table files (path primary key, base, size, source, number)")
    rows = ((json.dumps(s.path), _base(s), s.size, json.dumps(s)) for s in sources)
    index.executemany("insert or ignore into files values (?, ?, ?, ?, null)", rows)
    count = differ = 0
    for number, old in (entry for name in lists for entry in inventory.listed(folder, name)):
        path = json.dumps(old.path)
        index.execute(_CLAIM, [number, path])
        now = index.execute("select source from files where path = ?", [path]).fetchone()
        count, differ = count + 1, differ + (not now or _source(now[0])[2:] != old[2:])
    if differ:
        _Comparison(folder, job, index).run()
    new = index.execute("select source from files where number is null order by rowid")
    return count, (_source(row[0]) for row in new)


def _distinct(sources: Iterable[Source], index: sqlite3.Connection) -> Iterator[Source]:
    cursor = index.execute("create table paths (path primary key) without rowid")
    for source in sources:
        path = source.path.encode(errors="surrogatepass")
        if cursor.execute("insert or ignore into paths values (?)", [path]).rowcount:
            yield source


def _source(text: str) -> Source:
    return Source(*json.loads(text))


def _base(source: Source) -> str:
    return json.dumps(os.path.basename(source.path))


class _Comparison:
    """Where a path or time differs, the content decides. A refusal changes nothing."""

    def __init__(self, folder: Folder, job: Job, index: sqlite3.Connection) -> None:
        self._folder, self._job, self._index = folder, job, index
        self._parts = {numbers_of(part)[0]: key_of(part) for part in folder.parts()}
        self._doubtful: set[str] = set()  # units whose parts have no digests of their inputs

    def run(self) -> None:
        folder, index = self._folder, self._index
        index.execute("create index by_number on files (number, size, base)")
        for unit in inventory.all_units(folder, self._job.shard_size):
            receipt = folder.receipt(self._parts[unit.key]) if unit.key in self._parts else None
            digests = receipt.inputs if receipt and receipt.inputs else [""] * len(unit.sources)
            for number, pair in enumerate(zip(unit.sources, digests, strict=True), int(unit.key)):
                self._match(unit, number, *pair)
        if self._doubtful:
            logging.getLogger("fastsumm").warning(
                "warning: some inputs have another time than the folder recorded, and it has no "
                "digests of them; their parts are made again"
            )
        inventory.drop_parts(folder, self._doubtful)
        for name in inventory.lists(folder):
            inventory.write_list(folder, name, self._updated(name))

    def _updated(self, name: str) -> Iterator[inventory.Listed]:
        """A file keeps its first name, so that its ids do not depend on when it moved."""
        for number, old in inventory.listed(self._folder, name):
            yield number, (self._claimed(number) or old)._replace(name=old.name)

    def _claimed(self, number: int) -> Source | None:
        row = self._index.execute("select source from files where number = ?", [number]).fetchone()
        return _source(row[0]) if row else None

    def _match(self, unit: Unit, number: int, old: Source, digest: str) -> None:
        if now := self._claimed(number):
            if now[2:] == old[2:] or self._is_same(unit, old, now, digest):
                return
            if self._is_mended(unit, old, now):
                return
            raise self._refusal(old, "has changed since")
        free = "select source from files where number is null and size = ?"
        for query, values in ((f"{free} and base = ?", [_base(old)]), (free, [])):
            for (text,) in self._index.execute(query, [old.size, *values]):
                now = _source(text)
                is_likely = values or digest or now.stamp == old.stamp
                if is_likely and self._is_same(unit, old, now, digest):
                    self._index.execute(_CLAIM, [number, json.dumps(now.path)])
                    return
        raise self._refusal(old, "is no longer among the inputs of")

    def _is_same(self, unit: Unit, old: Source, now: Source, digest: str) -> bool:
        if now.size != old.size or STDIN in (old.path, now.path):  # whose stamp is its digest
            return False
        if digest:
            return digest_of(now) == digest
        if unit.key in self._parts and (now.stamp != old.stamp or not now.stamp):
            self._doubtful.add(unit.key)
        return True

    def _is_mended(self, unit: Unit, old: Source, now: Source) -> bool:
        """A paper that failed may be replaced before it is tried again."""
        if not (self._job.retry_errors and unit.loose and unit.key in self._parts) or is_alone(now):
            return False
        records = self._folder.records([self._folder.part_name(unit.key)])
        return any(record["id"] == old.name and record.get("error") for record in records)

    def _refusal(self, old: Source, fate: str) -> InputError:
        return InputError(
            f"{old.name}: it {fate} the run in {self._folder.url}; "
            "restore it, or use another folder"
        )
