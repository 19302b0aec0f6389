"""Look at 32 bytes or code points at once. LLVM splits a vector that a processor cannot hold."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

STEP, PADDING = 32, 128
ODD = 0x5851F42D4C957F2D
_MASK, _LONG = ir.IntType(STEP), ir.IntType(64)


class _Code:
    """What the operations below are written in. Numba's bounds checks hold here too."""

    def __init__(self, context: Any, builder: Any) -> None:
        self._context, self.builder = context, builder

    def pointer(self, array: Any, at: Any, count: Any) -> Any:
        if self._context.enable_boundscheck:
            for index in (at, self.builder.add(at, count)):
                cgutils.do_boundscheck(self._context, self.builder, index, array.nitems)
        return self.builder.gep(array.data, [at])

    def _place(self, array: Any, at: Any) -> Any:
        first = self.pointer(array, at, _LONG(STEP))
        return self.builder.bitcast(
            first, ir.VectorType(array.data.type.pointee, STEP).as_pointer()
        )

    def load(self, array: Any, at: Any) -> Any:
        return self.builder.load(self._place(array, at), align=1)

    def store(self, array: Any, at: Any, vector: Any) -> None:
        wide = self.builder.zext(vector, ir.VectorType(array.data.type.pointee, STEP))
        self.builder.store(wide, self._place(array, at), align=1)

    def where(self, vector: Any, relation: str, value: Any) -> Any:
        """A bit for each entry. The comparison is signed, so bytes past ASCII are the lowest."""
        if not isinstance(value.type, ir.VectorType):
            value = self.spread(value, vector.type)
        return self.builder.bitcast(self.builder.icmp_signed(relation, vector, value), _MASK)

    def spread(self, value: Any, kind: Any) -> Any:
        first = self.builder.insert_element(
            kind(None), self.builder.trunc(value, kind.element), _MASK(0)
        )
        return self.builder.shuffle_vector(first, first, ir.VectorType(_MASK, STEP)(None))

    def among(self, vector: Any, *ranges: str) -> Any:
        """Each range is one character, or its first and its last."""
        masks = (
            self.builder.and_(
                self.where(vector, ">=", vector.type([ord(each[0])] * STEP)),
                self.where(vector, "<=", vector.type([ord(each[-1])] * STEP)),
            )
            for each in ranges
        )
        return functools.reduce(self.builder.or_, masks)

    def leading(self, mask: Any) -> Any:
        """How many entries from the first on have their bit set."""
        return self.builder.cttz(
            self.builder.not_(self.builder.zext(mask, _LONG)), ir.IntType(1)(1)
        )

    def plain(self, vector: Any, until: Any) -> Any:
        special = self.builder.or_(
            self.among(vector, "<", "&", "]"), self.where(vector, "==", until)
        )
        return self.leading(
            self.builder.and_(self.among(vector, " ~", "\t\n"), self.builder.not_(special))
        )


def _operation(emit: Callable[..., Any]) -> Any:
    """An intrinsic from contiguous 1-dimensional arrays and integers to an integer."""

    def typed(typing: Any, *kinds: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            made = (
                context.make_array(kind)(context, builder, v) if kind != types.int64 else v
                for kind, v in zip(signature.args, values, strict=True)
            )
            return emit(_Code(context, builder), *made)

        return types.int64(
            *(k if isinstance(k, types.Array) else types.int64 for k in kinds)
        ), lower

    typed.__signature__ = inspect.signature(emit)  # type: ignore[attr-defined]
    return intrinsic(typed)


@_operation
def plain_length(code: _Code, data: Any, at: Any, until: Any) -> Any:
    """How many bytes, up to STEP, are ASCII that stands for itself and is not ``until``."""
    return code.plain(code.load(data, at), until)


@_operation
def copy_plain(code: _Code, data: Any, at: Any, until: Any, codes: Any, to: Any) -> Any:
    """The same, and writes them as code points."""
    code.store(codes, to, vector := code.load(data, at))
    return code.plain(vector, until)


@_operation
def count_visible(code: _Code, data: Any, at: Any, length: Any) -> Any:
    visible = code.builder.zext(code.among(code.load(data, at), "!~"), _LONG)
    within = code.builder.sub(code.builder.shl(_LONG(1), length), _LONG(1))
    return code.builder.ctpop(code.builder.and_(visible, within))


@_operation
def name_length(code: _Code, data: Any, at: Any) -> Any:
    """How many bytes, up to STEP, may stand in an ASCII name without a prefix."""
    return code.leading(code.among(code.load(data, at), "az", "AZ", "09", "-.", "_"))


@_operation
def common_length(code: _Code, data: Any, at: Any, other: Any) -> Any:
    return code.leading(code.where(code.load(data, at), "==", code.load(data, other)))


@_operation
def digest(code: _Code, data: Any, at: Any, length: Any) -> Any:
    """A key for up to STEP characters, as ``vocabulary`` makes it. Only their low bytes count."""
    build, kind = code.builder, ir.VectorType(ir.IntType(8), STEP)
    count = build.select(build.icmp_signed("<", length, _LONG(STEP)), length, _LONG(STEP))
    within = build.icmp_signed("<", kind(list(range(STEP))), code.spread(count, kind))
    vector = build.select(within, build.trunc(code.load(data, at), kind), kind(None))
    words, key = build.bitcast(vector, ir.VectorType(_LONG, STEP // 8)), length
    for index in range(STEP // 8):
        key = build.mul(build.xor(key, build.extract_element(words, _MASK(index))), _LONG(ODD))
        key = build.xor(key, build.lshr(key, _LONG(32)))
    return key


@_operation
def copy_words(code: _Code, codes: Any, at: Any, out: Any, to: Any) -> Any:
    """Copy up to STEP code points while they are ASCII words with single spaces between."""
    build = code.builder
    code.store(out, to, vector := code.load(codes, at))
    visible = code.among(vector, "!~")
    between = build.and_(code.among(vector, " "), build.lshr(visible, _MASK(1)))
    return code.leading(build.or_(visible, between))


@_operation
def move(code: _Code, codes: Any, start: Any, end: Any, to: Any) -> Any:
    """Move ``codes[start:end]``, of any length, to ``to``; gives its new end."""
    count = code.builder.sub(end, start)
    target, source = code.pointer(codes, to, count), code.pointer(codes, start, count)
    cgutils.raw_memmove(code.builder, target, source, count, codes.data.type.pointee.width // 8)
    return code.builder.add(to, count)
