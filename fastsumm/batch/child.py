"""The worker process: it reads and summarizes, and never writes to the output.

It speaks pickles over its standard streams, only with the process that started it.
"""

import os
import pickle
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from fastsumm.batch import results
from fastsumm.batch.results import Result
from fastsumm.batch.shards import Job
from fastsumm.corpus import remote
from fastsumm.corpus.containers import Item
from fastsumm.corpus.entries import Entry, load
from fastsumm.corpus.items import items
from fastsumm.encoder.base import Embeddings
from fastsumm.errors import DeviceError, FastsummError, InputError, first_line
from fastsumm.pipeline import Pipeline

HEARTBEAT = 0.2  # seconds between signs of life, while documents keep finishing


class _Child:
    def __init__(self) -> None:
        self._out = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # whatever a library prints must not reach the pipe
        self._beat = time.monotonic()

    def send(self, kind: str, value: Any = None) -> None:
        pickle.dump((kind, value), self._out)
        self._out.flush()

    def beat(self) -> None:
        if (now := time.monotonic()) - self._beat > HEARTBEAT:
            self._beat = now
            self.send("beat")

    def embed(self, sentences: Sequence[str]) -> Embeddings:
        """On a GPU this object stands in for the encoder, which the parent holds for all."""
        self.send("encode", list(sentences))
        return pickle.load(sys.stdin.buffer)

    def serve(self) -> None:
        self.job: Job
        self.job, self.signature = pickle.load(sys.stdin.buffer)
        self.device = "cuda"
        self.pipeline = Pipeline(self.job.options, self if self.job.on_gpu else None)
        self.pipeline.warmup()
        if (own := self.pipeline.signature(query=self.job.query_key)) != self.job.signature:
            raise InputError(f"a worker has other versions or models than the run: {own}")
        self.send("done")
        while True:
            self.send("done", self.summarize(*pickle.load(sys.stdin.buffer)))

    def entries(self, shard: list[Item], done: frozenset[str]) -> Iterator[Entry]:
        reading = self.job.reading
        for outer in shard:
            if outer.form == "path" and outer.place in done:
                yield Entry(outer.place, None)
                continue
            try:
                for item in (
                    items(outer.content, reading, outer.place) if outer.form == "path" else [outer]
                ):
                    for entry in load(item, reading):
                        self.beat()
                        yield entry
            except (ConnectionError, TimeoutError):
                raise
            except Exception as error:  # a fault in a reader costs this document, not the run
                yield results.lost(outer, _unexpected(error), self.job)

    def summarize(self, shard: list[Item], done: frozenset[str]) -> list[Result]:
        """``done`` holds the ids that have a summary already."""
        entries: Iterable[Entry] = self.entries(shard, done)
        if self.job.on_gpu and not self.job.query_key and not done:
            entries = list(entries)
            try:  # fill its batches across documents, unless one of them objects
                made = self.pipeline.summarize_many(e.document for e in entries if e.document)
                return [
                    results.success(next(made), e, self.job) if e.document else self.result(e)
                    for e in entries
                ]
            except InputError:
                pass
        return [Result(e.id, stored=True) if e.id in done else self.result(e) for e in entries]

    def result(self, entry: Entry) -> Result:
        if entry.document is None:
            return results.failure(entry, self.job)
        try:
            key = self.job.query_key
            query = results.query_of(entry, key) if key else None
            summary = self.pipeline.summarize(entry.document, query=query)
            if key and not query:
                summary.warnings.append(f"{key!r} is empty, so the summary has no query")
            return results.success(summary, entry, self.job)
        except (DeviceError, BrokenPipeError):
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, FastsummError) else _unexpected(error)
            return results.failure(entry._replace(error=f"{entry.id}: {cause}"), self.job)


def _unexpected(error: Exception) -> str:
    return f"unexpected {type(error).__name__}: {first_line(error)}"


def _end_with(parent: int) -> None:
    """A worker that waits on an input would never notice that its pipes are closed."""
    while os.getppid() == parent:
        time.sleep(HEARTBEAT)
    os._exit(0)


def main() -> None:
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    child = _Child()
    remote.WHILE_WAITING.append(child.beat)
    try:
        child.serve()
    except (EOFError, BrokenPipeError, pickle.UnpicklingError):  # the parent is gone
        os._exit(0)
    except (FastsummError, OSError) as error:
        child.send("failed", error)
