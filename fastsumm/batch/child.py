"""The worker process: it reads and summarizes, and never writes to the output."""

import contextlib
import functools
import io
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, TypeVar

from fastsumm.batch import results
from fastsumm.batch.digests import digest_of_bytes
from fastsumm.batch.lent_encoder import BorrowedEncoder
from fastsumm.batch.processes import HEARTBEAT, Parent, serve
from fastsumm.batch.results import Made, Result
from fastsumm.batch.shards import Job
from fastsumm.corpus import remote
from fastsumm.corpus.containers import Item
from fastsumm.corpus.entries import Entry, load
from fastsumm.corpus.items import items
from fastsumm.corpus.listing import open_file
from fastsumm.errors import DeviceError, FastsummError, InputError, first_line
from fastsumm.pipeline import Pipeline
from fastsumm.summary import Summary

T = TypeVar("T")
_AHEAD, _AHEAD_CHARACTERS = 32, 2**20


class _Forwarding(logging.Handler):
    def __init__(self, parent: Parent) -> None:
        super().__init__()
        self._parent = parent

    def emit(self, record: logging.LogRecord) -> None:
        self._parent.send("log", (record.levelno, record.getMessage()))


class Child:
    def __init__(self, parent: Parent) -> None:
        self._parent, self._beat = parent, time.monotonic()
        self._digests: dict[str, str] = {}

    def beat(self) -> None:
        if (now := time.monotonic()) - self._beat > HEARTBEAT:
            self._beat = now
            self._parent.send("beat")

    def run(self) -> None:
        self.job: Job
        self.job, signature = self._parent.receive()
        encoder = BorrowedEncoder(self._parent, signature) if self.job.on_gpu else None
        self.pipeline = Pipeline(self.job.options, encoder)
        self.pipeline.warmup(bool(self.job.query_key))
        if (own := self.pipeline.signature(query=self.job.query_key)) != self.job.signature:
            raise InputError(f"a worker has other versions or models than the run: {own}")
        self._parent.send("done")
        while True:
            shard, done = self._parent.receive()
            self._digests = {}
            made = self.summarize(self.entries(shard, done), done)
            self._parent.send("done", Made(made, self._digests))

    def entries(self, shard: Iterable[Item], done: frozenset[str]) -> Iterator[Entry]:
        for outer in shard:
            if outer.form == "path" and outer.place in done:
                yield Entry(outer.place, None)
                continue
            try:
                for item in self._inside(outer) if outer.form == "path" else [outer]:
                    for entry in load(item, self.job.reading):
                        self.beat()
                        yield entry
            except (ConnectionError, TimeoutError):
                raise
            except Exception as error:  # a fault in a reader costs this document, not the run
                yield results.lost(outer, _unexpected(error), self.job)

    def _inside(self, loose: Item) -> Iterator[Item]:
        path, size = loose.content
        opener = functools.partial(self._open, loose.place, size)
        return items(path, self.job.reading, loose.place, opener)

    def _open(self, name: str, size: int, path: str) -> IO[bytes]:
        """One read gives both the content and its digest. A pipe has no size."""
        if size:
            with open_file(path) as file:
                data = file.read(size + 1)
            if len(data) == size:
                self._digests[name] = digest_of_bytes(data)
                return io.BytesIO(data)
        return open_file(path)

    def summarize(self, entries: Iterable[Entry], done: frozenset[str]) -> list[Result]:
        """Every paper of a shard passes here. ``done`` holds the ids that have a summary."""
        made: list[Any] = []

        def requests() -> Iterator[tuple[tuple[int, Entry, bool], object, str | None]]:
            key = self.job.query_key
            for place, entry in enumerate(self.ahead(entries, lambda entry: entry)):
                made.append(None)
                if entry.id in done:
                    made[place] = Result(entry.id, stored=True)
                elif entry.document is None:
                    made[place] = results.failure(entry, self.job)
                else:
                    try:
                        query = results.query_of(entry, key) if key else None
                    except Exception as error:
                        made[place] = self._failure(entry, error)
                    else:
                        yield (place, entry, bool(key and not query)), entry.document, query

        with contextlib.closing(self.pipeline.outcomes(requests())) as outcomes:
            for (place, entry, unasked), outcome in self.ahead(outcomes, lambda o: o[0][1]):
                made[place] = self._result(entry, outcome, unasked)
        return made

    def ahead(self, things: Iterable[T], entry_of: Callable[[T], Entry]) -> Iterator[T]:
        """The same things, made a few at a time.

        A stage that takes several papers in a row finds its code and tables in the processor's
        caches.
        """
        held, size = [], 0
        for thing in things:
            self.beat()
            held.append(thing)
            size += len(document.text) if (document := entry_of(thing).document) else 0
            if len(held) == _AHEAD or size >= _AHEAD_CHARACTERS:
                yield from held
                held, size = [], 0
        yield from held

    def _result(self, entry: Entry, outcome: Summary | Exception, unasked: bool) -> Result:
        if isinstance(outcome, Exception):
            return self._failure(entry, outcome)
        if unasked:
            outcome.warnings.append(f"{self.job.query_key!r} is empty, so the summary has no query")
        try:
            return results.success(outcome, entry, self.job)
        except Exception as error:
            return self._failure(entry, error)

    def _failure(self, entry: Entry, error: Exception) -> Result:
        if isinstance(error, DeviceError):
            raise error
        cause = str(error) if isinstance(error, FastsummError) else _unexpected(error)
        return results.failure(entry._replace(error=f"{entry.id}: {cause}"), self.job)


def _unexpected(error: Exception) -> str:
    return f"unexpected {type(error).__name__}: {first_line(error)}"


def _work(parent: Parent) -> None:
    logging.getLogger("fastsumm").addHandler(_Forwarding(parent))
    logging.getLogger("fastsumm").setLevel(logging.INFO)
    remote.WHILE_WAITING.append((child := Child(parent)).beat)
    child.run()


def main() -> None:
    serve(_work)
