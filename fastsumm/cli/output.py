"""Messages and progress, all on stderr."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from fastsumm.render.controls import printable

T = TypeVar("T")
_LOG_SECONDS = 30


def say(message: str) -> None:
    start = "\r\x1b[K" if sys.stderr.isatty() else ""  # over a progress bar, which is drawn again
    print(f"{start}fastsumm: {printable(message)}", file=sys.stderr, flush=True)


class Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


class Progress:
    """A bar with rate and time left on a terminal; in a log, a line now and then."""

    def __init__(self) -> None:
        from tqdm import tqdm

        self._format = tqdm.format_meter
        self._bar: Any = None
        if sys.stderr.isatty():
            self._bar = tqdm(unit=" documents", leave=False, smoothing=0.05)
        self._total: int | None = None
        self._done = 0
        self._started = self._said = time.monotonic()

    def update(self, done: int, total: int | None = None) -> None:
        self._done, self._total = done, total or self._total
        if self._bar is not None:
            self._bar.total = self._total
            self._bar.update(done - self._bar.n)
        elif (now := time.monotonic()) - self._said >= _LOG_SECONDS:
            self._said = now
            say(self._format(done, self._total, now - self._started, ncols=0, unit=" documents"))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def track(self, things: Iterable[T]) -> Iterator[T]:
        try:
            for thing in things:
                yield thing
                self.update(self._done + 1)
        finally:
            self.close()
