"""Errors raised on purpose. Each message is one line: what, why, and what to do."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
OUT_OF_MEMORY = "there is not enough memory for this document; free some, or give a part of it"


class FastsummError(Exception):
    """Base of every error that fastsumm raises on purpose."""


class OptionError(FastsummError, ValueError):
    """An option or argument has a value that cannot be used."""


class InputError(FastsummError):
    """A document or a stored file cannot be read."""


class OutageError(FastsummError, ConnectionError):
    """A server cannot be reached, but may come back."""


class ModelError(FastsummError):
    """An encoder cannot be found, exported or run."""


class DeviceError(FastsummError):
    """The requested device does not work."""


def reporting_memory(function: Callable[P, T]) -> Callable[P, T]:
    @functools.wraps(function)
    def reporting(*arguments: P.args, **keywords: P.kwargs) -> T:
        try:
            return function(*arguments, **keywords)
        except MemoryError as error:
            raise InputError(OUT_OF_MEMORY) from error

    return reporting


def first_line(error: BaseException) -> str:
    """A dependency's message, cut down to fit inside one of ours."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    lines = str(error).strip().splitlines()
    return lines[0][:300] if lines else type(error).__name__
