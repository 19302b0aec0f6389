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


def feed(
    rows: Sequence[Sequence[int]], pooling: str, unpooled: int = 0, padding_id: int = -1
) -> dict[str, np.ndarray]:
    """The first ``unpooled`` tokens of each row are a prompt that pooling leaves out."""
    lengths = np.fromiter(map(len, rows), np.int32, len(rows))
    columns = np.arange(padded_width(int(lengths.max())), dtype=np.int32)
    real = columns < lengths[:, None]
    firsts = np.cumsum(lengths, dtype=np.int32) - lengths
    slots = np.flatnonzero(real).astype(np.int32)
    ids = np.fromiter(itertools.chain.from_iterable(rows), np.int32, len(slots))
    positions = slots % len(columns)
    if padding_id >= 0 and (spelled := ids == padding_id).any():  # a text may hold "<pad>"
        before = np.cumsum(spelled, dtype=np.int32) - spelled
        positions = np.where(spelled, -1, positions - before + before[firsts].repeat(lengths))
    shares = [_shares(mode, columns, lengths[:, None], unpooled) for mode in pooling.split("+")]
    return {
        "ids": ids,
        "positions": positions,
        "slot_of_token": slots,
        "token_of_slot": firsts[:, None] + columns * real,
        "lengths": lengths,
        "shares": np.stack(shares, axis=1, dtype=np.float32),
    }


def _shares(mode: str, columns: np.ndarray, lengths: np.ndarray, unpooled: int) -> np.ndarray:
    """(sentences, width): each token's weight in its sentence's vector."""
    first, last = np.minimum(unpooled, lengths - 1), lengths - 1
    if mode == "cls":
        last = first
    elif mode == "lasttoken":
        first = last
    elif mode == "pieces":  # a sentence without word pieces keeps [CLS] and [SEP]
        first, last = first + (lengths > 2), last - (lengths > 2)
    pooled = (columns >= first) & (columns <= last)
    weights = pooled * (columns + 1) if mode == "weightedmean" else pooled
    totals = weights.sum(axis=1, keepdims=True)
    return weights / (np.sqrt(totals) if mode == "mean_sqrt_len" else totals)
