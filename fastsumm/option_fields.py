"""An option is declared once, as a dataclass field. Its check, flag and signature follow."""

import dataclasses
import functools
import numbers
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, Self

from fastsumm.errors import OptionError


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise OptionError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def check_integer(name: str, value: object, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or int(value) < least:
        raise OptionError(f"{name} must be a whole number of at least {least}, not {value!r}")


def must_be(wanted: str, holds: Callable[[Any], object]) -> Callable[[str, Any], None]:
    def check(name: str, value: Any) -> None:
        if not holds(value):
            raise OptionError(f"{name} must be {wanted}, not {value!r}")

    return check


class Option(NamedTuple):
    default: Any  # None is never checked
    about: str  # for --help
    check: Callable[[str, Any], None]
    parse: type | None = str  # of its flag's value; None for an option without a flag
    metavar: str | None = None
    choices: Collection[str] | None = None
    signed: bool = True  # whether the signature has it as name=value
    is_path: bool = False  # whether it may name a local file, which a worker must find too

    def field(self) -> Any:
        return dataclasses.field(default=self.default, metadata={"option": self})


def option(default: Any, about: str, check: Callable[[str, Any], None], **more: Any) -> Any:
    return Option(default, about, check, **more).field()


def integer(default: int | None, about: str, least: int = 1, **more: Any) -> Any:
    check = functools.partial(check_integer, least=least)
    return option(default, about, check, parse=int, metavar="N", **more)


def choice(default: str | None, about: str, choices: Collection[str], **more: Any) -> Any:
    check = functools.partial(check_choice, choices=choices)
    return option(default, about, check, choices=choices, **more)


def switch(about: str, **more: Any) -> Any:
    check = must_be("True or False", lambda value: isinstance(value, bool))
    return option(False, about, check, parse=bool, **more)


@dataclasses.dataclass(frozen=True)
class OptionSet:
    """Frozen options that check themselves. Making one is cheap: it loads nothing."""

    def __post_init__(self) -> None:
        for name, declared in _declared(type(self)).items():
            if (value := getattr(self, name)) is not None:
                declared.check(name, value)

    @classmethod
    def declared(cls) -> dict[str, Option]:
        """Every option that the class can take."""
        return _declared(cls)

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> Self:
        """Takes the values that it has fields for, and leaves the others."""
        return cls(**{f.name: values[f.name] for f in dataclasses.fields(cls) if f.name in values})

    def uses(self, name: str) -> bool:
        """Whether the option makes a difference, given the others."""
        return name in _declared(type(self))

    @property
    def signature(self) -> str:
        signed = (name for name, declared in _declared(type(self)).items() if declared.signed)
        return " ".join(f"{name}={_spelled(getattr(self, name))}" for name in signed)


def _declared(cls: type[OptionSet]) -> dict[str, Option]:
    return {f.name: f.metadata["option"] for f in dataclasses.fields(cls) if f.metadata}


def _spelled(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


SEED = Option(0, "of every random choice", functools.partial(check_integer, least=0), int, "N")
