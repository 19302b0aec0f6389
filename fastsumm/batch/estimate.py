"""How many records a run will come to, for the time left."""

import contextlib
from collections.abc import Iterable

from fastsumm.batch.shards import Job, Unit
from fastsumm.corpus.items import items_of
from fastsumm.corpus.listing import open_file

_SAMPLE = 2**21  # bytes


class Workload:
    """Loose files are counted. Large files are judged by the start of the largest."""

    def __init__(self, units: Iterable[Unit], job: Job) -> None:
        self.size = self._loose = packed = 0
        largest = None
        for unit in units:
            self.size += sum(source.size for source in unit.sources)
            if unit.loose:
                self._loose += len(unit.sources)
            else:
                packed += unit.sources[0].size
                largest = max(largest or unit.sources[0], unit.sources[0], key=lambda s: s.size)
        self._packed = 0
        if largest and largest.size:
            count = read = 0
            # A file that will not open gets its error record when its turn comes.
            with contextlib.suppress(OSError), open_file(largest.path) as stream:
                for _ in items_of(stream, largest.name, job.reading):
                    count, read = count + 1, stream.tell()
                    if read > _SAMPLE:
                        break
            self._packed = round(count * packed / max(read, 1))

    def total(self, done: int) -> int:
        return max(done, self._loose + self._packed)
