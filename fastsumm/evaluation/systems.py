"""What can be evaluated: methods, the oracle, the references themselves, a file of summaries."""

import itertools
import logging
import math
import os
import re
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fastsumm import options
from fastsumm.corpus.examples import Example
from fastsumm.corpus.items import CONTAINER, Reading, items
from fastsumm.errors import InputError, OptionError
from fastsumm.evaluation.oracle import greedy_oracle
from fastsumm.evaluation.vectors import CachedEncoder
from fastsumm.readers import records
from fastsumm.summarizer import Summarizer


class Attempt(NamedTuple):
    text: str
    references: tuple[str, ...]
    seconds: float = math.nan


class System:
    name: str
    signature: str
    series: str = ""  # in a sweep: the name without the swept value
    swept: tuple[str, Any] | None = None

    def attempts(self, example: Example) -> list[Attempt]:
        """Usually one. None when the system needs references that the example lacks."""
        raise NotImplementedError


class Method(System):
    def __init__(self, name: str, settings: dict[str, Any], encoders: "Encoders") -> None:
        self.name, self._summarizer = name, Summarizer(**settings)
        self._encoder = None
        if self._summarizer._options.method == "cluster":
            self._encoder = self._summarizer._loaded = encoders.get(self._summarizer)
        self._summarizer.warmup()
        self.signature = self._summarizer._signature()

    def attempts(self, example: Example) -> list[Attempt]:
        assert example.document is not None
        spent, started = self._encoder.spent if self._encoder else 0.0, time.perf_counter()
        if self._encoder:
            self._encoder.owed = 0.0
        text = self._summarizer.summarize(example.document).text
        seconds = time.perf_counter() - started
        if self._encoder:  # every system pays for its vectors, whichever of them asked first
            seconds += self._encoder.owed - (self._encoder.spent - spent)
        return [Attempt(text, example.references, seconds)]


class Oracle(System):
    def __init__(self, name: str, settings: dict[str, Any]) -> None:
        self.name, self._summarizer = name, Summarizer(**{**settings, "method": "lead"})
        self.signature = self._summarizer._signature().replace("method=lead", "method=oracle")

    def attempts(self, example: Example) -> list[Attempt]:
        assert example.document is not None
        job = self._summarizer._prepare(example.document, self._summarizer._options.length)
        if not example.references or not len(job.task.rows):
            return []
        choice = greedy_oracle(job.passages, job.task, example.references)
        return [Attempt(self._summarizer._summary(job, choice).text, example.references)]


class Humans(System):
    name, signature = "humans", "each reference against the others"

    def attempts(self, example: Example) -> list[Attempt]:
        texts = example.references if len(example.references) > 1 else ()
        return [Attempt(text, texts[:at] + texts[at + 1 :]) for at, text in enumerate(texts)]


class Outside(System):
    """Records with ``id`` and ``summary``, and optionally ``seconds`` and ``signature``.

    ``path`` is a file of them, or a folder that ``batch`` wrote.
    """

    def __init__(self, path: str) -> None:
        name = os.path.basename(os.path.abspath(path))
        self.name, self.signature = CONTAINER.sub("", name).removesuffix(".json"), f"file={name}"
        self._made: dict[str, tuple[str, float]] = {}
        parts = sorted(map(str, Path(path).glob("part-*"))) or [path]
        for item in (item for part in parts for item in items(part, Reading("summary"))):
            try:
                if item.form == "error":
                    raise InputError(item.content)
                row = item.form == "row"
                self._add(
                    records.checked(
                        item.content[0] if row else records.from_json(item.content)[0][0]
                    )
                )
            except InputError as error:
                raise InputError(f"{item.place}: {error}") from error

    def _add(self, record: records.Record) -> None:
        name, text = records.id_of(record, "id"), record.get("summary")
        if name in self._made:
            raise InputError(f"the id {name!r} comes twice; keep one summary a document")
        if isinstance(text, str):
            seconds = record.get("seconds")
            self._made[str(name)] = text, seconds if isinstance(seconds, int | float) else math.nan
            self.signature = str(record.get("signature", self.signature))
        elif "error" not in record:
            raise InputError("no text under 'summary'; each record needs an id and a summary")

    def attempts(self, example: Example) -> list[Attempt]:
        path = Path(example.id)
        for name in (example.id, path.name, path.stem) if path.is_file() else (example.id,):
            if name in self._made:
                return [Attempt(self._made[name][0], example.references, self._made[name][1])]
        raise InputError("the file holds no summary with this id")


class Encoders:
    """One cached encoder for all the systems that use the same model."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self.loaded: dict[tuple[Any, ...], CachedEncoder] = {}

    def get(self, summarizer: Summarizer) -> CachedEncoder:
        key = (summarizer._options.model, summarizer._options.device, summarizer._options.precision)
        if key not in self.loaded:
            self.loaded[key] = CachedEncoder(summarizer._encoder, self._folder)
        return self.loaded[key]


def build_systems(
    specs: Sequence[str], shared: dict[str, Any], sweeps: Sequence[str], encoders: Encoders
) -> list[System]:
    """A spec is ``NAME[:OPTION=VALUE,...]``; a sweep is ``OPTION=A,B,...`` or ``OPTION=A..B``."""
    swept = dict(map(_sweep, sweeps))
    if len(swept) < len(sweeps):
        raise OptionError("an option is swept twice; list all its values in one --sweep")
    used: set[str] = set()
    systems: list[System] = []
    for spec in specs:
        if spec == "humans":
            systems.append(Humans())
            continue
        for chosen, settings in _variants(spec, shared, swept):
            used |= settings.keys()
            labels = [f"{key}={value}" for key, value in chosen.items()]
            name, oracle = " ".join([spec, *labels]), spec.partition(":")[0] == "oracle"
            system = Oracle(name, settings) if oracle else Method(name, settings, encoders)
            if (first := next(iter(swept), "")) in chosen:
                system.series, system.swept = " ".join([spec, *labels[1:]]), (first, chosen[first])
            systems.append(system)
    if unused := swept.keys() - used:
        raise OptionError(f"no chosen method has the swept option {min(unused)}")
    if unused := shared.keys() - used - {"seed"}:  # the seed also serves the bootstrap
        flags = ", ".join(f"--{key.replace('_', '-')}" for key in sorted(unused))
        logging.getLogger("fastsumm").warning("warning: %s has no effect on any system", flags)
    return systems


def _variants(
    spec: str, shared: dict[str, Any], swept: dict[str, list[Any]]
) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    """The swept values and all the settings, once for each point that makes a difference."""
    own = _settings(spec)
    lengths = options.LENGTHS if own.keys() & {*options.LENGTHS} else ()
    base = {k: v for k, v in shared.items() if k not in lengths} | own
    variants = []
    for values in itertools.product(*swept.values()):
        point = dict(zip(swept, values, strict=True))
        settings = _effective(base | point)
        variant = ({k: v for k, v in point.items() if k in settings}, settings)
        if variant not in variants:
            variants.append(variant)
    if idle := own.keys() - {key for _, settings in variants for key in settings}:
        raise OptionError(f"{spec}: {min(idle)} has no effect on it; leave it out")
    return variants


def _effective(settings: dict[str, Any]) -> dict[str, Any]:
    """Without the options that belong to other methods."""
    kind = options.Options.resolve(**{k: settings.get(k) for k in ("preset", "method", "weights")})
    return {name: value for name, value in settings.items() if kind.uses(name)}


def _settings(spec: str) -> dict[str, Any]:
    name, _, rest = (spec, "", "") if os.path.isfile(spec) else spec.partition(":")
    if name in options.METHODS or name == "oracle":
        settings = {"method": name.replace("oracle", "lead")}
    elif name in options.PRESETS:
        settings = {"preset": name}
    elif name in options.WEIGHTS or os.path.isfile(name):
        settings = {"method": "occams", "weights": name}
    else:
        known = [*options.METHODS, *options.WEIGHTS, *options.PRESETS, "oracle", "humans"]
        raise OptionError(
            f"method must be one of {', '.join(known)} or a fitted model, not {name!r}"
        )
    pairs = [_pair(text) for text in rest.split(",") if text]
    return settings | {key: _value(key, value) for key, value in pairs}


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    key = key.strip().replace("-", "_")
    key = "clusters" if key in ("k", "K") else key
    if not equals or key not in options.NAMES:
        raise OptionError(f"{text!r} is not OPTION=VALUE; options: {', '.join(options.NAMES)}")
    return key, value.strip()


def _sweep(text: str) -> tuple[str, list[Any]]:
    key, listed = _pair(text)
    values: list[Any] = []
    for value in listed.split(","):
        span = re.fullmatch(r"([0-9]{1,4})\.\.([0-9]{1,4})", value)
        values += range(int(span[1]), int(span[2]) + 1) if span else [_value(key, value)]
    if not values:
        raise OptionError(f"the sweep {text!r} has no values")
    return key, values


def _value(key: str, text: str) -> Any:
    if key not in ("model", "weights", "background", "query") and re.fullmatch(
        r"-?[0-9]*\.?[0-9]+", text
    ):
        return float(text) if "." in text else int(text)
    return {"true": True, "false": False}.get(text.lower(), text)
