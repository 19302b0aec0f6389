"""The output folder: whole parts or none, each with its receipt."""

import collections
import contextlib
import hashlib
import io
import json
import os
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from fastsumm.batch import locks
from fastsumm.batch.formats import Record, part_format
from fastsumm.batch.results import Result
from fastsumm.corpus.listing import is_url
from fastsumm.corpus.remote import Patient, filesystem
from fastsumm.errors import InputError, first_line
from fastsumm.render import listing
from fastsumm.storage.atomic import atomic

_OWN = ("part-", "_manifest.json", "_inputs-", "_done-", "_receipt-")
_BUCKETS = {"s3", "gs", "gcs", "abfs"}
PAGE = "index.html"
_MAYBE_OWN = re.compile("|".join((*_OWN, PAGE)))


class Receipt(NamedTuple):
    """What a part held when it was written."""

    size: int
    records: int
    errors: int
    sha256: str
    inputs: list[str]  # its unit's files' digests; none in the first format, or before a URL's end


def key_of(part: str) -> str:
    return part.partition(".")[0].removeprefix("part-")


def numbers_of(part: str) -> list[str]:
    """A part's unit, and for a large file its shard."""
    return key_of(part).split("-")


class Folder:
    def __init__(self, url: str, form: str, keep: tuple[str, ...] = ()) -> None:
        self.url = url if is_url(url) else os.path.abspath(url)
        self.form, self.keep = form, keep
        self.fs, self.root = filesystem(self.url)
        self.local = "file" in self.fs.protocol
        self.fs = self.fs if self.local else Patient(self.fs, self.url)
        self._parts = part_format(form)

    def __reduce__(self) -> tuple[Any, ...]:
        return Folder, (self.url, self.form, self.keep)

    def path(self, name: str) -> str:
        return f"{self.root}/{name}"

    def owns(self, path: str) -> bool:
        """Whether a run here wrote the file. The folder may lie among the inputs, or hold them."""
        if not _MAYBE_OWN.search(path):
            return False
        parent, name = os.path.split(path)
        if not name.startswith(_OWN) and (name, self.form) != (PAGE, "html"):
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
        return f"part-{key}.{self._parts.suffix}"

    def parts(self) -> list[str]:
        """Not a copy, such as a file manager makes."""
        pattern = re.compile(self.part_name(r"\d{9}(-\d{7})?").replace(".", r"\."))
        return list(filter(pattern.fullmatch, self.names()))

    def write(self, name: str, data: bytes) -> None:
        if _BUCKETS.intersection(self.fs.protocol):  # an object arrives whole or not at all
            self.fs.pipe_file(self.path(name), data)
            return
        with self.creating(name) as file:
            file.write(data)

    def write_part(self, key: str, results: list[Result], inputs: list[str]) -> None:
        self._parts.write(results, self.keep, file := io.BytesIO())
        errors = sum(r.outcome is not None and r.outcome.error is not None for r in results)
        self._store(key, file.getvalue(), len(results), errors, inputs)

    def _store(self, key: str, data: bytes, records: int, errors: int, inputs: list[str]) -> None:
        """The receipt goes first. A kill between the two leaves a part that is made again."""
        self._write_receipt(key, data, records, errors, inputs)
        self.write(self.part_name(key), data)

    def _write_receipt(
        self, key: str, data: bytes, records: int, errors: int, inputs: list[str]
    ) -> None:
        receipt = Receipt(len(data), records, errors, hashlib.sha256(data).hexdigest(), inputs)
        self.write(f"_receipt-{key}", json.dumps(receipt._asdict()).encode())

    def accept(self, part: str) -> None:
        """Write a receipt for a part as it stands."""
        failed = [record.get("error") is not None for record in self.records([part])]
        data = self.fs.cat_file(self.path(part))
        self._write_receipt(key_of(part), data, len(failed), sum(failed), [])

    def receipt(self, key: str) -> Receipt | None:
        with contextlib.suppress(FileNotFoundError, ValueError, TypeError):
            return Receipt(**json.loads(self.fs.cat_file(self.path(f"_receipt-{key}"))))
        return None

    def has_part(self, key: str) -> bool:
        return self.fs.exists(self.path(self.part_name(key)))

    def has_errors(self, key: str) -> bool:
        receipt = self.receipt(key)
        return receipt is not None and receipt.errors > 0

    def summaries_in(self, key: str) -> dict[str, Result]:
        """By id, but for those that share one: they cannot be told apart."""
        records = list(self.records([part := self.part_name(key)]))
        counts = collections.Counter(record["id"] for record in records)
        pairs = zip(records, self._parts.stored(self.fs.cat_file(self.path(part))), strict=True)
        return {r["id"]: kept for r, kept in pairs if counts[r["id"]] == 1 and not r.get("error")}

    @contextlib.contextmanager
    def _reading(self, part: str) -> Iterator[Any]:
        data = self.fs.cat_file(path := self.path(part))
        try:
            yield io.BytesIO(data)
        except (ValueError, KeyError, TypeError, OSError) as error:
            raise InputError(f"{path}: damaged; run the same command again") from error

    def records(self, parts: Iterable[str] | None = None) -> Iterator[Record]:
        """Every record, with at least its id, any error and what was kept."""
        for part in self.parts() if parts is None else parts:
            with self._reading(part) as file:
                yield from self._parts.read(file, self.keep)

    def finish(self) -> None:
        """The work that needs every part."""
        if self.form == "html":
            with self.creating(PAGE) as file:
                file.writelines(piece.encode() for piece in listing.pieces(self.records()))
        elif self.form == "parquet" and self.keep:
            self._give_one_schema()

    def _give_one_schema(self) -> None:
        """A part knows only the types of its own values: a key may be null in all of them."""
        from fastsumm.batch import parquet_parts

        kinds = {}
        for part in self.parts():
            with self._reading(part) as file:
                kinds[part] = parquet_parts.kept_type(file)
        common = parquet_parts.common_kept_type(kinds.values(), self.keep)
        for part in (part for part, kind in kinds.items() if kind != common):
            with self._reading(part) as old:
                parquet_parts.retype(old, common, new := io.BytesIO())
            was = self.receipt(key_of(part))
            assert was is not None
            self._store(key_of(part), new.getvalue(), was.records, was.errors, was.inputs)

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        try:
            if not _BUCKETS.intersection(self.fs.protocol):
                self.fs.makedirs(self.root, exist_ok=True)
            elif not self.fs.exists(bucket := self.root.partition("/")[0]):
                raise InputError(f"{self.url}: there is no bucket {bucket!r}; check it, or make it")
        except OSError as error:
            raise InputError(f"{self.url}: cannot make the folder: {first_line(error)}") from error
        with (
            locks.lock(self.path(".lock"), self.url)
            if self.local
            else locks.lease(self.fs, self.path(".lease"), self.url)
        ):
            for name in self.names():
                if name.startswith((".part-", "._", f".{PAGE}.")) and name.endswith(".tmp"):
                    self.fs.rm(self.path(name))
            yield
