"""The work of a shard, written once. The local and the Dask executor only schedule it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fastsumm.batch.digests import digest_of_file
from fastsumm.batch.folder import Folder
from fastsumm.batch.inventory import mark_done
from fastsumm.batch.results import Outcome
from fastsumm.batch.shards import Job, Shard, Unit
from fastsumm.batch.workers import Pool


class Written(NamedTuple):
    part: str
    outcomes: list[Outcome]  # of the records that were made
    whole: bool  # the part has no others


def run_shard(shard: Shard, pool: Pool, folder: Folder) -> Written:
    """Write the shard's part. Earlier summaries stay."""
    earlier = folder.summaries_in(shard.key) if shard.again else {}
    results, read = pool.summarize(shard.items, frozenset(earlier))
    digests = shard.digests
    if not all(digests):
        pairs = zip(digests, shard.items, strict=True)
        digests = [d or read.get(i.place) or digest_of_file(i.content[0]) for d, i in pairs]
    folder.write_part(shard.key, [earlier[r.line] if r.stored else r for r in results], digests)
    outcomes = [result.outcome for result in results if result.outcome]
    return Written(folder.part_name(shard.key), outcomes, len(outcomes) == len(results))


def open_shards(
    unit: Unit,
    cut: Iterable[Shard],
    job: Job,
    folder: Folder,
    partition: int = 0,
    partitions: int = 1,
) -> Iterator[Shard]:
    """The unit's shards to make; with several partitions, only each ``partitions``-th of them."""
    count = 0
    for shard in cut:
        if count % partitions == partition and (
            not (again := folder.has_part(shard.key))
            or (job.retry_errors and folder.has_errors(shard.key))
        ):
            yield shard._replace(again=again)
        else:
            shard.release()
        count += 1
    if partition == 0:
        mark_done(folder, unit, count)
