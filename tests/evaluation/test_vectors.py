import contextlib

import numpy as np
import pytest

import fastsumm
from fastsumm.evaluation.vectors import CachedEncoder
from tests.samples import SENTENCES


@pytest.mark.parametrize("stored", [[], [1], [3, 0], [0, 1, 2, 3]])
def test_stored_and_new_vectors_come_in_the_order_asked(tmp_path, tiny, stored):
    encoder, texts = fastsumm.Encoder(tiny, device="cpu")._loaded, list(SENTENCES[:4])
    with contextlib.closing(CachedEncoder(encoder, tmp_path)) as cached:
        cached.start([texts[at] for at in stored]).result()
        found = cached.start(texts).result()
    np.testing.assert_allclose(found.vectors, encoder.embed(texts).vectors, atol=1e-5)
    assert np.flatnonzero(np.isnan(found.seconds)).tolist() == sorted(stored)
