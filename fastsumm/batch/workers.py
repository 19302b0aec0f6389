"""Worker processes under watch, so that a crash or a hang costs one document at most."""

import contextlib
import dataclasses
import functools
import logging
import math
import queue
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any

from fastsumm.batch import processes
from fastsumm.batch.lent_encoder import Loans
from fastsumm.batch.processes import HEARTBEAT, Gone, Process
from fastsumm.batch.results import Made, failure, lost
from fastsumm.batch.shards import Job
from fastsumm.corpus.containers import Item
from fastsumm.encoder.base import EncoderOptions, SentenceEncoder
from fastsumm.encoder.loading import load_encoder
from fastsumm.errors import FastsummError

_START_TRIES = 3


class _Lost(Exception):
    """The process died, or was ended for its silence."""


class _Shared:
    """What the workers of a pool have in common."""

    def __init__(self) -> None:
        self._lock, self._warm = threading.Lock(), False
        self.log = functools.lru_cache(64)(logging.getLogger("fastsumm").log)  # each message once

    def warm_up(self, work: Callable[[], object]) -> None:
        """The first worker does so alone, so that kernels are compiled once."""
        with self._lock:
            if not self._warm:
                work()
                self._warm = True
                return
        work()


class _Worker:
    def __init__(self, job: Job, encoder: SentenceEncoder | None, shared: _Shared) -> None:
        self._job, self._encoder, self._shared = job, encoder, shared
        self.process: Process | None = None
        self.deadline, self.overdue, self.closed, self._ready = math.inf, False, False, False

    def summarize(self, items: Iterable[Item], done: frozenset[str]) -> Made:
        with contextlib.suppress(_Lost):
            return self._ask(items, done)
        # Each document is tried again alone, so one that was only a bystander loses nothing.
        made = Made([], {})
        for item in items:
            try:
                results, digests = self._ask([item], done)
            except _Lost as cause:
                results, digests = [failure(lost(item, str(cause), self._job), self._job)], {}
            made.results.extend(results)
            made.digests.update(digests)
        return made

    def _ask(self, items: Iterable[Item], done: frozenset[str]) -> Made:
        for tries in range(_START_TRIES + 1):
            if self._ready:
                break
            if self.closed or tries == _START_TRIES:
                raise FastsummError("a worker process keeps dying as it starts; is memory short?")
            with contextlib.suppress(_Lost):
                self._start()
        return self._exchange((items, done), self._job.timeout + HEARTBEAT)

    def launch(self) -> None:
        self.process = self.process or processes.worker()

    def _start(self) -> None:
        self.launch()
        signature = self._encoder and self._encoder.signature
        self._shared.warm_up(lambda: self._exchange((self._job, signature), math.inf))
        self._ready = True

    def _exchange(self, message: Any, patience: float) -> Any:
        self.overdue = False
        with contextlib.closing(Loans(self._encoder)) as loans:
            kind, value = self._next(message, patience)
            while kind != "done":
                if kind == "log":
                    self._shared.log(*value)
                if kind == "start":
                    loans.start(*value)
                kind, value = self._next(
                    loans.result(value) if kind == "result" else None, patience
                )
            return value

    def _next(self, message: Any, patience: float) -> tuple[str, Any]:
        """Send the ``message``, if there is one, and wait for the worker's next."""
        assert self.process
        self.deadline = time.monotonic() + patience
        try:
            if self.closed:
                raise Gone
            if message is not None:
                self.process.send(message)
            return self.process.receive()
        except Gone as error:
            raise self._lost() from error
        finally:
            self.deadline = math.inf

    def _lost(self) -> Exception:
        status = self.stop()
        if self.closed:
            return FastsummError("the run was stopped")
        if self.overdue:
            return _Lost(f"it took over {self._job.timeout:g} seconds; raise --timeout")
        return _Lost(f"it killed its worker (exit status {status})")

    def stop(self) -> int | None:
        process, self.process, self._ready = self.process, None, False
        return process.stop() if process else None


class Pool:
    """One worker at once, and up to ``size`` as they are needed. ``summarize`` is thread-safe."""

    def __init__(self, job: Job, size: int) -> None:
        wanted = job.options.build_method().encoder_options
        encoders = _gpu_encoders(wanted, size) if wanted and job.on_gpu else [None]
        if wanted:
            job = job._replace(options=job.options.with_specific(threads=wanted.threads or 1))
        self.size, shared = size, _Shared()
        self._workers = [_Worker(job, encoders[at % len(encoders)], shared) for at in range(size)]
        self._workers[-1].launch()
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def summarize(self, items: Iterable[Item], done: frozenset[str] = frozenset()) -> Made:
        """A result for each document of ``items``, in order."""
        worker = self._idle.get()
        try:
            return worker.summarize(items, done)
        except BaseException:
            worker.stop()
            raise
        finally:
            self._idle.put(worker)

    def _watch(self) -> None:
        while not self._closed.wait(HEARTBEAT):
            for worker in self._workers:
                if time.monotonic() > worker.deadline and (process := worker.process):
                    worker.overdue = True
                    process.kill()

    def close(self) -> None:
        self._closed.set()
        for worker in self._workers:
            worker.closed = True
            if process := worker.process:
                process.kill()
        for worker in [self._idle.get() for _ in self._workers]:
            worker.stop()
            self._idle.put(worker)


def _gpu_encoders(options: EncoderOptions, most: int) -> list[Any]:
    """One encoder for each GPU, unless the options name one GPU."""
    from fastsumm.encoder.runtime import gpu_count

    every = [f"cuda:{n}" for n in range(gpu_count() or 1)]
    devices = [options.device] if ":" in options.device else every[:most]
    return [load_encoder(dataclasses.replace(options, device=d, threads=None)) for d in devices]
