"""Exported encoders on disk: write one atomically, or find it in the cache."""

import hashlib
import logging
import re
from collections.abc import Sequence
from pathlib import Path

from fastsumm.encoder.spec import FORMAT, MANIFEST, Spec
from fastsumm.errors import InputError, ModelError
from fastsumm.machine import cache_folder
from fastsumm.storage.atomic import atomic

_log = logging.getLogger("fastsumm")


def export(model: str, precisions: Sequence[str], target: Path) -> None:
    """Write ``target`` whole or not at all. Of two processes that race, the first one wins."""
    from fastsumm.encoder.checkpoint import load_checkpoint
    from fastsumm.encoder.graph import write_graph

    checkpoint = load_checkpoint(model)
    _log.info("exporting %s to ONNX (%s); this happens once", model, ", ".join(precisions))
    remedy = "choose a writable folder, for the cache with FASTSUMM_CACHE"
    try:
        with atomic(target, remedy=remedy) as name:
            (draft := Path(name)).mkdir(parents=True)
            for precision in precisions:
                write_graph(checkpoint, precision, draft)
            (draft / "tokenizer.json").write_text(checkpoint.tokenizer, "utf-8")
            checkpoint.spec.save(draft)
    except KeyError as error:
        raise ModelError(f"{model}: not a whole BERT checkpoint: it lacks {error}") from error
    except InputError as error:
        if not (target / MANIFEST).exists():
            raise ModelError(str(error)) from error


def exported_precisions(model: str) -> list[str]:
    """The precisions in ``model`` if it is an exported folder."""
    if not (Path(model) / MANIFEST).is_file():
        return []
    return sorted(path.stem for path in Path(model).glob("*.onnx"))


def locate(model: str, precision: str) -> tuple[Path, Spec]:
    """The folder that holds ``model`` at ``precision``, exporting it first if need be."""
    folder = Path(model)
    if (folder / MANIFEST).is_file():
        if precision not in (held := exported_precisions(model)):
            raise ModelError(
                f"{model}: exported in {', '.join(held) or 'no precision'} only; "
                f"export it again with --precision {precision}"
            )
        return folder, Spec.load(folder)
    identity: list[object] = [model]
    if folder.is_dir():  # a changed checkpoint must not find its old export
        files = sorted(p for p in [*folder.glob("*"), *folder.glob("[0-9]_*/*")] if p.is_file())
        identity = [(p.resolve(), p.stat().st_size, p.stat().st_mtime_ns) for p in files]
    key = hashlib.sha256(repr(identity).encode()).hexdigest()[:12]
    label = re.sub(r"[^\w.-]", "_", folder.name)[:60]
    target = cache_folder() / "encoders" / f"{label}-{key}-{precision}-v{FORMAT}"
    if not (target / MANIFEST).exists():
        export(model, [precision], target)
    return target, Spec.load(target)
