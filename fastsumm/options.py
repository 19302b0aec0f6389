"""Every setting, with its default, its check and the papers' presets."""

import math
import numbers
import os
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, fields
from typing import Any

from fastsumm.errors import OptionError

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
METHODS = ("occams", "cluster", "lead", "random")
WEIGHTS = ("learned", "tf", "nnmf", "sections")
METRICS = ("cosine", "euclidean")
PRECISIONS = ("fp32", "fp16", "int8")
SOLVERS = ("mu", "als")
SPLITTERS = ("rules", "punkt")
LENGTHS = ("words", "sentences", "ratio")
# The methods, or the weights, that an option works on. One that is not listed works on all.
_OWNERS = {
    **dict.fromkeys(
        ("model", "metric", "clusters", "device", "precision", "threads"), ("cluster",)
    ),
    **dict.fromkeys(("weights", "background"), ("occams",)),
    **dict.fromkeys(("rank", "solver", "restarts"), ("nnmf",)),
    **dict.fromkeys(("query", "min_words"), ("occams", "cluster")),
}
PRESETS: dict[str, dict[str, Any]] = {
    "moradi2019": {
        "method": "cluster",
        "model": "google-bert/bert-large-uncased",
        "metric": "euclidean",
        "clusters": 4,
        "ratio": 0.3,
        "splitter": "punkt",
        "min_words": 1,
    },
    "conroy2015": {
        "method": "occams",
        "weights": "sections",
        "use_abstract": True,
        "trim": True,
        "words": 250,
        "min_words": 10,
    },
}


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise OptionError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def check_integer(name: str, value: object, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or int(value) < least:
        raise OptionError(f"{name} must be a whole number of at least {least}, not {value!r}")


def check_query(query: object, method: str) -> None:
    if query is not None and not (isinstance(query, str) and query.strip()):
        raise OptionError(f"query must be a question or topic in words, not {query!r}")
    if query and method in ("lead", "random"):
        raise OptionError(f"query steers occams and cluster, not {method}")


def check_runtime(device: object, precision: object, threads: object) -> None:
    if not isinstance(device, str) or not re.fullmatch(r"auto|cpu|cuda(:[0-9]{1,4})?", device):
        raise OptionError(f"device must be auto, cpu, cuda or cuda:N, not {device!r}")
    if precision is not None:
        check_choice("precision", precision, PRECISIONS)
    if precision == "int8" and device.startswith("cuda"):
        raise OptionError("precision int8 runs on the CPU only; use fp16 on cuda")
    if threads is not None:
        check_integer("threads", threads)


@dataclass(frozen=True)
class Length:
    """How long a summary may be."""

    unit: str = "words"
    amount: float = 250

    @staticmethod
    def given(words: Any = None, sentences: Any = None, ratio: Any = None) -> "Length | None":
        values = zip(LENGTHS, (words, sentences, ratio), strict=True)
        chosen = {unit: value for unit, value in values if value is not None}
        if not chosen:
            return None
        if len(chosen) > 1:
            raise OptionError(f"give one of words, sentences and ratio, not {' and '.join(chosen)}")
        ((unit, value),) = chosen.items()
        if unit != "ratio":
            check_integer(unit, value)
            return Length(unit, int(value))
        if isinstance(value, bool) or not isinstance(value, numbers.Real) or not 0 < ratio <= 1:
            raise OptionError(f"ratio must be above 0 and at most 1, not {value!r}")
        return Length(unit, float(value))

    def count(self, available: int) -> int:
        """Sentences to take, for a length that is not in words."""
        if self.unit == "sentences":
            return min(int(self.amount), available)
        # In floats 100 * 0.07 is 7.000000000000001, which would round up to 8.
        return max(1, math.ceil(round(self.amount * available, 9)))

    def __str__(self) -> str:
        return f"{self.unit}={self.amount}"


@dataclass(frozen=True)
class Options:
    method: str = "occams"
    length: Length = Length()
    use_abstract: bool = False
    trim: bool = False
    splitter: str = "rules"
    min_words: int = 6
    seed: int = 0
    query: str | None = None
    explain: bool = False
    weights: str | Mapping[str, float] = "learned"
    background: str | None = None
    rank: int = 35
    solver: str = "mu"
    restarts: int | None = None
    model: str = DEFAULT_MODEL
    encoder: Callable[[list[str]], Any] | None = None
    metric: str = "cosine"
    clusters: int = 4
    device: str = "auto"
    precision: str | None = None
    threads: int | None = None

    def __post_init__(self) -> None:
        check_choice("method", self.method, METHODS)
        check_choice("splitter", self.splitter, SPLITTERS)
        check_choice("solver", self.solver, SOLVERS)
        check_choice("metric", self.metric, METRICS)
        check_runtime(self.device, self.precision, self.threads)
        for name in ("min_words", "rank", "clusters"):
            check_integer(name, getattr(self, name))
        check_integer("seed", self.seed, 0)
        if self.restarts is not None:
            check_integer("restarts", self.restarts)
        for name in ("use_abstract", "trim", "explain"):
            if not isinstance(getattr(self, name), bool):
                raise OptionError(f"{name} must be True or False, not {getattr(self, name)!r}")
        check_query(self.query, self.method)
        if self.encoder is not None and not (callable(self.encoder) and self.method == "cluster"):
            raise OptionError('encoder must be a callable, and goes with method="cluster"')
        if isinstance(self.weights, Mapping):
            object.__setattr__(self, "weights", dict(self.weights))
            for term, weight in self.weights.items():
                number = isinstance(weight, numbers.Real) and 0 <= float(weight) < 1e100
                if not (isinstance(term, str) and number):
                    raise OptionError(f"weights: {term!r} must be text with a number from 0 up")
        elif not isinstance(self.weights, str) or not (
            self.weights in WEIGHTS or os.path.isfile(self.weights)
        ):
            raise OptionError(
                f"weights must be one of {', '.join(WEIGHTS)} or the path of a fitted model, "
                f"not {self.weights!r}"
            )
        if not isinstance(self.model, str) or not self.model:
            raise OptionError(f"model must be a hub name or a folder, not {self.model!r}")
        if not isinstance(self.background, str | None):
            raise OptionError(f"background must be a file's path, not {self.background!r}")

    def uses(self, option: str) -> bool:
        owners = _OWNERS.get(option, METHODS)
        return self.method in owners or (self.method == "occams" and self.weights in owners)

    @staticmethod
    def resolve(preset: str | None = None, **given: Any) -> "Options":
        """Defaults, then the preset, then whatever is given and not None."""
        if unknown := given.keys() - NAMES:
            raise OptionError(f"unknown option {min(unknown)!r}; options: {', '.join(NAMES)}")
        if preset is not None:
            check_choice("preset", preset, PRESETS)
        values: dict[str, Any] = {}
        for layer in (PRESETS.get(preset or "", {}), given):
            for name, value in layer.items():
                if value is not None and name not in LENGTHS:
                    values[name] = os.fspath(value) if isinstance(value, os.PathLike) else value
            if length := Length.given(*(layer.get(unit) for unit in LENGTHS)):
                values["length"] = length
        return Options(**values)


NAMES = ("preset", *LENGTHS, *(f.name for f in fields(Options) if f.name != "length"))
