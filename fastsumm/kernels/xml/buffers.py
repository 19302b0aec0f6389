"""Arrays of integers as bare pointers, which compile and run much sooner than Numba's arrays.

An entry reads as an int64, and a negative index does not count from the end. Numba's bounds checks
apply. A buffer exists only inside a kernel, and must not outlive its array.
"""

import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, models, register_model

Buffer = Any


class BufferType(types.Type):
    def __init__(self, dtype: Any, columns: int) -> None:
        super().__init__(f"fastsumm.buffer({dtype}, {columns})")
        self.dtype, self.columns = dtype, columns


@register_model(BufferType)
class _Model(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(
            manager, kind, [("data", types.CPointer(kind.dtype)), ("size", types.intp)]
        )


@intrinsic(prefer_literal=True)
def buffer(typing: Any, array: Any, columns: Any) -> Any:
    """``columns`` is a constant. With more than one, an index is a row and a column."""
    if array.layout != "C" or not isinstance(columns, types.IntegerLiteral):
        return None
    kind = BufferType(array.dtype, columns.literal_value)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        made = context.make_array(array)(context, builder, values[0])
        return cgutils.make_anonymous_struct(builder, [made.data, made.nitems])

    return kind(array, columns), emit


def pointer(context: Any, builder: Any, value: Any, at: Any) -> Any:
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, at, builder.extract_value(value, 1))
    return builder.gep(builder.extract_value(value, 0), [at], inbounds=True)


def _entry(context: Any, builder: Any, kind: BufferType, value: Any, at: Any) -> Any:
    if kind.columns > 1:
        row, column = cgutils.unpack_tuple(builder, at)
        at = builder.add(builder.mul(row, row.type(kind.columns)), column)
    return pointer(context, builder, value, at)


def _index(kind: BufferType) -> Any:
    return types.int64 if kind.columns == 1 else types.UniTuple(types.int64, 2)


@templates.infer_global(operator.getitem)
class _GetItem(templates.AbstractTemplate):
    def generic(self, kinds: Any, named: Any) -> Any:
        return types.int64(kinds[0], _index(kinds[0])) if isinstance(kinds[0], BufferType) else None


@templates.infer_global(operator.setitem)
class _SetItem(templates.AbstractTemplate):
    def generic(self, kinds: Any, named: Any) -> Any:
        ours = isinstance(kinds[0], BufferType)
        return types.none(kinds[0], _index(kinds[0]), types.int64) if ours else None


@lower_builtin(operator.getitem, BufferType, types.Any)
def _get(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    entry = builder.load(_entry(context, builder, kind, *values))
    return context.cast(builder, entry, kind.dtype, types.int64)


@lower_builtin(operator.setitem, BufferType, types.Any, types.int64)
def _set(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind, (value, at, entry) = signature.args[0], values
    narrow = context.cast(builder, entry, types.int64, kind.dtype)
    builder.store(narrow, _entry(context, builder, kind, value, at))
    return context.get_dummy_value()
