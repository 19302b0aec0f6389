"""Exported encoders on disk: write one atomically, or find it in the cache."""

import hashlib
import logging
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from fastsumm.encoder.repository import Repository, UnavailableError
from fastsumm.encoder.spec import FORMAT, MANIFEST, Spec
from fastsumm.errors import InputError, ModelError
from fastsumm.machine import cache_folder
from fastsumm.storage.atomic import atomic

if TYPE_CHECKING:
    from fastsumm.encoder.checkpoint import Checkpoint

_log = logging.getLogger("fastsumm")


def export(model: str, precisions: Sequence[str], target: Path) -> None:
    """Write ``target`` whole or not at all. Of two processes that race, the first one wins."""
    _write(_read(Repository(model)), precisions, target)


def exported_precisions(model: str) -> list[str]:
    """The precisions in ``model`` if it is an exported folder."""
    if not (Path(model) / MANIFEST).is_file():
        return []
    return sorted(path.stem for path in Path(model).glob("*.onnx"))


def locate(model: str, precision: str, or_fp32: bool = False) -> tuple[Path, Spec]:
    """The folder that holds ``model`` at ``precision``, exporting it first if need be.

    With ``or_fp32``, a model that runs from its own ONNX file comes in fp32.
    """
    folder = Path(model)
    if (folder / MANIFEST).is_file():
        spec = Spec.load(folder)
        _check_precisions(spec, [precision])
        if precision not in (held := exported_precisions(model)):
            raise ModelError(
                f"{model}: exported in {', '.join(held) or 'no precision'} only; "
                f"export it again with --precision {precision}"
            )
        return folder, spec
    try:
        folder = _cached(model, precision, or_fp32)
    except UnavailableError:
        # Version 1 did not check that a download was whole, and overlooked some settings.
        folder = _cache_entry(model, [model], precision, version=1)
        if not (folder / MANIFEST).exists():
            raise
        _log.warning(
            "warning: %s cannot be downloaded, so an earlier release's export of it is used, whose "
            "vectors may not be the model's own; connect and run again to replace it",
            model,
        )
    return folder, Spec.load(folder)


def _cached(model: str, precision: str, or_fp32: bool) -> Path:
    """The hub is not asked about a model once its list of files has vouched for an export."""

    def held(identity: Sequence[object]) -> Path | None:
        wanted, fp32 = (_cache_entry(model, identity, each) for each in (precision, "fp32"))
        if (wanted / MANIFEST).exists():
            return wanted
        return fp32 if or_fp32 and (fp32 / MANIFEST).exists() and Spec.load(fp32).shipped else None

    if not Path(model).is_dir() and (folder := held([model])):
        return folder
    repository = Repository(model)
    # Files that changed, or a download that went on, must not find their old export.
    identity = [model] if repository.listed else repository.stamps()
    if folder := held(identity):
        return folder
    checkpoint = _read(repository)
    precision = "fp32" if or_fp32 and checkpoint.spec.shipped else precision
    _write(checkpoint, [precision], folder := _cache_entry(model, identity, precision))
    return folder


def _cache_entry(
    model: str, identity: Sequence[object], precision: str, version: int = FORMAT
) -> Path:
    key = hashlib.sha256(repr(identity).encode()).hexdigest()[:12]
    label = re.sub(r"[^\w.-]", "_", Path(model).name)[:60]
    return cache_folder() / "encoders" / f"{label}-{key}-{precision}-v{version}"


def _read(repository: Repository) -> "Checkpoint":
    from fastsumm.encoder.checkpoint import load_checkpoint

    checkpoint = load_checkpoint(repository)
    if repository.unconfirmed:
        _log.warning(
            "warning: the hub cannot be reached, so %s is read from the files in its cache, "
            "which may not be all of them",
            repository.model,
        )
    return checkpoint


def _check_precisions(spec: Spec, precisions: Sequence[str]) -> None:
    if spec.shipped and (others := set(precisions) - {"fp32"}):
        raise ModelError(
            f"{spec.name} runs from its own ONNX file, which has no {min(others)}; "
            "use precision fp32"
        )


def _write(checkpoint: "Checkpoint", precisions: Sequence[str], target: Path) -> None:
    from fastsumm.encoder.graph import write_graph
    from fastsumm.encoder.int8.writing import write_int8
    from fastsumm.encoder.shipped import ShippedGraph, write_shipped

    spec, body = checkpoint.spec, checkpoint.body
    _check_precisions(spec, precisions)
    _log.info("exporting %s to ONNX (%s); this happens once", spec.name, ", ".join(precisions))
    remedy = "choose a writable folder, for the cache with FASTSUMM_CACHE"
    try:
        with atomic(target, remedy=remedy) as name:
            (draft := Path(name)).mkdir(parents=True)
            if isinstance(body, ShippedGraph):
                write_shipped(body, checkpoint.head, spec, draft)
            else:
                for precision in precisions:
                    if precision == "int8":
                        write_int8(body, checkpoint.head, spec, draft)
                    else:
                        write_graph(body, checkpoint.head, spec, precision, draft)
            (draft / "tokenizer.json").write_text(checkpoint.tokenizer, "utf-8")
            spec.save(draft)
    except InputError as error:
        if not (target / MANIFEST).exists():
            raise ModelError(str(error)) from error
