"""Several integers of an array as one value, which is compared in one step to give a bit mask.

A kernel that walks text by masks takes no branch for each letter. These work only inside kernels,
on 1-dimensional contiguous arrays. LLVM splits a window that is wider than the processor's vectors.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

_INDEX, _LONG = ir.IntType(32), ir.IntType(64)


class _Window(types.Type):
    def __init__(self, bits: int, width: int) -> None:
        super().__init__(f"fastsumm.window{bits}x{width}")
        self.bits, self.width = bits, width

    @property
    def machine_type(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.width)


@register_model(_Window)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.machine_type)


def _element(context: Any, builder: Any, kind: Any, values: Any, span: int) -> tuple[Any, Any]:
    """The address of ``array[at]``, and the number of elements from there on."""
    if (kind.ndim, kind.layout) != (1, "C"):
        raise TypeError(f"a window needs a contiguous 1-dimensional array, not {kind}")
    array, at = context.make_array(kind)(context, builder, values[0]), values[1]
    if context.enable_boundscheck:
        limit = builder.add(builder.sub(array.nitems, at.type(span)), at.type(1))
        cgutils.do_boundscheck(context, builder, at, limit)
    return builder.gep(array.data, [at]), builder.sub(array.nitems, at)


def _reader(width: int) -> Any:
    @intrinsic
    def read(typing: Any, array: Any, at: Any) -> Any:
        """``array[at : at + width]``, with zeros past the array's end."""
        window = _Window(array.dtype.bitwidth, width)

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            first, left = _element(context, builder, array, values, 0)
            kind = window.machine_type
            source = cgutils.alloca_once_value(builder, builder.bitcast(first, kind.as_pointer()))
            with cgutils.if_unlikely(builder, builder.icmp_signed("<", left, left.type(width))):
                padded = cgutils.alloca_once_value(builder, kind(None))
                cgutils.memcpy(builder, builder.bitcast(padded, first.type), first, left)
                builder.store(padded, source)
            return builder.load(builder.load(source), align=1)

        return window(array, types.intp), emit

    return read


window8, window16, window32 = map(_reader, (8, 16, 32))


def _spread(builder: Any, kind: Any, number: Any) -> Any:
    one = builder.insert_element(kind(ir.Undefined), builder.trunc(number, kind.element), _INDEX(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INDEX, kind.count)(None))


def _inside(builder: Any, window: Any, low: Any, high: Any) -> Any:
    above = builder.sub(window, _spread(builder, window.type, low))
    return builder.icmp_unsigned("<=", above, _spread(builder, window.type, builder.sub(high, low)))


@intrinsic
def between(typing: Any, window: Any, low: Any, high: Any) -> Any:
    """A mask with bit i set if ``low <= window[i] <= high``."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = builder.bitcast(_inside(builder, *values), ir.IntType(window.width))
        return builder.zext(bits, _LONG)

    return types.int64(window, types.int64, types.int64), emit


@intrinsic
def mapped(typing: Any, window: Any, low: Any, high: Any, shift: Any, others: Any) -> Any:
    """``window + shift`` where it is between ``low`` and ``high``, and ``others`` elsewhere."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        own, rest = values[0], values[4]
        rest = rest if others == window else _spread(builder, own.type, rest)
        moved = builder.add(own, _spread(builder, own.type, values[3]))
        return builder.select(_inside(builder, *values[:3]), moved, rest)

    long = types.int64
    return window(window, long, long, long, others if others == window else long), emit


@intrinsic
def write(typing: Any, array: Any, at: Any, window: Any) -> Any:
    """Into ``array`` from ``at`` on, cut to the size of its elements."""
    kind = _Window(array.dtype.bitwidth, window.width).machine_type

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first, _ = _element(context, builder, array, values, window.width)
        narrowed = builder.trunc(values[2], kind)
        builder.store(narrowed, builder.bitcast(first, kind.as_pointer()), align=1)
        return context.get_dummy_value()

    return types.none(array, types.intp, window), emit


@intrinsic
def packed(typing: Any, window: Any) -> Any:
    """The low bytes of a window of 8 as one integer, the first one highest."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (own,) = values
        backwards = builder.shuffle_vector(own, own, ir.VectorType(_INDEX, 8)([*range(7, -1, -1)]))
        return builder.bitcast(builder.trunc(backwards, ir.VectorType(ir.IntType(8), 8)), _LONG)

    return types.int64(window), emit


@intrinsic
def eight_bytes(typing: Any, array: Any, at: Any) -> Any:
    """Those from ``array[at]`` on, as one integer."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first, _ = _element(context, builder, array, values, 64 // array.dtype.bitwidth)
        return builder.load(builder.bitcast(first, _LONG.as_pointer()), align=1)

    return types.int64(array, types.intp), emit


@intrinsic
def lowest_bit(typing: Any, mask: Any) -> Any:
    """Its place; 64 if no bit is set."""
    return types.int64(types.int64), lambda _, builder, __, values: builder.cttz(
        values[0], cgutils.false_bit
    )


@intrinsic
def bit_count(typing: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


@intrinsic
def prefetch(typing: Any, array: Any, at: Any) -> Any:
    """Start to bring ``array.flat[at]`` into the cache. Any ``at`` is harmless."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INDEX, _INDEX, _INDEX])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, _INDEX(0), _INDEX(3), _INDEX(1)])
        return context.get_dummy_value()

    return types.none(array, types.intp), emit
