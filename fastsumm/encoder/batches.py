"""Group token rows into batches and lay each out as the graph's inputs."""

import itertools
from typing import Any, NamedTuple

import numpy as np

# On the CPU a sentence is padded to the next multiple of this, whatever shares its batch, so its
# vector is the same to the last bit. Only attention pays for the padding.
_WIDTH_STEP = 8
_MOST_PADDING = 1.2  # slots for each token, on a GPU


class Rows(NamedTuple):
    ids: np.ndarray  # (tokens,) int32, one sentence after another
    lengths: np.ndarray  # (sentences,) int32

    def split(self, groups: list[np.ndarray]) -> list["Rows"]:
        """The sentences that each group numbers, in its order."""
        firsts, parts = np.cumsum(self.lengths) - self.lengths, []
        for group in groups:
            lengths = self.lengths[group]
            places = np.repeat(firsts[group] - (np.cumsum(lengths) - lengths), lengths)
            places += np.arange(len(places))
            parts.append(Rows(self.ids[places], lengths))
        return parts


def padded_width(length: Any) -> Any:
    return -(-length // _WIDTH_STEP) * _WIDTH_STEP


def plan(lengths: np.ndarray, capacity: int, same_width: bool) -> list[np.ndarray]:
    """Row numbers, longest first, in batches of at most ``capacity`` padded tokens.

    Without ``same_width``, unlike rows share a batch as far as little padding allows, since a GPU
    pays for each batch. What fits in one batch is one batch.
    """
    order = np.argsort(-lengths, kind="stable")
    widths = padded_width(lengths[order].astype(np.int64))
    cuts = [*np.flatnonzero(np.diff(widths, prepend=0)).tolist(), len(order)]
    if not same_width and len(order):
        cuts = _few_cuts(widths, cuts, max(capacity, _MOST_PADDING * lengths.sum()))
    batches = []
    for done, end in itertools.pairwise(cuts):
        while left := end - done:
            most = max(1, capacity // int(widths[done]))
            size = -(-left // -(-left // most))  # even sizes leave no tiny batch at the end
            batches.append(order[done : done + size])
            done += size
    return batches


def _few_cuts(widths: np.ndarray, places: list[int], slots: float) -> list[int]:
    """Cut the falling ``widths`` where it saves most, until ``slots`` hold them all."""
    cuts, inner, used = np.array([0, len(widths)]), np.array(places[:-1]), widths[0] * len(widths)
    while used > slots and len(cuts) < len(places):
        after = np.searchsorted(cuts, inner, "right")
        savings = (widths[cuts[after - 1]] - widths[inner]) * (cuts[after] - inner)
        best = savings.argmax()
        cuts, used = np.insert(cuts, after[best], inner[best]), used - savings[best]
    return cuts.tolist()


def feed(
    rows: Rows, pooling: str, unpooled: int = 0, padding_id: int = -1
) -> dict[str, np.ndarray]:
    """The first ``unpooled`` tokens of each row are a prompt that pooling leaves out."""
    ids, lengths = rows
    columns = np.arange(padded_width(int(lengths.max())), dtype=np.int32)
    real = columns < lengths[:, None]
    firsts = np.cumsum(lengths, dtype=np.int32) - lengths
    slots = np.flatnonzero(real).astype(np.int32)
    positions = np.arange(len(ids), dtype=np.int32) - firsts.repeat(lengths)
    if padding_id >= 0 and (spelled := ids == padding_id).any():  # a text may hold "<pad>"
        before = np.cumsum(spelled, dtype=np.int32) - spelled
        positions = np.where(spelled, -1, positions - before + before[firsts].repeat(lengths))
    distinct, numbers = np.unique(lengths, return_inverse=True)
    shares = [_shares(mode, columns, distinct[:, None], unpooled) for mode in pooling.split("+")]
    return {
        "ids": ids,
        "positions": positions,
        "slot_of_token": slots,
        "token_of_slot": firsts[:, None] + columns * real,
        "lengths": lengths,
        "shares": np.stack(shares, axis=1, dtype=np.float32)[numbers],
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
