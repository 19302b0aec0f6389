"""How many records a run will come to, for the time left."""

import contextlib
import functools
from collections.abc import Iterable

from fastsumm.batch.shards import Job, Source, Unit
from fastsumm.corpus.items import items_of
from fastsumm.corpus.listing import is_url, open_file

_SAMPLE = 2**21  # bytes
_REMOTE = 32 * _SAMPLE  # bytes at which a second fetch of its start is little beside the first


class Workload:
    """Loose files are counted. Large files are judged by the start of the largest."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self.size = self._loose = self._packed = 0
        self._largest: Source | None = None

    def add(self, units: Iterable[Unit]) -> None:
        for unit in units:
            self.size += sum(source.size for source in unit.sources)
            if unit.loose:
                self._loose += len(unit.sources)
                continue
            self._packed += (source := unit.sources[0]).size
            worth_a_sample = source.size > _REMOTE or not is_url(source.path)
            if worth_a_sample and source.size > (self._largest.size if self._largest else 0):
                self._largest = source

    @functools.cached_property
    def _records_per_byte(self) -> float:
        count = read = 0
        if largest := self._largest:
            # A file that will not open gets its error record when its turn comes.
            with contextlib.suppress(OSError), open_file(largest.path) as stream:
                for _ in items_of(stream, largest.name, self._job.reading):
                    count, read = count + 1, stream.tell()
                    if read > _SAMPLE:
                        break
        return count / max(read, 1)

    def total(self, done: int) -> int | None:
        """Once all units are added."""
        if self._packed and not self._largest:
            return None
        return max(done, self._loose + round(self._packed * self._records_per_byte))
