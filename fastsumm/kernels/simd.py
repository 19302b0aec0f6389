"""8 or 16 float32 values as one value, for kernels whose rows are too short to vectorise as loops.

The operations are plain IEEE arithmetic in a fixed order, so every CPU gives the same bits. They
work on 2-dimensional C-ordered float32 arrays, and only inside kernels.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numba.np.arrayobj import populate_array

WIDTH, WIDE = 8, 16  # LLVM splits a vector that is wider than the processor's
_LINE = 64  # bytes of a cache line. A vector that straddles two takes twice as long to load


class _Vector(types.Type):
    def __init__(self, width: int) -> None:
        super().__init__(f"fastsumm.simd{width}")
        self.width = width


def _machine_type(width: int) -> Any:
    return ir.VectorType(ir.FloatType(), width)


@register_model(_Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _machine_type(kind.width))


def _pointer(context: Any, builder: Any, kind: Any, width: int, values: Any) -> Any:
    if (kind.dtype, kind.ndim, kind.layout) != (types.float32, 2, "C"):
        raise TypeError(f"SIMD operations need a C-ordered float32 matrix, not {kind}")
    array, row, column = values[:3]
    made = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        last = builder.add(column, column.type(width - 1))
        cgutils.get_item_pointer(context, builder, kind, made, [row, last], boundscheck=True)
    first = cgutils.get_item_pointer(context, builder, kind, made, [row, column])
    return builder.bitcast(first, _machine_type(width).as_pointer())


def aligned(array: np.ndarray) -> np.ndarray:
    """A read-only float32 copy that starts on a cache line."""
    room = np.empty(4 * array.size + _LINE, np.uint8)
    copy = np.frombuffer(room, np.float32, array.size, -room.ctypes.data % _LINE)
    copy[:] = array.ravel()
    copy.flags.writeable = False
    return copy.reshape(array.shape)


def _allocator(cleared: bool) -> Any:
    @intrinsic
    def allocate(typing: Any, rows: Any, columns: Any) -> Any:
        """A float32 matrix that starts on a cache line."""
        kind = types.float32[:, ::1]

        def emit(context: Any, builder: Any, signature: Any, shape: Any) -> Any:
            item = shape[0].type(4)
            row = builder.mul(shape[1], item)
            size = builder.mul(shape[0], row)
            owner = context.nrt.meminfo_alloc_aligned(builder, size, _LINE)
            data = context.nrt.meminfo_data(builder, owner)
            if cleared:
                cgutils.memset(builder, data, size, 0)
            made = context.make_array(kind)(context, builder)
            data = builder.bitcast(data, made.data.type)
            return populate_array(made, data, shape, [row, item], item, owner)._getvalue()

        return kind(types.intp, types.intp), emit

    return allocate


def _loader(width: int) -> Any:
    @intrinsic
    def load(typing: Any, array: Any, row: Any, column: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.load(_pointer(context, builder, array, width, values), align=4)

        return _Vector(width)(array, types.intp, types.intp), emit

    return load


def _broadcaster(width: int) -> Any:
    @intrinsic
    def broadcast(typing: Any, number: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            index, unset = ir.IntType(32), _machine_type(width)(ir.Undefined)
            first = builder.insert_element(unset, values[0], index(0))
            return builder.shuffle_vector(first, first, ir.VectorType(index, width)(None))

        return _Vector(width)(types.float32), emit

    return broadcast


@intrinsic
def store(typing: Any, array: Any, row: Any, column: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[-1], _pointer(context, builder, array, vector.width, values), align=4)
        return context.get_dummy_value()

    return types.none(array, types.intp, types.intp, vector), emit


@intrinsic
def sqrt(typing: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind, name = _machine_type(vector.width), f"llvm.sqrt.v{vector.width}f32"
        function = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(kind, [kind]), name
        )
        return builder.call(function, values)

    return vector(vector), emit


def _binary(operation: Callable[[Any, Any, Any], Any]) -> Any:
    @intrinsic
    def apply(typing: Any, a: Any, b: Any) -> Any:
        return a(a, a), lambda _, builder, __, values: operation(builder, *values)

    return apply


empty, zeros = _allocator(False), _allocator(True)
load, load_wide = _loader(WIDTH), _loader(WIDE)
broadcast, broadcast_wide = _broadcaster(WIDTH), _broadcaster(WIDE)
add = _binary(lambda builder, a, b: builder.fadd(a, b))
multiply = _binary(lambda builder, a, b: builder.fmul(a, b))
divide = _binary(lambda builder, a, b: builder.fdiv(a, b))
maximum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
