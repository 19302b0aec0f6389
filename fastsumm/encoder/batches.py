"""Group token rows into batches and lay each out as the graph's inputs."""

import itertools
from collections.abc import Sequence

import numpy as np

# On the CPU a sentence is padded to the next multiple of this, whatever shares its batch, so its
# vector is the same to the last bit. Only attention pays for the padding.
_WIDTH_STEP = 8


def padded_width(length: int) -> int:
    return -(-length // _WIDTH_STEP) * _WIDTH_STEP


def plan(lengths: Sequence[int], capacity: int, same_width: bool) -> list[list[int]]:
    """Row numbers, longest first, in batches of at most ``capacity`` padded tokens."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    batches = []
    for _, run in itertools.groupby(order, lambda row: same_width and padded_width(lengths[row])):
        rows, done = list(run), 0
        while done < len(rows):
            most = max(1, capacity // padded_width(lengths[rows[done]]))
            left = len(rows) - done
            size = -(-left // -(-left // most))  # even sizes leave no tiny batch at the end
            batches.append(rows[done : done + size])
            done += size
    return batches


def feed(rows: Sequence[Sequence[int]], pooling: str) -> dict[str, np.ndarray]:
    lengths = np.fromiter(map(len, rows), np.int32, len(rows))
    columns = np.arange(padded_width(int(lengths.max())), dtype=np.int32)
    real = columns < lengths[:, None]
    firsts = np.cumsum(lengths, dtype=np.int32) - lengths
    slots = np.flatnonzero(real).astype(np.int32)
    pooled = real
    if pooling == "cls":
        pooled = real & (columns == 0)
    elif pooling == "pieces":  # a sentence without word pieces keeps [CLS] and [SEP]
        inner = (columns > 0) & (columns < lengths[:, None] - 1)
        pooled = np.where(lengths[:, None] > 2, inner, real)
    totals = pooled.sum(axis=1, keepdims=True)
    shares = pooled / (np.sqrt(totals) if pooling == "mean_sqrt_len" else totals)
    return {
        "ids": np.fromiter(itertools.chain.from_iterable(rows), np.int32, len(slots)),
        "positions": slots % len(columns),
        "slot_of_token": slots,
        "token_of_slot": firsts[:, None] + columns * real,
        "lengths": lengths,
        "shares": shares.astype(np.float32)[:, None, :],
    }
