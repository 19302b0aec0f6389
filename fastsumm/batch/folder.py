"""The output folder: whole parts or none, and one run at a time."""

import contextlib
import fnmatch
import json
import os
import threading
import time
from collections.abc import Iterator
from typing import Any

from fastsumm.corpus.listing import filesystem, is_url
from fastsumm.errors import InputError, first_line
from fastsumm.extras import require
from fastsumm.metadata import KEYS
from fastsumm.storage.atomic import atomic

_LEASE = 60  # seconds for which an object store's folder stays taken after its run goes silent
_OWN = ("part-", "_manifest.json", "_inputs-", "_done-")


class Folder:
    def __init__(self, url: str, form: str) -> None:
        self.url = url if is_url(url) else os.path.abspath(url)
        self.form = form
        self.fs, self.root = filesystem(self.url)
        self.local = "file" in self.fs.protocol
        if form == "parquet":
            require("pyarrow", "parquet", "Parquet")

    def __reduce__(self) -> tuple[Any, ...]:
        return Folder, (self.url, self.form)

    def path(self, name: str) -> str:
        return f"{self.root}/{name}"

    def owns(self, path: str) -> bool:
        """Whether a run here wrote the file. The folder may lie among the inputs, or hold them."""
        parent, name = os.path.split(path)
        if not name.startswith(_OWN):
            return False
        fs, parent = filesystem(parent)
        resolve = os.path.realpath if self.local else os.path.normpath
        return fs.protocol == self.fs.protocol and resolve(parent) == resolve(self.root)

    def names(self) -> list[str]:
        self.fs.invalidate_cache()
        if self.local:
            return sorted(os.listdir(self.root))
        paths = self.fs.ls(self.root, detail=False) if self.fs.exists(self.root) else []
        return sorted(path.rpartition("/")[2] for path in paths)

    @contextlib.contextmanager
    def creating(self, name: str) -> Iterator[Any]:
        """A file that appears under ``name`` only once it is whole and on disk."""
        remedy, remote = "mend that and run the same command again", None if self.local else self.fs
        with atomic(self.path(name), remote, remedy) as draft, self.fs.open(draft, "wb") as file:
            yield file
            if self.local:
                file.flush()
                os.fsync(file.fileno())

    def part_name(self, key: str) -> str:
        return f"part-{key}.{self.form}"

    def parts(self) -> list[str]:
        return fnmatch.filter(self.names(), self.part_name("[0-9]*"))

    def write_part(self, key: str, lines: list[str]) -> None:
        with self.creating(self.part_name(key)) as file:
            if self.form == "parquet":
                _write_parquet(lines, file)
            else:
                file.write("".join(f"{line}\n" for line in lines).encode())

    def outcomes(self) -> Iterator[tuple[str, str | None]]:
        """The id and any error of every record."""
        read = _parquet_outcomes if self.form == "parquet" else _line_outcomes
        for path in map(self.path, self.parts()):
            with self.fs.open(path, "rb") as file:
                try:
                    yield from read(file)
                except (ValueError, KeyError, TypeError) as error:
                    raise InputError(f"{path}: damaged; delete it and run again") from error

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        try:
            self.fs.makedirs(self.root, exist_ok=True)
        except OSError as error:
            raise InputError(f"{self.url}: cannot make the folder: {first_line(error)}") from error
        with self._lock() if self.local else self._lease():
            for name in self.names():
                if name.startswith((".part-", "._")) and name.endswith(".tmp"):
                    self.fs.rm(self.path(name))
            yield

    def _in_use(self) -> InputError:
        return InputError(f"{self.url}: in use by another run; wait for it, or name another folder")

    @contextlib.contextmanager
    def _lock(self) -> Iterator[None]:
        """The system frees this lock when its process dies, however it dies."""
        import filelock

        lock = filelock.FileLock(self.path(".lock"))
        try:
            lock.acquire(timeout=0)
        except filelock.Timeout as error:
            raise self._in_use() from error
        try:
            yield
        finally:
            lock.release()

    @contextlib.contextmanager
    def _lease(self) -> Iterator[None]:
        """Object stores have no locks, so a run keeps writing the time."""
        path, ended = self.path(".lease"), threading.Event()
        if self.fs.exists(path) and time.time() - float(self.fs.cat_file(path) or 0) < _LEASE:
            raise self._in_use()

        def renew() -> None:
            while not ended.wait(_LEASE / 4):
                with contextlib.suppress(OSError):
                    self.fs.pipe_file(path, str(time.time()).encode())

        self.fs.pipe_file(path, str(time.time()).encode())
        thread = threading.Thread(target=renew, daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()
            self.fs.rm(path)


def outcome(line: str) -> tuple[str, str | None]:
    """The id and any error of a record."""
    record = json.loads(line)
    return record["id"], record.get("error")


def _line_outcomes(file: Any) -> Iterator[tuple[str, str | None]]:
    for line in file:
        if not line.endswith(b"\n"):
            raise ValueError("cut off")
        yield outcome(line.decode())


def _parquet_outcomes(file: Any) -> Iterator[tuple[str, str | None]]:
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(file).read(["id", "error"], use_threads=False)
    return zip(*table.to_pydict().values(), strict=True)


def _write_parquet(lines: list[str], file: Any) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    def storable(value: Any) -> Any:  # JSON can hold half of a surrogate pair; UTF-8 cannot
        return value.encode("utf-8", "replace").decode() if isinstance(value, str) else value

    text, whole = pa.string(), pa.int64()
    sentence = {"index": whole, "start": whole, "end": whole, "text": text, "section": text}
    sentences = pa.list_(pa.struct({**sentence, "score": pa.float64()}))
    columns = {"id": text, "summary": text, "sentences": sentences, "signature": text}
    metadata = {key: whole if key == "year" else text for key in KEYS}
    schema = pa.schema(
        {**columns, "warnings": pa.list_(text), "error": text, "title": text, **metadata}
    )
    rows = [
        json.loads(s, object_hook=lambda r: {k: storable(v) for k, v in r.items()}) for s in lines
    ]
    parquet.write_table(pa.Table.from_pylist(rows, schema), file)
