import numpy as np
import pytest

from fastsumm import kernels
from fastsumm.methods.coverage.tf import tf_weights
from fastsumm.text.background import load_background
from fastsumm.text.tokenized import TextOptions, tokenize
from tests.naive import coverage as naive


def solve(sets, weights, lengths, budget):
    indptr = np.cumsum([0, *map(len, sets)])
    return kernels.occams(indptr, [t for s in sets for t in s], weights, lengths, budget).tolist()


def problem(seed, n):
    random = np.random.default_rng(seed)
    sets = [random.integers(0, 3 * n, random.integers(1, 9)).tolist() for _ in range(n)]
    return (
        sets,
        random.random(3 * n),
        random.integers(2, 14, n).tolist(),
        int(random.integers(1, 45)),
    )


@pytest.mark.parametrize("seed", range(40))
def test_occams_equals_its_twin(seed):
    sets, weights, lengths, budget = case = problem(seed, 30)
    picks = solve(*case)
    assert sum(lengths[i] for i in picks) <= budget
    expected = naive.value(sets, weights, naive.occams(*case))
    assert naive.value(sets, weights, picks) == pytest.approx(expected)


def test_occams_comes_close_to_brute_force():
    ratios = []
    for case in (problem(seed, 10) for seed in range(40)):
        if best := naive.brute_force(*case):
            ratios.append(naive.value(*case[:2], solve(*case)) / best)
    assert min(ratios) > 0.8 and max(ratios) < 1 + 1e-9 and np.mean(ratios) > 0.98


def test_the_knapsack_wins_where_both_greedy_runs_leave_room_unused():
    assert solve([[0], [1], [2]], [7, 5, 5], [6, 5, 5], 10) == [1, 2]


def test_the_heaviest_sentence_wins_where_a_short_one_would_block_it():
    assert solve([[0], [1]], [2, 9], [1, 10], 10) == [1]


def test_ties_go_to_the_earlier_sentence_and_no_weight_gives_nothing():
    assert solve([[0, 1, 2], [5, 4, 3]], [0.1, 0.2, 0.3, 0.1, 0.2, 0.3], [3, 3], 3) == [0]
    assert solve([[0], [1]], [0, 0], [1, 1], 5) == []
    assert solve([], [], [], 5) == []


def test_occams_averages_97_percent_of_the_optimum_on_real_papers(dev):
    ratios = []
    for document in dev[::18]:
        tokenized = tokenize(document, TextOptions())
        terms, weights = tokenized.terms, tf_weights(tokenized, load_background())
        rows = np.split(terms.bigrams, terms.indptr[1:])[: tokenized.count]
        sets = [{t for t in row[1:].tolist() if weights[t]} for row in rows]
        case = (sets, weights, terms.word_counts[: tokenized.count].tolist(), 250)
        ratios.append(naive.value(sets, weights, solve(*case)) / naive.optimum(*case))
    assert np.mean(ratios) >= 0.97


@pytest.mark.parametrize(
    "arguments",
    [
        ([0, 1], [5], [1.0], [1], 3),
        ([0, 2], [0], [1.0], [1], 3),
        ([1, 0], [0], [1.0], [1], 3),
        ([0, 1], [0], [-1.0], [1], 3),
        ([0, 1], [0], [1.0], [0], 3),
        ([0, 1], [0], [1.0], [1, 1], 3),
    ],
)
def test_arrays_that_would_be_read_out_of_bounds_are_refused(arguments):
    with pytest.raises(ValueError, match="must"):
        kernels.occams(*arguments)
