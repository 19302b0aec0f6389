"""The work of a shard, written once. The local and the Dask executor only schedule it."""

import functools
from collections.abc import Iterator

from fastsumm.batch.folder import Folder
from fastsumm.batch.inventory import mark_done
from fastsumm.batch.shards import Job, Shard, Unit, digest_of, shards
from fastsumm.batch.workers import Pool


def run_shard(shard: Shard, pool: Pool, folder: Folder) -> int:
    """Write the shard's part, and return the number of records made. Earlier summaries stay."""
    earlier, digests = folder.summaries_in(shard.key), shard.digests()
    results = pool.summarize(shard.items, frozenset(earlier))
    whole = [earlier[result.line] if result.stored else result for result in results]
    folder.write_part(shard.key, whole, digests)
    return sum(not result.stored for result in results)


def open_shards(
    unit: Unit, job: Job, folder: Folder, partition: int = 0, partitions: int = 1
) -> Iterator[Shard]:
    """The shards to make; with several partitions, only each ``partitions``-th of them."""
    count = 0
    digests = functools.cache(lambda: list(map(digest_of, unit.sources)))
    for shard in shards(unit, job):
        if count % partitions == partition and (
            not folder.has_part(shard.key) or (job.retry_errors and folder.has_errors(shard.key))
        ):
            if not unit.loose:
                digests()  # once, before threads would race to
            yield shard._replace(digests=digests)
        count += 1
    if partition == 0:
        mark_done(folder, unit, count)
