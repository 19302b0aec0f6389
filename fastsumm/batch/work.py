"""The work of a shard, written once. The local and the Dask executor only schedule it."""

from collections.abc import Iterator

from fastsumm.batch.folder import Folder
from fastsumm.batch.manifest import mark_done
from fastsumm.batch.shards import Job, Shard, Unit, shards
from fastsumm.batch.workers import Pool


def run_shard(shard: Shard, pool: Pool, folder: Folder) -> int:
    """Write the shard's part, and return its number of records."""
    results = pool.summarize(shard.items)
    folder.write_part(shard.key, results)
    return len(results)


def open_shards(
    unit: Unit, job: Job, folder: Folder, partition: int = 0, partitions: int = 1
) -> Iterator[Shard]:
    """The shards without a part; with several partitions, only each ``partitions``-th of them."""
    count = 0
    for shard in shards(unit, job):
        if count % partitions == partition and not folder.fs.exists(
            folder.path(folder.part_name(shard.key))
        ):
            yield shard
        count += 1
    if partition == 0:
        mark_done(folder, unit, count)
