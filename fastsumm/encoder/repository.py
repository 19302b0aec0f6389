"""A checkpoint's files, in a folder or on the hub, and whether they are all there."""

import glob
import json
from pathlib import Path, PurePosixPath
from typing import Any

from fastsumm.errors import ModelError, first_line
from fastsumm.storage import hub

# Fetched together at the start. Any other file is fetched when it is needed.
_SETTINGS = [
    "config.json",
    "config_sentence_transformers.json",
    "modules.json",
    "sentence_*_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "*_Pooling/config.json",
]


class UnavailableError(ModelError):
    """A model's files are not on this machine, and the hub does not give them."""


class Repository:
    """``listed`` is what the hub says that it holds: None for a folder, or out of the hub's reach.

    A snapshot folder exists before its download is complete, so only the list can tell a file
    that the model does not have from one that has not arrived.
    """

    def __init__(self, model: str) -> None:
        self.model, self.local = model, Path(model).is_dir()
        self.listed: frozenset[str] | None = None
        self._revision: str | None = None
        if self.local:
            self.folder = Path(model)
            return
        try:
            self._revision, self.listed = hub.listing(model)
        except Exception:  # the hub's cache may still serve; if not, the download names the cause
            self._revision = None
        self.folder = self._download(_SETTINGS)
        self._revision = self.folder.name

    @property
    def name(self) -> str:
        return self.folder.resolve().name if self.local else self.model

    @property
    def unconfirmed(self) -> bool:
        """Whether these are the files in the hub's cache, which may be only some of them."""
        return not self.local and self.listed is None

    def has(self, name: str) -> bool:
        return (self.folder / name).is_file() if self.listed is None else name in self.listed

    def first(self, place: str, *names: str) -> str | None:
        """The first of these files that the folder ``place`` has."""
        return next(filter(self.has, (self.join(place, name) for name in names)), None)

    def join(self, place: str, name: str) -> str:
        path = PurePosixPath(place, name)
        if path.is_absolute() or ".." in path.parts:
            raise ModelError(f"{self.model}: it names {path}, which lies outside its folder")
        return str(path)

    def fetch(self, *names: str) -> list[Path]:
        """Files that the model cannot do without."""
        paths = {name: self.folder / name for name in names}
        missing = [name for name, path in paths.items() if not path.is_file()]
        if missing and not self.local and (self.listed is None or self.listed >= {*missing}):
            self._download([glob.escape(name) for name in missing])
        for name in missing:
            if not paths[name].is_file():
                raise self.lacks(name)
        return list(paths.values())

    def lacks(self, what: str, error: type[ModelError] = ModelError) -> ModelError:
        if self.unconfirmed:
            return error(
                f"{self.model}: its download is incomplete ({what} is missing) and the hub cannot "
                "be reached; connect and run again"
            )
        if what in (self.listed or ()):
            return error(f"{self.model}: its download is incomplete ({what} is missing); run again")
        return ModelError(f"{self.model}: no {what}; name a whole checkpoint or an exported folder")

    def settings(self, place: str, *names: str, required: bool = False) -> Any:
        """The JSON of the first of these files, or an empty dict."""
        name = self.first(place, *names)
        if name is None and not required:
            return {}
        (path,) = self.fetch(name or self.join(place, names[0]))
        try:
            return json.loads(path.read_bytes())
        except ValueError as error:
            raise self.damaged(path, error) from error

    def damaged(self, path: Path, error: Exception) -> ModelError:
        remedy = "copy it again" if self.local else f"delete {path.resolve()} and run again"
        return ModelError(f"{self.model}: cannot read {path.name}: {first_line(error)}; {remedy}")

    def stamps(self) -> list[tuple[Path, int, int]]:
        """Changes whenever a file on this machine that the model may read does."""
        try:
            places = {"", *(module["path"] for module in self.settings("", "modules.json"))}
            folders = {self.folder / place / below for place in places for below in ("", "onnx")}
        except (KeyError, TypeError) as error:
            raise self.damaged(self.folder / "modules.json", error) from error
        files = sorted(path for folder in folders for path in folder.glob("*") if path.is_file())
        return [(p.resolve(), p.stat().st_size, p.stat().st_mtime_ns) for p in files]

    def _download(self, patterns: list[str]) -> Path:
        try:
            return hub.snapshot(self.model, patterns, self._revision)
        except Exception as error:  # the hub client passes on whatever its HTTP library raises
            remedy = "run again" if self._revision else "check the name"
            raise UnavailableError(
                f"model {self.model!r} is not a folder and could not be downloaded "
                f"({first_line(error)}); {remedy}, or run `fastsumm export` on a connected "
                "machine and copy the folder"
            ) from error
