"""Numba's compiler, without the work that kernels have no use for.

Numba optimises each helper and turns it into machine code, and then does both again in every
function above it. Here a helper stays LLVM code until a kernel takes it in.
"""

import contextlib
import gc
import types
from collections.abc import Iterator
from typing import Any

from numba.core import codegen, compiler
from numba.core.types import Boolean, Number

# They fuse expressions on whole arrays, and inline nested functions. Kernels have loops instead.
_UNUSED = ("nopython_rewrites", "inline_closure_likes")
_NUMBERS = (Number, Boolean)
_signatures: dict[tuple[Any, ...], Any] = {}


class _Library(codegen.JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        """Numba would also build a pass manager for each function that is only declared."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                manager, builder = self._codegen._function_pass_manager()
                manager.run(function, builder)


class _HelperLibrary(_Library):
    @property
    def codegen(self) -> Any:
        """Without machine code there is no place for an environment; the kernel holds its own."""
        return types.SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


@contextlib.contextmanager
def _without_collecting() -> Iterator[None]:
    """The compiler's many objects would be walked over and over, to free little."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@contextlib.contextmanager
def _remembering_operators(context: Any) -> Iterator[None]:
    """Numba would weigh every overload of ``+`` anew for each sum of two integers."""
    outermost = "resolve_function_type" not in vars(context)
    resolve = context.resolve_function_type

    def remembering(function: Any, arguments: Any, keywords: Any) -> Any:
        on_numbers = not keywords and all(isinstance(each, _NUMBERS) for each in arguments)
        operator = getattr(function, "typing_key", function)
        if not on_numbers or getattr(operator, "__module__", None) != "_operator":
            return resolve(function, arguments, keywords)
        if (key := (function, *arguments)) not in _signatures:
            _signatures[key] = resolve(function, arguments, keywords)
        return _signatures[key]

    if outermost:
        context.resolve_function_type = remembering
    try:
        yield
    finally:
        if outermost:
            del context.resolve_function_type


class KernelCompiler(compiler.Compiler):
    library = _Library

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0].name() not in _UNUSED]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        with _without_collecting(), _remembering_operators(self.state.typingctx):
            return super().compile_extra(function)


class HelperCompiler(KernelCompiler):
    library = _HelperLibrary
