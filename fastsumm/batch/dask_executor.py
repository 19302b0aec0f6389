"""Run shards on a Dask cluster. Its workers read the inputs and write the parts themselves."""

import itertools
import logging
import math
import threading
import uuid
from collections.abc import Generator, Iterable, Iterator
from typing import Any

from fastsumm.batch.folder import Folder
from fastsumm.batch.shards import Job, Unit, shards
from fastsumm.batch.work import open_shards, run_shard
from fastsumm.batch.workers import Pool
from fastsumm.corpus.listing import size_and_stamp
from fastsumm.errors import FastsummError, InputError, OptionError, first_line
from fastsumm.extras import require

distributed = require("distributed", "dask", "--scheduler")
_PARTITION_BYTES = 1_000_000  # no file is shared out more finely than this
_PLUGIN = "fastsumm"


class _Pools(distributed.WorkerPlugin):  # type: ignore[name-defined]
    """Keeps a Dask worker's processes, and their models, from one task to the next."""

    def __init__(self, job: Job) -> None:
        self._job = job

    def setup(self, worker: Any) -> None:
        self._size, self._lock = worker.state.nthreads, threading.Lock()
        self._pool: Pool | None = None

    def pool(self) -> Pool:
        with self._lock:
            self._pool = self._pool or Pool(self._job, self._size)
            return self._pool

    def teardown(self, worker: Any) -> None:
        if self._pool:
            self._pool.close()


def _run_partition(
    plugin: str, unit: Unit, partition: int, partitions: int, job: Job, folder: Folder
) -> int:
    # Otherwise a worker without the mount would turn every input into an error record.
    if unit.sources[0].stamp and size_and_stamp(unit.sources[0].path)[0] != unit.sources[0].size:
        raise InputError(f"{unit.sources[0].path}: a worker cannot see it; use shared storage")
    pool = distributed.get_worker().plugins[plugin].pool()
    cut = open_shards(unit, shards(unit, job.cutting), job, folder, partition, partitions)
    return sum(len(run_shard(shard, pool, folder).outcomes) for shard in cut)


def on_cluster(
    address: str, units: Iterable[Unit], size: int, job: Job, folder: Folder
) -> Generator[int, None, None]:
    """Records written, task by task. ``size`` is the bytes of all the units."""
    try:  # a client that fails on its address prints a traceback as it is collected
        distributed.comm.get_address_host_port(address)
    except ValueError as error:
        raise OptionError(f"scheduler must be like tcp://host:8786, not {address!r}") from error
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FastsummError(f"no Dask scheduler at {address}: {first_line(error)}") from error
    # A new run on the same folder replaces the processes that a killed one left behind.
    plugin = f"{_PLUGIN}-{uuid.uuid5(uuid.NAMESPACE_URL, folder.url)}"
    with client:
        client.register_plugin(_Pools(job), name=plugin)
        if not client.nthreads():
            logging.getLogger("fastsumm").info("%s has no workers yet; waiting for one", address)

        def threads() -> int:
            return max(1, sum(client.nthreads().values()))

        def tasks() -> Iterator[Any]:
            for unit in units:
                # A compressed file cannot be entered midway, so each partition reads all of it
                # and summarizes a share. Partitions are in proportion to its part of the run.
                own = 0 if unit.loose else unit.sources[0].size
                partitions = (
                    math.ceil(min(own / _PARTITION_BYTES, threads() * own / size)) if own else 1
                )
                for partition in range(partitions):
                    yield client.submit(
                        _run_partition, plugin, unit, partition, partitions, job, folder, pure=False
                    )

        waiting = tasks()
        running = distributed.as_completed(loop=client.loop)
        try:
            running.update(list(itertools.islice(waiting, 4 * threads())))
            for future in running:
                yield future.result()
                running.update(
                    list(itertools.islice(waiting, max(1, 4 * threads() - running.count())))
                )
        except (distributed.KilledWorker, distributed.client.FutureCancelledError) as error:
            raise FastsummError(
                f"the cluster failed ({first_line(error)}); run the same command to carry on"
            ) from error
        finally:
            if client.status == "running":
                client.unregister_worker_plugin(plugin)
