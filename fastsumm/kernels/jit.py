"""How kernels are compiled and cached.

Numba's own cache misses edits to a helper or constant in another file, goes stale when an installer
changes file times, and cannot read from a read-only folder. Here a kernel's folder is named by a
digest of all that goes into its code, and reading needs no write access. This replaces parts of
Numba that are not public, so pyproject.toml admits only the releases that it was tested with.
"""

import contextlib
import functools
import hashlib
import logging
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import caching
from numba.core.runtime import rtsys

from fastsumm.kernels.compiler import HelperCompiler, KernelCompiler
from fastsumm.machine import cache_folder

_HERE = Path(__file__).parent
_log = logging.getLogger("fastsumm")
# Sums may be reordered and fused; infinities and NaN keep their meaning.
VECTOR_MATH = {"reassoc", "contract"}
# Each is given the name of a kernel that is not cached, and may see to it that it is.
ON_MISS: list[Callable[[str], None]] = []


def cache_roots() -> list[Path]:
    """Where compiled kernels are looked for. New ones go to the first that is writable."""
    roots = [_HERE / "__pycache__", cache_folder() / "kernels"]
    if os.environ.get("FASTSUMM_CACHE"):
        roots.reverse()
    if numba.config.CACHE_DIR:
        return [Path(numba.config.CACHE_DIR, "fastsumm")]
    return roots


@functools.cache
def _source_digest(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()


def _names_in(code: CodeType) -> list[str]:
    nested = (each for each in code.co_consts if isinstance(each, CodeType))
    return [*code.co_names, *(name for each in nested for name in _names_in(each))]


def _ingredients(value: Any, seen: set[Any]) -> Iterator[bytes]:
    """What Numba compiles in: functions' sources, and the constants and tuple types they name."""
    value = getattr(value, "__wrapped__", value)  # the function inside a dispatcher or an intrinsic
    inside: list[Any] = []
    if isinstance(value, FunctionType | type):
        if value in seen or not value.__module__.startswith("fastsumm."):
            return
        seen.add(value)
        inside += value.__annotations__.values()
    if isinstance(value, FunctionType):
        yield _source_digest(value.__code__.co_filename)
        names = _names_in(value.__code__)
        inside += [*(value.__defaults__ or ()), *(c.cell_contents for c in value.__closure__ or ())]
        for named in (value.__globals__[name] for name in names if name in value.__globals__):
            if not isinstance(named, ModuleType):
                inside.append(named)
            elif named.__name__.startswith("fastsumm."):
                inside += [vars(named)[name] for name in names if name in vars(named)]
    elif isinstance(value, type):
        yield repr(getattr(value, "_fields", ())).encode()
    elif isinstance(value, tuple):
        inside += value
    elif isinstance(value, np.ndarray):
        yield repr((value.dtype, value.shape)).encode() + value.tobytes()
    elif isinstance(value, int | float | str | bytes | np.generic):
        yield repr(value).encode()
    for each in inside:
        yield from _ingredients(each, seen)


def _digest(function: Callable[..., Any]) -> str:
    settings = repr([numba.__version__, numba.config.BOUNDSCHECK]).encode()
    parts = [
        settings,
        _source_digest(__file__),
        _source_digest(str(_HERE / "compiler.py")),
        *_ingredients(function, set()),
    ]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


class _Locator(caching._CacheLocator):
    def __init__(self, folder: Path, function: Any) -> None:
        self._folder, self._py_file = folder, function.__code__.co_filename

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return "0"


def _cache_in(folder: Path, function: Any) -> Any:
    class Implementation(caching.CompileResultCacheImpl):
        def __init__(self, function: Any) -> None:
            self._lineno = function.__code__.co_firstlineno
            self._locator = _Locator(folder, function)
            self._filename_base = self.get_filename_base(function.__qualname__, "")

    return type("Cache", (caching.FunctionCache,), {"_impl_class": Implementation})(function)


class _Caches(caching.NullCache):
    """Read from any root; write to the first that allows it, or to none."""

    def __init__(self, function: Any) -> None:
        self._function = function

    @functools.cached_property
    def _caches(self) -> list[Any]:
        name = f"{self._function.__name__}-{_digest(self._function)}"
        return [_cache_in(root / name, self._function) for root in cache_roots()]

    def load_overload(self, signature: Any, context: Any) -> Any:
        if (found := self._load(signature, context)) is not None:
            return found
        _announce()
        for hook in ON_MISS:
            hook(self._function.__name__)
        return self._load(signature, context)

    def _load(self, signature: Any, context: Any) -> Any:
        for cache in self._caches:
            with contextlib.suppress(Exception):  # a damaged entry is only a miss
                # Numba's own loader first imports its whole compiler and SciPy, which takes longer
                # than all else in a short process. Compiled code needs only the memory runtime.
                rtsys.initialize(context)
                if (found := cache._load_overload(signature, context)) is not None:
                    return found
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        for cache in self._caches:
            for _ in range(2):
                with contextlib.suppress(Exception):
                    cache.save_overload(signature, compiled)
                    return
                with contextlib.suppress(OSError):
                    cache.flush()  # a damaged index would refuse every entry
        _log.info("no folder takes compiled kernels; set FASTSUMM_CACHE to a writable one")


@functools.cache
def _announce() -> None:
    _log.info("compiling kernels for this machine; this takes some seconds, once")


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """A serial, cached entry point that releases the GIL."""
    if function is None:
        return functools.partial(kernel, **options)
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options}
    compiled = numba.njit(pipeline_class=KernelCompiler, **options)(function)
    if not numba.config.DISABLE_JIT:
        compiled._cache = _Caches(function)
    return compiled


def inner(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """A helper that only kernels may call. It has no Python entry, so it compiles sooner."""
    if function is None:
        return functools.partial(inner, **options)
    return numba.njit(
        pipeline_class=HelperCompiler,
        error_model="numpy",
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
        **options,
    )(function)


def leaf(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """An ``inner`` helper that allocates nothing, and so counts no references to its arrays."""
    return inner(function, _nrt=False, **options)


def embedded(entry: Any) -> Any:
    """A kernel as a helper of another, without the entry that Python calls it through."""
    return inner(getattr(entry, "py_func", entry))
