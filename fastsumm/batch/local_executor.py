"""Run shards on this machine, a few at a time for each worker."""

import collections
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from fastsumm.batch.shards import Shard
from fastsumm.batch.workers import Pool

T = TypeVar("T")
_AHEAD = 4  # shards a worker; enough that one slow shard seldom holds up the rest
_FED = 4  # workers that one unpacker keeps busy


def in_order(
    work: Callable[[Shard], T], shards: Iterable[Shard], pool: Pool
) -> Generator[T, None, None]:
    def released(shard: Shard) -> T:
        result = work(shard)
        shard.release()
        return result

    threads = ThreadPoolExecutor(2 * pool.size)  # a worker goes on while its last part is written
    running: collections.deque[Future[T]] = collections.deque()
    try:
        for shard in shards:
            running.append(threads.submit(released, shard))
            while running and (len(running) >= _AHEAD * pool.size or running[0].done()):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        pool.close()
        threads.shutdown()


def interleaved(files: Iterable[Iterator[Shard]], workers: int) -> Iterator[Shard]:
    """The shards of several files in turn, so that more than one can be unpacked at a time."""
    opened: collections.deque[Iterator[Shard]] = collections.deque()
    waiting = iter(files)
    while True:
        if len(opened) * _FED < workers and (another := next(waiting, None)):
            opened.appendleft(another)
        if not opened:
            return
        if shard := next(file := opened.popleft(), None):
            opened.append(file)
            yield shard
