"""An output folder's settings, so that a later run can carry on or refuse.

``_manifest.json`` holds the format's version, the settings and the number of input files.
It has ``listing`` while there are inputs that no list holds yet.

A later format may divide a file into other records. So when a folder moves to this format, its
manifest lists under ``cut_by`` the large files that were already begun, each with its format.
"""

import dataclasses
import json
from collections.abc import Iterable
from typing import Any

from fastsumm.batch import integrity, inventory
from fastsumm.batch.folder import PAGE, Folder, numbers_of
from fastsumm.batch.shards import Job, Unit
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
    """Write the settings, or check them and the parts. A folder keeps its shard size."""
    settings = {
        "signature": job.signature,
        "output": folder.form,
        "explain": job.options.explain,
        **{key: getattr(job.reading, key) for key in ("text_key", "id_key", "encoding")},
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
    inventory.check_lists(folder, manifest.get("files", 0))
    if manifest["format"] == FORMAT:
        integrity.set_aside(folder, integrity.damaged_parts(folder))
    else:
        begun = [key for key, *shard in map(numbers_of, folder.parts()) if shard]
        marked = [name.removeprefix("_done-") for name in names if name.startswith("_done-")]
        large = dict.fromkeys(begun + marked, manifest["format"])
        integrity.set_aside(folder, integrity.implausible_parts(folder, manifest["shard_size"]))
        for part in folder.parts():
            folder.accept(part)
        _write(folder, manifest | {"format": FORMAT, "cut_by": large | manifest.get("cut_by", {})})
    return job._replace(shard_size=manifest["shard_size"])


def count_files(folder: Folder, files: int, listing: bool) -> None:
    old = _read(folder)
    new = {key: value for key, value in old.items() if key != "listing"} | {"files": files}
    if (new := new | ({"listing": True} if listing else {})) != old:
        _write(folder, new)


def opened(url: str) -> tuple[Folder, dict[str, Any]]:
    """A folder as its manifest describes it, and that manifest."""
    if not (folder := Folder(url, "jsonl")).fs.exists(folder.path(NAME)):
        raise InputError(f"{url}: it has no {NAME}; name the output folder of a batch run")
    settings = (manifest := _read(folder))["settings"]
    return Folder(url, settings["output"], tuple(settings.get("keep", ()))), manifest


def _write(folder: Folder, manifest: dict[str, Any]) -> None:
    folder.write(NAME, json.dumps(manifest, indent=1).encode())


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


def drop_outdated_parts(folder: Folder, job: Job, todo: Iterable[Unit]) -> None:
    """Of unfinished files that now divide otherwise: old and new parts would overlap."""
    manifest = _read(folder)
    cut_by = manifest.get("cut_by", {})
    for unit in (unit for unit in (todo if cut_by else ()) if unit.key in cut_by):
        (source,) = unit.sources
        if any(
            item.since > cut_by[unit.key] for item in items(source.path, job.reading, source.name)
        ):
            inventory.drop_parts(folder, [unit.key])
        del cut_by[unit.key]
        _write(folder, manifest)


def _words(settings: dict[str, Any]) -> list[str]:
    """The release and its int8 rounding are left out: an upgrade can finish a run."""
    words = [
        w for w in settings["signature"].split() if not w.startswith(("fastsumm=", "rounding="))
    ]
    return words + [f"{k}={v}" for k, v in settings.items() if k != "signature" and v]
