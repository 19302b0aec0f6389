"""Words as 64-bit keys, and the two kinds of table that hold them.

Keys are stored in background and weight files: changing a constant here changes those formats.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from fastsumm.kernels.jit import kernel, leaf
from fastsumm.kernels.windows import between, lowest_bit, prefetch, window8

SEED = 0x2545F4914F6CDD1D
_PRIME = 0x100000001B3
_ODD = 0x5851F42D4C957F2D
_LOW = 0xFFFFFFFF


@intrinsic
def times(typing: Any, a: Any, b: Any) -> Any:
    """A product that wraps around. With ``*``, LLVM may assume that none overflows."""
    return types.int64(types.int64, types.int64), lambda _, builder, __, ab: builder.mul(*ab)


@intrinsic
def mix(typing: Any, a: Any, b: Any) -> Any:
    """The high half of the 128-bit product, xor its low half."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        product = builder.mul(*(builder.zext(value, ir.IntType(128)) for value in values))
        high = builder.lshr(product, product.type(64))
        return builder.trunc(builder.xor(product, high), values[0].type)

    return types.int64(types.int64, types.int64), emit


@intrinsic
def extend(typing: Any, key: Any, letter: Any) -> Any:
    """One step of the FNV-1a hash."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.mul(builder.xor(*values), values[0].type(_PRIME))

    return types.int64(types.int64, types.int64), emit


@leaf
def finish(key: int) -> int:
    """Spread a running FNV-1a hash over all 64 bits."""
    key = times(key ^ ((key >> 32) & _LOW), _ODD)
    return key ^ ((key >> 32) & _LOW)


@leaf
def pair_key(left: int, right: int) -> int:
    return finish(times(left, _ODD) ^ right)


def word_key(word: str) -> int:
    """The key that the kernels give a folded word, for tables built in Python."""
    key = SEED
    for letter in word:
        key = (key ^ ord(letter)) * _PRIME % 2**64
    key = (key ^ (key >> 32)) * _ODD % 2**64
    key ^= key >> 32
    return key - 2**64 * (key >= 2**63)


@leaf
def intern(
    keys: np.ndarray, count: int, slots: np.ndarray, ids: np.ndarray, firsts: np.ndarray
) -> int:
    """Number ``keys[:count]`` in order of first appearance; return how many are distinct.

    ``slots`` is scratch space of at least ``table_size(count)``.
    """
    mask = table_size(count) - 1
    for slot in range(mask + 1):
        slots[slot] = -1
    distinct = 0
    for at in range(count):
        key = keys[at]
        slot = key & mask
        first = slots[np.uint64(slot)]
        # New and repeated keys come in no order, so only a collision is left to a branch.
        while keys[np.uint64(at if first < 0 else first)] != key:
            slot = (slot + 1) & mask
            first = slots[np.uint64(slot)]
        new = first < 0
        first = at if new else first
        slots[np.uint64(slot)], firsts[np.uint64(distinct)], ids[at] = first, at, distinct
        ids[at] = ids[np.uint64(first)]
        distinct += new
    return distinct


@leaf
def table_size(count: int) -> int:
    size = 16
    while size < 3 * count:
        size *= 2
    return size


def build_table(keys: np.ndarray, values: np.ndarray, load: float = 0.7) -> np.ndarray:
    """A read-only open-addressed table from distinct keys to values in 1 .. 2**32 - 1.

    A key's high half picks its home slot; a slot holds the key's low half above the value. Slot 0
    holds the number of homes, and the last slot is empty so that probing never wraps.
    """
    homes = int(len(keys) / load) + 1
    order = np.argsort(keys.view(np.uint64))
    keys, values = keys[order], np.minimum(values[order], _LOW).astype(np.int64)
    steps = np.arange(len(keys))
    places = np.maximum.accumulate((((keys >> 32) & _LOW) * homes >> 32) - steps) + steps + 1
    table = np.zeros(max(homes, int(places.max(initial=0))) + 2, np.int64)
    table[0], table[places] = homes, (keys << 32) | values
    table.flags.writeable = False
    return table


@leaf
def _home(table: np.ndarray, key: int) -> int:
    return 1 + (((key >> 32) & _LOW) * table[0] >> 32)


@leaf(forceinline=True)
def look_up(table: np.ndarray, key: int) -> int:
    """The key's value, or 0."""
    slot, mark = _home(table, key), key << 32
    while True:
        window = window8(table, slot)
        found = between(window, mark, mark | _LOW) | between(window, 0, 0)
        if found:
            return table[np.uint64(slot + lowest_bit(found))] & _LOW
        slot += 8


@leaf
def look_up_into(table: np.ndarray, keys: np.ndarray, values: np.ndarray) -> None:
    """Slots are asked for well ahead of their use, so that the waits for memory overlap."""
    for at in range(len(keys)):
        ahead = _home(table, keys[np.uint64(min(at + 32, len(keys) - 1))])
        prefetch(table, ahead)
        prefetch(table, ahead + 7)
        values[at] = look_up(table, keys[at])


@kernel
def look_up_all(table: np.ndarray, keys: np.ndarray) -> np.ndarray:
    values = np.empty(len(keys), np.int64)
    look_up_into(table, keys, values)
    return values
