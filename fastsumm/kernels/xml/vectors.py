"""Look at 32 bytes or code points at once. LLVM splits a vector that a processor cannot hold."""

import functools
import inspect
import struct
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fastsumm.kernels.xml.buffers import BufferType, pointer

STEP, PADDING = 32, 128
_ODD = 0x5851F42D4C957F2D
_MASK, _LONG = ir.IntType(STEP), ir.IntType(64)


def key_of(name: str) -> int:
    """As ``digest`` gives it. A longer name's key is the sum for its parts."""
    data, total = name.encode(), 0
    for at in range(0, len(data), STEP):
        key = len(data) - at
        for word in struct.unpack("<4Q", data[at : at + STEP].ljust(STEP, b"\0")):
            key = (key ^ word) * _ODD % 2**64
            key ^= key >> 32
        total += key
    return (total + 2**63) % 2**64 - 2**63


class _Code:
    """What the operations below are written in. Numba's bounds checks hold here too."""

    def __init__(self, context: Any, builder: Any) -> None:
        self._context, self.builder = context, builder

    def pointer(self, buffer: Any, at: Any, count: Any) -> Any:
        if self._context.enable_boundscheck:
            pointer(self._context, self.builder, buffer, self.builder.add(at, count))
        return pointer(self._context, self.builder, buffer, at)

    def _place(self, buffer: Any, at: Any) -> Any:
        first = self.pointer(buffer, at, _LONG(STEP))
        return self.builder.bitcast(first, ir.VectorType(_entry_type(buffer), STEP).as_pointer())

    def load(self, buffer: Any, at: Any) -> Any:
        return self.builder.load(self._place(buffer, at), align=1)

    def store(self, buffer: Any, at: Any, vector: Any) -> None:
        wide = self.builder.zext(vector, ir.VectorType(_entry_type(buffer), STEP))
        self.builder.store(wide, self._place(buffer, at), align=1)

    def equal(self, vector: Any, other: Any) -> Any:
        """A bit for each entry, as in ``among``."""
        return self.builder.bitcast(self.builder.icmp_unsigned("==", vector, other), _MASK)

    def spread(self, value: Any, kind: Any) -> Any:
        first = self.builder.insert_element(
            kind(None), self.builder.trunc(value, kind.element), _MASK(0)
        )
        return self.builder.shuffle_vector(first, first, ir.VectorType(_MASK, STEP)(None))

    def among(self, vector: Any, *ranges: str) -> Any:
        """Each range is one character, or its first and its last."""
        build, kind = self.builder, vector.type
        shifted = (build.sub(vector, kind(ord(each[0]))) for each in ranges)
        widths = (kind(ord(each[-1]) - ord(each[0])) for each in ranges)
        inside = map(functools.partial(build.icmp_unsigned, "<="), shifted, widths)
        return build.bitcast(functools.reduce(build.or_, inside), _MASK)

    def leading(self, mask: Any) -> Any:
        """How many entries from the first on have their bit set."""
        return self.builder.cttz(
            self.builder.not_(self.builder.zext(mask, _LONG)), ir.IntType(1)(1)
        )

    def plain(self, vector: Any, until: Any) -> Any:
        special = self.builder.or_(
            self.among(vector, "<", "&", "]"), self.equal(vector, self.spread(until, vector.type))
        )
        return self.leading(
            self.builder.and_(self.among(vector, " ~", "\t\n"), self.builder.not_(special))
        )


def _entry_type(buffer: Any) -> Any:
    return buffer.type.elements[0].pointee


def _operation(emit: Callable[..., Any]) -> Any:
    """An intrinsic from buffers and integers to an integer."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(_Code(context, builder), *values)

    def typed(typing: Any, *kinds: Any) -> Any:
        taken = (kind if isinstance(kind, BufferType) else types.int64 for kind in kinds)
        return types.int64(*taken), lower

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
    return code.leading(code.equal(code.load(data, at), code.load(data, other)))


@_operation
def digest(code: _Code, data: Any, at: Any, length: Any) -> Any:
    """A key for up to STEP characters. Only their low bytes count."""
    build, kind = code.builder, ir.VectorType(ir.IntType(8), STEP)
    count = build.select(build.icmp_signed("<", length, _LONG(STEP)), length, _LONG(STEP))
    within = build.icmp_signed("<", kind(list(range(STEP))), code.spread(count, kind))
    vector = build.select(within, build.trunc(code.load(data, at), kind), kind(None))
    words, key = build.bitcast(vector, ir.VectorType(_LONG, STEP // 8)), length
    for index in range(STEP // 8):
        key = build.mul(build.xor(key, build.extract_element(words, _MASK(index))), _LONG(_ODD))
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
    cgutils.raw_memmove(code.builder, target, source, count, _entry_type(codes).width // 8)
    return code.builder.add(to, count)
