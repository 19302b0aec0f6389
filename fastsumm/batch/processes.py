"""The processes of a run. Each speaks pickles over its standard streams, only with its parent."""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from fastsumm.errors import FastsummError

HEARTBEAT = 0.2  # seconds between signs of life
_WORKER = "fastsumm.batch.child"
# There is a worker for each core, so no library inside one may start threads of its own.
_POOLS = ("OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON")
_ONE_THREAD = {f"{pool}_NUM_THREADS": "1" for pool in _POOLS} | {"VECLIB_MAXIMUM_THREADS": "1"}
# The parent decides when to stop. Ctrl-C is ignored before the imports, which take a while, and
# longer with the garbage collector on.
_START = (
    "import gc, signal; signal.signal(signal.SIGINT, signal.SIG_IGN); gc.disable(); "
    "from {} import main; gc.freeze(); gc.enable(); main()"
)


class Gone(Exception):
    """The process at the other end has ended."""


class Process:
    """Runs ``main`` of a module."""

    def __init__(self, module: str) -> None:
        # Not multiprocessing: that would run the user's script again, and Dask's workers, being
        # daemons, may not use it.
        paths = [*map(os.path.abspath, sys.path), str(Path(__file__).parents[2])]
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-c", _START.format(module)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(paths)},
        )
        self._sending = threading.Lock()

    def send(self, message: Any) -> None:
        data = pickle.dumps(message)
        try:
            with self._sending:
                self._process.stdin.write(data)
                self._process.stdin.flush()
        except (OSError, ValueError) as error:
            raise Gone from error

    def receive(self) -> tuple[str, Any]:
        try:
            kind, value = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise Gone from error
        if kind == "failed":
            raise value
        return kind, value

    def kill(self) -> None:
        self._process.kill()

    def stop(self) -> int:
        self.kill()
        with contextlib.suppress(OSError), self._process:  # closes its pipes
            pass
        return self._process.wait()


_spare: list[Process] = []


@contextlib.contextmanager
def head_start() -> Iterator[None]:
    """Start a worker now, so that it imports its libraries while this process does."""
    _spare.append(Process(_WORKER))
    try:
        yield
    finally:
        while _spare:
            _spare.pop().stop()


def worker() -> Process:
    try:
        return _spare.pop()
    except IndexError:
        return Process(_WORKER)


class Parent:
    """The other end of ``Process``."""

    def __init__(self) -> None:
        self._out = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # whatever a library prints must not reach the pipe

    def send(self, kind: str, value: Any = None) -> None:
        try:
            self._out.write(pickle.dumps((kind, value)))
            self._out.flush()
        except OSError:
            os._exit(0)

    def receive(self) -> Any:
        try:
            return pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            os._exit(0)


def _end_with(parent: int) -> None:
    """A process that waits on an input would never notice that its pipes are closed."""
    while os.getppid() == parent:
        time.sleep(HEARTBEAT)
    os._exit(0)


def serve(work: Callable[[Parent], None]) -> None:
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    parent = Parent()
    try:
        work(parent)
    except (FastsummError, OSError) as error:
        parent.send("failed", error)
