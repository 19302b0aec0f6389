"""The units that a run on a folder has to make. New inputs are listed while the work goes on."""

import itertools
from collections.abc import Iterator

from fastsumm.batch import inventory, manifest
from fastsumm.batch.estimate import Workload
from fastsumm.batch.folder import Folder, key_of, numbers_of
from fastsumm.batch.shards import Job, Source, Unit, units
from fastsumm.corpus.listing import STDIN

LIST_SIZE = 4096  # files; a multiple of the shard sizes, so that no shard is cut short


class Plan:
    def __init__(
        self, folder: Folder, job: Job, known: int, new: Iterator[Source], spool: Source
    ) -> None:
        """``known`` counts the files on record. ``spool`` is the copy of standard input."""
        self._folder, self._job, self._spool = folder, job, spool
        self._count, self._new = known, new
        self._old_lists = inventory.lists(folder)
        self._new_lists: list[str] = []
        retried = folder.parts() if job.retry_errors else []
        self._failed = {numbers_of(part)[0] for part in retried if folder.has_errors(key_of(part))}
        for key in self._failed:  # it may have more parts this time
            inventory.unmark(folder, key)
        manifest.drop_outdated_parts(folder, job, self._unfinished())
        self.left = Workload(job)
        self.left.add(self._unfinished())
        self._next = next(new, None)
        manifest.count_files(folder, known, listing=self._next is not None)

    def list_more(self) -> bool:
        """Put some more new files on record, if there are any."""
        if self._next is None:
            return False
        sources = [self._next, *itertools.islice(self._new, LIST_SIZE - 1)]
        name = f"_inputs-{len(self._old_lists) + len(self._new_lists):05}.jsonl.gz"
        inventory.write_list(self._folder, name, enumerate(sources, self._count))
        self.left.add(map(self._spooled, units(enumerate(sources), self._job.shard_size)))
        self._new_lists.append(name)
        self._count, self._next = self._count + len(sources), next(self._new, None)
        if self._next is None:
            manifest.count_files(self._folder, self._count, listing=False)
        return True

    def units(self) -> Iterator[Unit]:
        yield from self._unfinished()
        at = 0
        while at < len(self._new_lists) or self.list_more():
            new = inventory.all_units(self._folder, self._job.shard_size, [self._new_lists[at]])
            yield from map(self._spooled, new)
            at += 1

    def total(self, done: int) -> int | None:
        return self.left.total(done) if self._next is None else None

    def _unfinished(self) -> Iterator[Unit]:
        size, names = self._job.shard_size, self._old_lists
        return map(self._spooled, inventory.unfinished(self._folder, size, self._failed, names))

    def _spooled(self, unit: Unit) -> Unit:
        return unit._replace(sources=[self._spool]) if unit.sources[0].name == STDIN else unit
