"""What an output folder was made from, so that a later run can carry on or refuse.

``_manifest.json`` holds the format's version and the settings. Each run that brought new files
adds ``_inputs-N.jsonl.gz``, a line a file. ``_done-KEY`` marks a large file as finished, so that it
need not be read again; it holds the number of its parts.

A later format may divide a file into other records. So when a folder moves to this format, its
manifest lists under ``cut_by`` the large files that were already begun, each with its format.
"""

import collections
import contextlib
import dataclasses
import gzip
import json
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

from fastsumm.batch.folder import PAGE, Folder
from fastsumm.batch.shards import Job, Source, Unit, units
from fastsumm.corpus.items import items
from fastsumm.errors import InputError, OptionError
from fastsumm.languages import ENGLISH
from fastsumm.methods.coverage.learned import FirstLearned
from fastsumm.options import Options

FORMAT = 2
NAME = "_manifest.json"


def adopted(folder: Folder, options: Options) -> Options:
    """A folder from before languages and today's default weights is finished as it was begun."""
    if not folder.fs.exists(folder.path(NAME)):
        return options
    signature = _read(folder)["settings"]["signature"].split()
    if options.language is None and not any(word.startswith("language=") for word in signature):
        options = dataclasses.replace(options, language=ENGLISH.code)
    if "weights" not in options.specific and f"weights={FirstLearned().fitted}" in signature:
        options = options.with_specific(weights=FirstLearned.name)
    return options


def settle(folder: Folder, job: Job) -> Job:
    """Write the settings, or check them against the folder's. A folder keeps its shard size."""
    settings = {
        "signature": job.signature,
        "output": folder.form,
        "explain": job.options.explain,
        **job.reading._asdict(),
        **({"keep": list(job.keep)} if job.keep else {}),
        **({"query_key": job.query_key} if job.query_key else {}),
    }
    names = folder.names()
    if NAME not in names:
        if any(name.startswith("part-") for name in names):
            raise InputError(f"{folder.url}: it has parts but no {NAME}; name another folder")
        if folder.form == "html" and PAGE in names:
            raise InputError(f"{folder.url}: it has an {PAGE} of its own; name another folder")
        _write(folder, {"format": FORMAT, "shard_size": job.shard_size, "settings": settings})
        return job
    manifest = _read(folder)
    kept = manifest["settings"]
    old, new = (_words(each) for each in (kept, settings))
    if not any(word.startswith("language=") for word in old):  # which meant English
        new = [word for word in new if word != f"language={ENGLISH.code}"]
    if old != new:
        was, now = (" ".join(w for w in a if w not in b) for a, b in ((old, new), (new, old)))
        raise OptionError(
            f"{folder.url}: made with other options ({was or 'none'}; now {now or 'none'}); "
            "use the same ones, or another folder"
        )
    if manifest["format"] < FORMAT:
        begun = [key for key, *shard in map(_numbers, folder.parts()) if shard]
        marked = [name.removeprefix("_done-") for name in names if name.startswith("_done-")]
        large = dict.fromkeys(begun + marked, manifest["format"])
        _write(folder, manifest | {"format": FORMAT, "cut_by": large | manifest.get("cut_by", {})})
    return job._replace(shard_size=manifest["shard_size"])


def _write(folder: Folder, manifest: dict[str, Any]) -> None:
    with folder.creating(NAME) as file:
        file.write(json.dumps(manifest, indent=1).encode())


def _read(folder: Folder) -> dict[str, Any]:
    try:
        manifest = json.loads(folder.fs.cat_file(folder.path(NAME)))
        if manifest["format"] > FORMAT:
            raise InputError(f"{folder.url}: made by a newer fastsumm; upgrade to carry on")
        if manifest["shard_size"] > 0 and manifest["settings"]["signature"]:
            return manifest
        raise ValueError("no settings")
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder.path(NAME)}: damaged; restore it, or start anew") from error


def _numbers(part: str) -> list[str]:
    """A part's unit, and for a large file its shard."""
    return part.partition(".")[0].split("-")[1:]


def drop_outdated_parts(folder: Folder, job: Job, todo: Iterable[Unit]) -> None:
    """Of unfinished files that now divide otherwise: old and new parts would overlap."""
    manifest = _read(folder)
    cut_by = manifest.get("cut_by", {})
    for unit in (unit for unit in (todo if cut_by else ()) if unit.key in cut_by):
        (source,) = unit.sources
        if any(
            item.since > cut_by[unit.key] for item in items(source.path, job.reading, source.name)
        ):
            for name in folder.names():  # sorted, so the mark goes first
                if name.startswith((f"_done-{unit.key}", f"part-{unit.key}-")):
                    folder.fs.rm(folder.path(name))
        del cut_by[unit.key]
        _write(folder, manifest)


def _words(settings: dict[str, Any]) -> list[str]:
    """The release is left out, so an upgrade can finish a run; each record names its own."""
    words = [w for w in settings["signature"].split() if not w.startswith("fastsumm=")]
    return words + [f"{k}={v}" for k, v in settings.items() if k != "signature" and v]


def _lists(folder: Folder) -> list[str]:
    return [name for name in folder.names() if name.startswith("_inputs-")]


def _listed(folder: Folder, name: str) -> Iterator[tuple[int, Source]]:
    try:
        with folder.fs.open(folder.path(name), "rb") as raw, gzip.open(raw) as file:
            for number, *fields in map(json.loads, file):
                yield number, Source(*fields)
    except (OSError, EOFError, ValueError) as error:
        raise InputError(f"{folder.path(name)}: damaged; restore it, or start anew") from error


def enrol(folder: Folder, sources: Iterable[Source]) -> None:
    """Record new files, and refuse changed or missing ones. The index is on disk, not in memory."""
    with contextlib.closing(sqlite3.connect("")) as index:
        index.execute("create table files (path primary key, source)")
        rows = ((json.dumps(source.path), json.dumps(source)) for source in sources)
        index.executemany("insert or ignore into files values (?, ?)", rows)
        lists, count = _lists(folder), 0
        for _, old in (entry for name in lists for entry in _listed(folder, name)):
            key, count = [json.dumps(old.path)], count + 1
            now = index.execute("select source from files where path = ?", key).fetchone()
            if not now or Source(*json.loads(now[0]))[2:] != old[2:]:
                fate = "has changed since" if now else "is no longer among the inputs of"
                raise InputError(
                    f"{old.name}: it {fate} the run in {folder.url}; "
                    "restore it, or use another folder"
                )
            index.execute("delete from files where path = ?", key)
        if not index.execute("select 1 from files").fetchone():
            return
        with (
            folder.creating(f"_inputs-{len(lists):05}.jsonl.gz") as raw,
            gzip.open(raw, "wt", 1) as file,
        ):
            for number, (source,) in enumerate(
                index.execute("select source from files order by rowid"), count
            ):
                file.write(f"[{number}, {source[1:]}\n")


def unfinished(folder: Folder, shard_size: int) -> Iterator[Unit]:
    names = set(folder.names())
    parts = collections.Counter(_numbers(name)[0] for name in folder.parts())
    for name in _lists(folder):
        for unit in units(_listed(folder, name), shard_size):
            expected = 1 if unit.loose else None
            if f"_done-{unit.key}" in names:
                expected = int(folder.fs.cat_file(folder.path(f"_done-{unit.key}")))
            if parts[unit.key] != expected:
                yield unit


def mark_done(folder: Folder, unit: Unit, parts: int) -> None:
    """May come before the last parts are written: a unit is finished only when both agree."""
    if not unit.loose:
        with folder.creating(f"_done-{unit.key}") as file:
            file.write(str(parts).encode())
