"""Words as 64-bit keys, and the two kinds of table that hold them.

Keys are stored in background and weight files: changing a constant here changes those formats.
"""

import numpy as np

from fastsumm.kernels.jit import kernel, leaf

SEED = 0x2545F4914F6CDD1D
PRIME = 0x100000001B3
_ODD = 0x5851F42D4C957F2D
_LOW = 0xFFFFFFFF


@leaf
def finish(key: int) -> int:
    """Spread a running FNV-1a hash over all 64 bits."""
    key = (key ^ ((key >> 32) & _LOW)) * _ODD
    return key ^ ((key >> 32) & _LOW)


@leaf
def pair_key(left: int, right: int) -> int:
    return finish((left * _ODD) ^ right)


def word_key(word: str) -> int:
    """The key that the kernels give a folded word, for tables built in Python."""
    key = SEED
    for letter in word:
        key = (key ^ ord(letter)) * PRIME % 2**64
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
def look_up(table: np.ndarray, key: int) -> int:
    """The key's value, or 0."""
    slot = 1 + (((key >> 32) & _LOW) * table[0] >> 32)
    entry, mark = table[np.uint64(slot)], key << 32
    while (entry != 0) & ((entry ^ mark) >> 32 != 0):
        slot += 1
        entry = table[np.uint64(slot)]
    return entry & _LOW


@leaf
def prefetch(table: np.ndarray, keys: np.ndarray, scratch: np.ndarray) -> None:
    """Bring the keys' home slots into the cache. Unlike look-ups, these reads overlap."""
    for at in range(len(keys)):
        scratch[at] = table[np.uint64(1 + (((keys[at] >> 32) & _LOW) * table[0] >> 32))]


@kernel
def look_up_all(table: np.ndarray, keys: np.ndarray) -> np.ndarray:
    values = np.empty(len(keys), np.int64)
    for at in range(len(keys)):
        values[at] = look_up(table, keys[at])
    return values
