"""Eight float32 values as one value, for kernels whose rows are too short to vectorise as loops.

The operations are plain IEEE arithmetic in a fixed order, so every CPU gives the same bits. They
work on 2-dimensional C-ordered float32 arrays, and only inside kernels.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

WIDTH = 8
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class _Vector(types.Type):
    def __init__(self) -> None:
        super().__init__("fastsumm.simd")


@register_model(_Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_VECTOR_TYPE = _Vector()


def _pointer(context: Any, builder: Any, kind: Any, array: Any, row: Any, column: Any) -> Any:
    if (kind.dtype, kind.ndim, kind.layout) != (types.float32, 2, "C"):
        raise TypeError(f"SIMD operations need a C-ordered float32 matrix, not {kind}")
    made = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        last = builder.add(column, column.type(WIDTH - 1))
        cgutils.get_item_pointer(context, builder, kind, made, [row, last], boundscheck=True)
    first = cgutils.get_item_pointer(context, builder, kind, made, [row, column])
    return builder.bitcast(first, _VECTOR.as_pointer())


@intrinsic
def load(typing: Any, array: Any, row: Any, column: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_pointer(context, builder, array, *values), align=4)

    return _VECTOR_TYPE(array, types.intp, types.intp), emit


@intrinsic
def store(typing: Any, array: Any, row: Any, column: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[3], _pointer(context, builder, array, *values[:3]), align=4)
        return context.get_dummy_value()

    return types.none(array, types.intp, types.intp, _VECTOR_TYPE), emit


@intrinsic
def broadcast(typing: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = builder.insert_element(_VECTOR(ir.Undefined), values[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))

    return _VECTOR_TYPE(types.float32), emit


@intrinsic
def sqrt(typing: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{WIDTH}f32")
        return builder.call(function, values)

    return _VECTOR_TYPE(_VECTOR_TYPE), emit


def _binary(operation: Callable[[Any, Any, Any], Any]) -> Any:
    @intrinsic
    def apply(typing: Any, a: Any, b: Any) -> Any:
        return _VECTOR_TYPE(_VECTOR_TYPE, _VECTOR_TYPE), lambda _, builder, __, values: operation(
            builder, *values
        )

    return apply


add = _binary(lambda builder, a, b: builder.fadd(a, b))
multiply = _binary(lambda builder, a, b: builder.fmul(a, b))
divide = _binary(lambda builder, a, b: builder.fdiv(a, b))
maximum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
