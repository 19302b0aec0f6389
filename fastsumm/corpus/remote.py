"""Files behind URLs. An outage is waited out, and then stops the run: it is no fault of a paper."""

import contextlib
import errno
import functools
import glob
import io
import time
from collections.abc import Callable, Iterator
from typing import IO, Any, TypeVar

from fastsumm.errors import InputError, OutageError, first_line

T = TypeVar("T")
PAUSES = (0.5, 1, 2, 4, 8, 16)  # seconds between tries
WHILE_WAITING: list[Callable[[], None]] = []  # so that a waiting worker is not taken for a hung one
_TICK = 0.1
_TRANSPORTS = ("aiohttp", "aiobotocore", "botocore", "requests", "urllib3")
_BUSY = (408, 429)
_CREDENTIALS = ("ExpiredToken", "RequestTimeout", "InvalidAccessKeyId", "SignatureDoesNotMatch")
_BUFFER = 2**20


def filesystem(url: str) -> tuple[Any, str]:
    """The fsspec filesystem of a URL or local path, and the path within it."""
    import fsspec

    try:
        return fsspec.core.url_to_fs(url)
    except (ImportError, ValueError) as error:  # fsspec names the package that is missing
        raise InputError(f"{url}: {first_line(error)}") from error


def _outage(error: BaseException | None) -> BaseException | None:
    """fsspec reports many failures as a missing file, with the true cause chained to it."""
    while error is not None:
        reply = getattr(error, "response", None)
        reply = reply if isinstance(reply, dict) else {}
        status = getattr(error, "status", reply.get("ResponseMetadata", {}).get("HTTPStatusCode"))
        if isinstance(status, int):
            passing = reply.get("Error", {}).get("Code") in _CREDENTIALS
            return error if status >= 500 or status in _BUSY or passing else None
        lost = isinstance(error, ConnectionError | TimeoutError)
        lost |= getattr(error, "errno", None) in (errno.EBUSY, errno.EREMOTEIO)
        if lost or type(error).__module__.partition(".")[0] in _TRANSPORTS:
            return error
        error = error.__cause__
    return None


def retried(url: str, request: Callable[[], T]) -> T:
    pauses = iter(PAUSES)
    while True:
        try:
            return request()
        except OutageError:
            raise
        except Exception as error:
            if (cause := _outage(error)) is None:
                if isinstance(error, OSError | ValueError | InputError):
                    raise
                raise OSError(errno.EIO, first_line(error)) from error
            if (pause := next(pauses, None)) is None:
                raise OutageError(
                    f"{url}: it cannot be reached ({first_line(cause)}); run the same command later"
                ) from error
        for _ in range(round(pause / _TICK)):
            time.sleep(_TICK)
            for sign_of_life in WHILE_WAITING:
                sign_of_life()


class Patient:
    """A filesystem each of whose calls waits out an outage."""

    def __init__(self, fs: Any, url: str) -> None:
        self._fs, self._url = fs, url

    def __getattr__(self, name: str) -> Any:
        if not callable(found := getattr(self._fs, name)):
            return found
        return lambda *values, **named: retried(self._url, lambda: found(*values, **named))


class _Resuming(io.RawIOBase):
    """After a failure it opens the file again, and goes on from the same byte."""

    def __init__(self, url: str) -> None:
        self._url, self._at = url, 0
        self._file: Any = None
        self._fs, self._path = filesystem(url)
        self._seekable = retried(url, self._opened).seekable()

    def _opened(self) -> Any:
        if self._file is None:
            self._file, self._reached = self._fs.open(self._path, "rb"), 0
        return self._file

    def _read(self, size: int) -> bytes:
        try:
            file = self._opened()
            if self._seekable:
                self._reached = file.seek(self._at)
            while self._reached < self._at:
                if not (passed := file.read(min(self._at - self._reached, _BUFFER))):
                    raise ConnectionError("it has become shorter")
                self._reached += len(passed)
            data = file.read(size)
        except Exception:
            self._drop()
            raise
        self._at = self._reached = self._at + len(data)
        return data

    def _drop(self) -> None:
        file, self._file = self._file, None
        with contextlib.suppress(Exception):
            file.close()

    def readinto(self, buffer: Any) -> int:
        data = retried(self._url, lambda: self._read(len(buffer)))
        buffer[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            self._at = retried(self._url, lambda: self._opened().seek(offset, whence))
        else:
            self._at = offset + (self._at if whence == io.SEEK_CUR else 0)
        return self._at

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._seekable

    def close(self) -> None:
        self._drop()
        super().close()


def open_url(url: str) -> IO[bytes]:
    return io.BufferedReader(_Resuming(url), _BUFFER)


def info_of(url: str) -> dict[str, Any]:
    fs, path = filesystem(url)
    return retried(url, lambda: fs.info(path))


def urls(url: str) -> Iterator[str]:
    """The file itself, or those that a folder or a pattern holds, without hidden ones."""
    fs, path = filesystem(url)
    _, chained, outer = url.partition("::")  # as in zip://*.xml::papers.zip
    web = "http" in fs.protocol
    is_pattern = glob.has_magic(path.partition("?")[0] if web else path)
    with contextlib.suppress(FileNotFoundError):
        if retried(url, lambda: fs.info(path))["type"] == "file" and not url.endswith("/"):
            yield url
            return
        if web and not is_pattern:  # a page, whatever its address ends in
            yield url
            return
    if is_pattern:
        matches = retried(url, lambda: fs.glob(path, detail=True))
        fixed = path[: min(at for mark in "*?[" if (at := path.find(mark)) >= 0)]
    else:
        matches, fixed = {} if web else {path: {"type": "directory"}}, path
    found: dict[str, Any] = {}
    for match, info in sorted(matches.items()):
        if info["type"] == "file":
            found[match] = info
        elif "**" not in path:  # which has already matched what is inside
            inside = retried(url, functools.partial(fs.find, match, detail=True))
            found |= sorted(inside.items())
    folders = {name[:at] for name in found for at, mark in enumerate(name) if mark == "/"}
    for name, info in found.items():
        marker = name.endswith(("/", "_$folder$")) or (name in folders and not info.get("size"))
        if not marker and "/." not in f"/{name}"[len(fixed) :]:
            yield fs.unstrip_protocol(name) + chained + outer
