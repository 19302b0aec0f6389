import numpy as np
import pytest

from fastsumm.kernels import windows
from fastsumm.kernels.jit import inner, kernel


def uncached(function, **options):
    compiled = kernel(function, **options)
    compiled._cache.save_overload = lambda signature, result: None
    return compiled


@uncached
def digits_and_shifted(codes, at, cells):
    window = windows.window32(codes, at)
    windows.write(cells, 0, windows.mapped(window, 48, 57, 100, 7))
    mask = windows.between(window, 48, 57)
    return mask, windows.lowest_bit(mask), windows.bit_count(mask)


@pytest.mark.parametrize("size", [1, 31, 32, 33, 70])
def test_a_window_equals_a_slice_padded_with_zeros(size):
    codes = np.random.default_rng(size).choice([47, 48, 57, 58, 0x10030], size + 32)
    codes, cells = codes.astype(np.uint32)[:size], np.empty(32, np.uint16)
    for at in range(size + 1):
        own = np.pad(codes[at:], (0, 32))[:32]
        places = np.flatnonzero((own >= 48) & (own <= 57)).tolist()
        expected = sum(1 << place for place in places), min(places, default=64), len(places)
        assert digits_and_shifted(codes, at, cells) == expected
        assert cells.tolist() == [own[i] + 100 if i in places else 7 for i in range(32)]


def test_bounds_checks_reach_into_helpers_and_windows():
    @inner(boundscheck=True)
    def copy(codes, cells, at, to):
        windows.write(cells, to, windows.window8(codes, codes[at]))

    entry = uncached(lambda codes, cells, at, to: copy(codes, cells, at, to))
    codes, cells = np.array([0, 9], np.uint32), np.ones(8, np.uint16)
    entry(codes, cells, 0, 0)
    assert cells.tolist() == [0, 9, 0, 0, 0, 0, 0, 0]
    for at, to in ((2, 0), (1, 0), (0, 1)):
        with pytest.raises(IndexError):
            entry(codes, cells, at, to)
