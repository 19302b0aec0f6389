"""MPNet (Song et al. 2020): attention scores get a bias for the distance between two tokens."""

import numpy as np

from fastsumm.encoder.architectures.base import Architecture

_EXACT, _A_SIDE, _FARTHEST = 8, 16, 128


def _buckets(offsets: np.ndarray) -> np.ndarray:
    """T5's buckets (Raffel et al. 2020): one for each short distance, then ever wider ones."""
    distances = np.abs(offsets)
    share = np.log2(np.maximum(distances, _EXACT) / _EXACT) / np.log2(_FARTHEST / _EXACT)
    far = np.minimum(_EXACT + (share * (_A_SIDE - _EXACT)).astype(int), _A_SIDE - 1)
    return np.where(distances < _EXACT, distances, far) + _A_SIDE * (offsets > 0)


MPNET = Architecture(
    "mpnet.",
    weight_names={
        ".attn.q.": ".self.query.",
        ".attn.k.": ".self.key.",
        ".attn.v.": ".self.value.",
        ".attn.o.": ".output.dense.",
        ".attention.LayerNorm.": ".attention.output.LayerNorm.",
    },
    token_types=False,
    padding_id=lambda config: 1,
    relative_buckets=_buckets,
)
