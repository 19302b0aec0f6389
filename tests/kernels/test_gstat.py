import numpy as np
import pytest
from scipy.stats import chi2, chi2_contingency

from fastsumm import kernels
from fastsumm.kernels.gstat import THRESHOLD, surviving_counts
from fastsumm.kernels.hashing import build_table, look_up_all
from tests.naive import weights as naive


@pytest.mark.parametrize(
    ("a", "b", "m", "expected"),
    [(1, 0, 1e6, 10.6068), (2, 0, 1e5, 12.1789), (5, 100, 1e6, 13.8313)],
)
def test_known_values(a, b, m, expected):
    assert kernels.g_statistic([a], 5000, [b], m)[0] == pytest.approx(expected, abs=1e-4)


def test_g_equals_scipys_and_the_twins():
    random = np.random.default_rng(0)
    a, b = random.integers(1, 40, 50), random.integers(0, 3000, 50)
    for x, y, found in zip(a, b, kernels.g_statistic(a, 4000, b, 10**6), strict=True):
        table = [[x, 4000 - x], [y, 10**6 - y]]
        expected = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
        assert found == pytest.approx(expected, abs=1e-7)
        assert found == pytest.approx(naive.g_statistic(x, 4000, y, 10**6), abs=1e-7)
    assert chi2.isf(0.001, 1) == pytest.approx(THRESHOLD)


def test_only_terms_significantly_commoner_than_in_the_background_survive():
    keys = np.random.default_rng(1).integers(-(2**63), 2**63, 3)
    table = build_table(keys[1:], np.array([40_000, 900_000]))
    bigrams = np.array([-1] + [0] * 56 + [1] * 4 + [2] * 40, np.int32)
    counts, kept = surviving_counts(bigrams, keys, table, 1e6)
    assert counts.tolist() == [56, 4, 40]
    assert kept.tolist() == [True, False, False]  # new; as expected; significantly rarer


@pytest.mark.parametrize("size", [0, 1, 5000])
def test_a_table_behaves_as_a_dict(size):
    random = np.random.default_rng(size)
    keys, values = random.integers(-(2**63), 2**63, size + 100), random.integers(1, 2**32, size)
    found = look_up_all(build_table(keys[:size], values), keys)
    assert found.tolist() == [*values.tolist(), *[0] * 100]


def test_a_count_above_its_total_is_refused():
    with pytest.raises(ValueError, match="exceed"):
        kernels.g_statistic([6], 5, [1], 10)
