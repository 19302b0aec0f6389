"""Run shards on this machine: a thread for each worker process, and a few shards in flight."""

import collections
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from fastsumm.batch.shards import Job, Shard
from fastsumm.batch.workers import Pool

T = TypeVar("T")
_AHEAD = 4  # shards a worker; enough that one slow shard seldom holds up the rest


def in_order(
    work: Callable[[Shard, Pool], T], shards: Iterable[Shard], job: Job, workers: int
) -> Generator[T, None, None]:
    pool, threads = Pool(job, workers), ThreadPoolExecutor(workers)
    running: collections.deque[Future[T]] = collections.deque()
    try:
        for shard in shards:
            running.append(threads.submit(work, shard, pool))
            while running and (len(running) >= _AHEAD * workers or running[0].done()):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        pool.close()
        threads.shutdown()
