"""The output record of one input: its summary or error, and the values that it keeps."""

import contextlib
import json
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from fastsumm.batch.shards import Job
from fastsumm.corpus.containers import Item
from fastsumm.corpus.entries import Entry, contents
from fastsumm.errors import FastsummError, InputError
from fastsumm.readers.decoding import decode
from fastsumm.readers.records import exports, generic
from fastsumm.readers.records.keys import MISSING, at_path, listed, metadata_of, value_of
from fastsumm.render.values import jsonable
from fastsumm.summary import Summary

_ENCODER = json.JSONEncoder(check_circular=False)


class Outcome(NamedTuple):
    """What the report needs of a record."""

    id: str
    error: str | None = None
    valued: Collection[str] = ()  # the kept keys that have a value


class Result(NamedTuple):
    line: str  # of JSON
    kept: dict[str, Any] | None = None  # for Parquet, which has types that JSON lacks
    outcome: Outcome | None = None  # of a record that was made just now
    # From a worker, ``line`` is then the id of a summary to keep; from a part, it is as written.
    stored: bool = False


class Made(NamedTuple):
    """A worker's answer to a shard."""

    results: list[Result]
    digests: dict[str, str]  # of the loose files that it read, by name


def outcome_of(record: Mapping[str, Any]) -> Outcome:
    kept = record.get("kept")
    valued = [key for key, value in kept.items() if value is not None] if kept else ()
    return Outcome(record["id"], record.get("error"), valued)


def _result(record: dict[str, Any], kept: dict[str, Any] | None = None) -> Result:
    return Result(_ENCODER.encode(record), kept, outcome_of(record))


def success(summary: Summary, entry: Entry, job: Job) -> Result:
    return _with_kept(summary.to_dict(), entry, job)


def failure(entry: Entry, job: Job) -> Result:
    made: dict[str, Any] = {"id": entry.id, "error": entry.error}
    if job.form in ("csv", "html"):  # a paper without an abstract is screened by its title
        made |= _described(entry)
    if entry.record is not None:
        with contextlib.suppress(InputError):
            return _with_kept(made, entry, job)
    return _result(made)


def lost(item: Item, cause: str, job: Job) -> Entry:
    """For an item that broke its reader or worker. If it is one record, that still joins back."""
    entry = Entry(item.place, None, f"{item.place}: {cause}")
    if job.keep and item.form in ("line", "row"):
        with contextlib.suppress(FastsummError, ValueError, RecursionError):
            (record,) = contents(item, job.reading)[0]
            return entry._replace(record=generic.checked(record))
    return entry


def query_of(entry: Entry, key: str) -> str | None:
    """None where the record leaves its query empty."""
    if entry.record is None:
        raise InputError(f"it is no record, so it has no key {key!r}; give it a --query")
    if (query := at_path(entry.record, key)) is MISSING:
        raise InputError(f"no key {key!r} among {listed(entry.record)}; check the query key")
    query = decode(query)[0] if isinstance(query, bytes) else query
    if not isinstance(query, str | None):
        raise InputError(f"{key!r} is of type {type(query).__name__}, where one query is needed")
    return query if query and query.strip() else None


def _described(entry: Entry) -> dict[str, Any]:
    if entry.document is not None:
        return {"title": entry.document.title, **entry.document.metadata}
    record = entry.record or {}
    layout = exports.layout_of(record)
    title, stated = exports.described(record, layout) if layout else (value_of(record, "title"), {})
    return {"title": title if isinstance(title, str) else "", **stated, **metadata_of(record)}


def _with_kept(made: dict[str, Any], entry: Entry, job: Job) -> Result:
    if not job.keep:
        return _result(made)
    found = ((key, at_path(entry.record or {}, key)) for key in job.keep)
    kept = {key: None if value is MISSING else value for key, value in found}
    try:
        return _result({**made, "kept": jsonable(kept)}, kept if job.form == "parquet" else None)
    except RecursionError as error:
        raise InputError("a value is nested too deeply to keep; keep a part of it") from error
