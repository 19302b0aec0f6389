"""Worker processes under watch, so that a crash or a hang costs one document at most."""

import contextlib
import dataclasses
import math
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

from fastsumm.batch.child import HEARTBEAT
from fastsumm.batch.results import Result, failure, lost
from fastsumm.batch.shards import Job
from fastsumm.corpus.containers import Item
from fastsumm.encoder.base import EncoderOptions, SentenceEncoder
from fastsumm.encoder.loading import load_encoder
from fastsumm.errors import FastsummError

# There is a worker for each core, so no library inside one may start threads of its own.
_POOLS = ("OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON")
_ONE_THREAD = {f"{pool}_NUM_THREADS": "1" for pool in _POOLS} | {"VECLIB_MAXIMUM_THREADS": "1"}
_START_TRIES = 3
# The parent decides when to stop. Ctrl-C is ignored before the imports, which take a while.
_CHILD = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    "from fastsumm.batch.child import main; main()"
)


class _Lost(Exception):
    """The process died, or was ended for its silence."""


class _Worker:
    def __init__(self, job: Job, encoder: SentenceEncoder | None) -> None:
        self._job, self._encoder = job, encoder
        self.process: subprocess.Popen[bytes] | None = None
        self.deadline, self.overdue, self.closed = math.inf, False, False

    def summarize(self, items: list[Item], done: frozenset[str]) -> list[Result]:
        with contextlib.suppress(_Lost):
            return self._ask(items, done)
        # Each document is tried again alone, so one that was only a bystander loses nothing.
        results = []
        for item in items:
            try:
                results += self._ask([item], done)
            except _Lost as cause:
                results.append(failure(lost(item, str(cause), self._job), self._job))
        return results

    def _ask(self, items: list[Item], done: frozenset[str]) -> list[Result]:
        for tries in range(_START_TRIES + 1):
            if self.process:
                break
            if self.closed or tries == _START_TRIES:
                raise FastsummError("a worker process keeps dying as it starts; is memory short?")
            with contextlib.suppress(_Lost):
                self._start()
        return self._exchange((items, done), self._job.timeout + HEARTBEAT)

    def _start(self) -> None:
        # Not multiprocessing: that would run the user's script again, and Dask's workers, being
        # daemons, may not use it.
        paths = os.pathsep.join(os.path.abspath(path) for path in sys.path)
        root = str(Path(__file__).parents[2])
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _CHILD],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_ONE_THREAD, "PYTHONPATH": paths + os.pathsep + root},
        )
        self._exchange((self._job, self._encoder and self._encoder.signature), math.inf)

    def _exchange(self, message: Any, patience: float) -> Any:
        process, kind, self.overdue = self.process, "encode", False
        assert process and process.stdin and process.stdout
        while kind != "done":
            self.deadline = time.monotonic() + patience
            try:
                if kind != "beat":
                    pickle.dump(message, process.stdin)
                    process.stdin.flush()
                kind, message = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                raise self._lost() from error
            finally:
                self.deadline = math.inf
            if kind == "failed":
                raise message
            if kind == "encode" and self._encoder:
                message = self._encoder.embed(message)
        return message

    def _lost(self) -> Exception:
        status = self.stop()
        if self.closed:
            return FastsummError("the run was stopped")
        if self.overdue:
            return _Lost(f"it took over {self._job.timeout:g} seconds; raise --timeout")
        return _Lost(f"it killed its worker (exit status {status})")

    def stop(self) -> int | None:
        process, self.process = self.process, None
        if process is None:
            return None
        process.kill()
        with contextlib.suppress(OSError), process:  # closes its pipes
            pass
        return process.wait()


class Pool:
    """Up to ``size`` workers, started as they are needed. ``summarize`` is thread-safe."""

    def __init__(self, job: Job, size: int) -> None:
        wanted = job.options.build_method().encoder_options
        encoders = _gpu_encoders(wanted, size) if wanted and job.on_gpu else [None]
        if wanted:
            job = job._replace(options=job.options.with_specific(threads=wanted.threads or 1))
        self._workers = [_Worker(job, encoders[at % len(encoders)]) for at in range(size)]
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def summarize(self, items: list[Item], done: frozenset[str]) -> list[Result]:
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
