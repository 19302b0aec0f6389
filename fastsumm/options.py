"""A user's settings, resolved: the options that all methods share, and the method's own."""

import dataclasses
import functools
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fastsumm.errors import OptionError
from fastsumm.methods.base import Method
from fastsumm.methods.budget import LENGTHS, Length
from fastsumm.methods.registry import DEFAULT_METHOD, METHODS, PRESETS
from fastsumm.option_fields import SEED, Option, choice, integer, must_be, option, switch
from fastsumm.text.token_counts import is_tokenizer
from fastsumm.text.tokenized import TextOptions


@dataclass(frozen=True)
class Options(TextOptions):
    method: str = choice(DEFAULT_METHOD, "how sentences are chosen", METHODS)
    preset: str | None = choice(None, "a paper's own settings", PRESETS)
    min_words: int = integer(6, "pass over shorter sentences")
    query: str | None = option(
        None,
        "focus the summary on a question or topic",
        must_be("a question or topic in words", lambda q: isinstance(q, str) and q.strip()),
        metavar="TEXT",
    )
    clean: bool = switch("drop citation marks and pointers, and spell abbreviations out")
    explain: bool = switch("give every sentence's score, and the reason for each choice")
    tokenizer: Any = option(
        None,
        "counts --tokens: a hub name, a tokenizer.json or its folder",
        must_be("a hub name, a path, or an object or function that encodes a string", is_tokenizer),
        metavar="NAME",
        is_path=True,
    )
    seed: int = SEED.field()
    length: Length = Length()
    specific: Mapping[str, Any] = field(default_factory=dict)  # those given that methods declare

    @staticmethod
    def resolve(**given: Any) -> "Options":
        """Defaults, then the preset, then whatever is given and not None.

        An option of another method is checked too, and then has no effect.
        """
        unknown = given.keys() - Options.declared().keys() - LENGTHS.keys()
        if unknown and (unknown := unknown - all_options().keys()):  # which imports every method
            raise OptionError(
                f"unknown option {min(unknown)!r}; options: {', '.join(all_options())}"
            )
        preset = Options(preset=given.get("preset")).preset
        values: dict[str, Any] = {}
        for layer in (PRESETS[preset] if preset else {}, given):
            values |= {k: _plain(v) for k, v in layer.items() if v is not None and k not in LENGTHS}
            if length := Length.given(layer):
                values["length"] = length
        common = {*Options.declared(), "length"}
        specific = {name: value for name, value in values.items() if name not in common}
        for name, value in specific.items():
            all_options()[name].check(name, value)
        for kind in METHODS.values() if specific else ():
            kind.from_values(values)  # for the checks that concern two options
        options = Options.from_values({**values, "specific": specific})
        if "encoder" in specific and not options.uses("encoder"):
            takers = " or ".join(name for name, m in METHODS.items() if "encoder" in m.declared())
            raise OptionError(f"encoder goes with the method {takers}, not {options.method}")
        return options

    def build_method(self) -> Method:
        return METHODS[self.method].from_values({**self.specific, "seed": self.seed})

    def with_specific(self, **values: Any) -> "Options":
        return dataclasses.replace(self, specific={**self.specific, **values})

    def uses(self, name: str, method: Method | None = None) -> bool:
        method = method or self.build_method()
        depending = {"query": method.takes_query, "min_words": method.skips_short}
        depending["tokenizer"] = self.length.unit == "tokens"
        return depending.get(name, super().uses(name) or name in LENGTHS or method.uses(name))


def _plain(value: Any) -> Any:
    """Later changes to the caller's own objects must not reach the options."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return dict(value) if isinstance(value, Mapping) and not is_tokenizer(value) else value


@functools.cache
def option_groups() -> dict[str, dict[str, Option]]:
    """Every option once, under a title: the name of the first method that takes it, if any."""
    groups = {"summary": Options.declared(), "length (one of these)": LENGTHS}
    for name, kind in METHODS.items():
        seen = {each for group in groups.values() for each in group}
        groups[name] = {k: declared for k, declared in kind.declared().items() if k not in seen}
    return groups


@functools.cache
def all_options() -> dict[str, Option]:
    return {name: each for group in option_groups().values() for name, each in group.items()}
