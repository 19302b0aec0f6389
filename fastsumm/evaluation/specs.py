"""From the text of --method and --sweep to systems."""

import contextlib
import itertools
import logging
import os
import re
from collections.abc import Sequence
from typing import Any

from fastsumm.errors import OptionError
from fastsumm.evaluation.oracle import Oracle
from fastsumm.evaluation.systems import Encoders, Humans, MethodSystem, OracleSystem, System
from fastsumm.methods.budget import LENGTHS
from fastsumm.methods.coverage.weighting import WEIGHTINGS
from fastsumm.methods.registry import METHODS, PRESETS
from fastsumm.options import Options, all_options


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
            name, options = " ".join([spec, *labels]), Options.resolve(**settings)
            system = (
                OracleSystem(name, options)
                if _is_oracle(spec)
                else MethodSystem(name, options, encoders)
            )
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
    lengths = LENGTHS if own.keys() & LENGTHS.keys() else ()
    base = {k: v for k, v in shared.items() if k not in lengths} | own
    variants = []
    for values in itertools.product(*swept.values()):
        point = dict(zip(swept, values, strict=True))
        settings = _effective(base | point, _is_oracle(spec))
        variant = ({k: v for k, v in point.items() if k in settings}, settings)
        if variant not in variants:
            variants.append(variant)
    if idle := own.keys() - {key for _, settings in variants for key in settings}:
        raise OptionError(f"{spec}: {min(idle)} has no effect on it; leave it out")
    return variants


def _is_oracle(spec: str) -> bool:
    return spec.partition(":")[0] == "oracle"


def _effective(settings: dict[str, Any], oracle: bool) -> dict[str, Any]:
    """Without the options that belong to other methods."""
    options = Options.resolve(**settings)
    method = Oracle() if oracle else options.build_method()
    return {name: value for name, value in settings.items() if options.uses(name, method)}


def _settings(spec: str) -> dict[str, Any]:
    name, _, rest = (spec, "", "") if os.path.isfile(spec) else spec.partition(":")
    if name == "oracle":
        settings = {}
    elif name in METHODS:
        settings = {"method": name}
    elif name in PRESETS:
        settings = {"preset": name}
    elif name in WEIGHTINGS or os.path.isfile(name):
        settings = {"method": "occams", "weights": name}
    else:
        known = [*METHODS, *WEIGHTINGS, *PRESETS, "oracle", "humans"]
        raise OptionError(
            f"method must be one of {', '.join(known)} or a fitted model, not {name!r}"
        )
    pairs = [_pair(text) for text in rest.split(",") if text]
    return settings | {key: _value(key, value) for key, value in pairs}


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    key = key.strip().replace("-", "_")
    key = "clusters" if key in ("k", "K") else key
    if not equals or key not in all_options():
        raise OptionError(f"{text!r} is not OPTION=VALUE; options: {', '.join(all_options())}")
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
    """Text that is not of the option's type stays text, for the option's own check to refuse."""
    parse = all_options()[key].parse
    if parse is bool:
        return {"true": True, "false": False}.get(text.lower(), text)
    with contextlib.suppress(ValueError):
        return (parse or str)(text)
    return text
