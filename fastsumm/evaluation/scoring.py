"""Run systems on examples, and keep every document's scores apart."""

import logging
import math
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace

import numpy as np

from fastsumm.corpus.examples import Example
from fastsumm.errors import InputError, ModelError, OptionError
from fastsumm.evaluation.divergence import jensen_shannon
from fastsumm.evaluation.rouge import Score, erased, rouge
from fastsumm.evaluation.systems import Attempt, Humans, System

Row = dict[str, float]
_log = logging.getLogger("fastsumm")


@dataclass(frozen=True)
class Protocol:
    """The arguments of ``rouge``."""

    metrics: tuple[str, ...] = ("rouge1", "rouge2", "rougeLsum")
    stem: bool = True
    combine: str = "best"
    words: int | None = None
    jackknife: bool = False
    unicode: bool = False
    split: bool = True

    def __str__(self) -> str:
        settings = (f"{k}={v}".lower() for k, v in asdict(self).items() if k != "metrics")
        return " ".join(settings)


@dataclass
class Scores:
    systems: Sequence[System]
    protocol: Protocol
    ids: list[str] = field(default_factory=list)
    rows: list[list[Row]] = field(default_factory=list)  # by document, then by system
    failed: list[dict[str, str]] = field(default_factory=list)
    without_reference: list[str] = field(default_factory=list)

    def column(self, system: int, key: str) -> np.ndarray:
        """A value for each document; NaN where there is none."""
        return np.array([rows[system].get(key, math.nan) for rows in self.rows])


def score_all(examples: Iterable[Example], systems: Sequence[System], protocol: Protocol) -> Scores:
    if len({system.name for system in systems}) < len(systems):
        raise OptionError("two systems have the same name; name each method or file once")
    scores, seen = Scores(systems, protocol), set()
    # A human is already scored with one reference left out: their own.
    protocols = [
        replace(protocol, jackknife=False) if isinstance(s, Humans) else protocol for s in systems
    ]
    for example in examples:
        error = example.error
        if example.id in seen and not error:
            _log.warning("warning: %s: the id comes again, and is scored again", example.id)
        seen.add(example.id)
        if not protocol.unicode and any(map(erased, example.references)):
            error = f"{example.id}: ROUGE's tokens erase much of its reference; use --unicode"
        if error or example.document is None:
            scores.failed.append({"id": example.id, "error": error})
            continue
        if not example.references:
            scores.without_reference.append(example.id)
        rows, source = [], example.document.body
        for system, rules in zip(systems, protocols, strict=True):
            try:
                attempts = system.attempts(example)
            except (InputError, ModelError) as failure:
                message = f"{example.id}: {system.name}: {failure}"
                scores.failed.append({"id": example.id, "error": message})
                attempts = []
            each = [_row(attempt, source, rules) for attempt in attempts]
            rows.append({k: sum(r[k] for r in each) / len(each) for k in (each or [{}])[0]})
        scores.ids.append(example.id)
        scores.rows.append(rows)
    return scores


def _row(attempt: Attempt, source: str, protocol: Protocol) -> Row:
    divergence = jensen_shannon(attempt.text, source)
    row = {
        "words": len(attempt.text.split()),
        "seconds": attempt.seconds,
        "js": math.nan if divergence is None else divergence,
    }
    if attempt.references:
        with warnings.catch_warnings(action="ignore"):  # references were checked for erasure
            found = rouge(attempt.text, attempt.references, **vars(protocol))
        for metric, score in found.items():
            row |= {f"{metric}_{part}": v for part, v in zip(Score._fields, score, strict=True)}
    return row
