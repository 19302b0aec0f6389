"""One run at a time in an output folder."""

import contextlib
import threading
import time
from collections.abc import Iterator
from typing import Any

from fastsumm.errors import InputError

_LEASE = 60  # seconds for which an object store's folder stays taken after its run goes silent


def _in_use(url: str) -> InputError:
    return InputError(f"{url}: in use by another run; wait for it, or name another folder")


@contextlib.contextmanager
def lock(path: str, url: str) -> Iterator[None]:
    """The system frees this lock when its process dies, however it dies."""
    import filelock

    held = filelock.FileLock(path)
    try:
        held.acquire(timeout=0)
    except filelock.Timeout as error:
        raise _in_use(url) from error
    try:
        yield
    finally:
        held.release()


@contextlib.contextmanager
def lease(fs: Any, path: str, url: str) -> Iterator[None]:
    """Object stores have no locks, so a run keeps writing the time."""
    ended = threading.Event()
    if fs.exists(path) and time.time() - float(fs.cat_file(path) or 0) < _LEASE:
        raise _in_use(url)

    def renew() -> None:
        while not ended.wait(_LEASE / 4):
            with contextlib.suppress(OSError):
                fs.pipe_file(path, str(time.time()).encode())

    fs.pipe_file(path, str(time.time()).encode())
    thread = threading.Thread(target=renew, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
        fs.rm(path)
