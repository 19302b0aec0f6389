import contextlib

import numpy as np
import pytest

import fastsumm
from benchmarks import cuda_check, guard, quick, records
from fastsumm.encoder import runtime
from tests.encoder.stand_in import StandInGpu
from tests.samples import PAPER


def figures(ours=1.0, **values):
    return {name: {"value": value, "ours": ours} for name, value in values.items()}


def test_the_guard_fails_a_figure_past_its_floor_in_either_direction():
    assert guard.regressions(figures(lexrank=1000, file=1), {}) == []
    slow = figures(lexrank=100, file=9, g=float("nan"))
    assert guard.regressions(slow, {}) == ["lexrank", "file", "g"]


def test_on_a_recorded_processor_noise_passes_and_a_halving_fails():
    recorded = figures(lexrank=1000, file=0.8)
    assert guard.regressions(figures(lexrank=750, file=1.1), recorded) == []
    assert guard.regressions(figures(lexrank=500, file=1.6), recorded) == ["lexrank", "file"]


def test_the_quick_guard_holds_a_processor_to_its_own_figures_or_to_the_slowest():
    recorded = {"fast": {"a": 1, "b": 1}, "slow": {"a": 3, "b": 1}}
    assert quick.too_slow({"a": 2, "b": 1.4}, quick.ceilings(recorded, "fast")) == ["a"]
    assert quick.too_slow({"a": 5, "b": 2}, quick.ceilings(recorded, "new")) == ["b"]
    assert quick.too_slow({"a": 1}, quick.ceilings(recorded, "fast")) == ["b"]


def test_the_quick_guard_times_all_that_it_has_recorded():
    timed = quick.figures([next(quick.rounds())])
    assert {frozenset(own) for own in records.load(records.QUICK_RESULTS).values()} == {
        frozenset(timed)
    }


def test_the_cuda_check_runs_on_a_cpu_and_can_fail(tiny, monkeypatch, capsys):
    arguments = [str(PAPER), f"--model={tiny}", "--rounds=1"]
    assert cuda_check.main([*arguments, "--device=cpu"]) == 0
    assert "MultiHeadAttention" in capsys.readouterr().out
    monkeypatch.setattr(cuda_check, "LEAST_COSINE", 1.1)
    assert cuda_check.main([*arguments, "--device=cpu"]) == 1
    monkeypatch.setattr(runtime, "gpu_count", lambda: 0)
    assert "no NVIDIA driver" in cuda_check.main(arguments)


@pytest.mark.parametrize(("ours", "passed"), [(0.007, [True, True]), (0.011, [False, False])])
def test_the_cuda_check_holds_speed_to_the_better_peer(monkeypatch, ours, passed):
    monkeypatch.setattr(cuda_check, "seconds", lambda encode, inputs: np.array([encode(inputs)]))
    encoders = {cuda_check.OURS: lambda _: ours, "slow": lambda _: 0.09, "fast": lambda _: 0.03}
    found = cuda_check.speed(cuda_check.MODELS[0], encoders, [["a"]], list("abcde"), rounds=1)
    assert [verdict for verdict, _ in found] == passed


@pytest.mark.parametrize(
    ("room", "passed"), [(200, [True, True]), (10**6, [False, True]), (0, [False])]
)
def test_the_cuda_check_wants_memory_to_run_out_and_the_same_vectors(
    tiny, monkeypatch, room, passed
):
    gpu, corpus = StandInGpu(monkeypatch), [f"The cell {'grew ' * n}." for n in range(40)]

    def refuse(inputs):
        if len(inputs["ids"]) > room:
            raise RuntimeError("CUBLAS failure 3: the resource allocation failed")

    def crowded(device):
        gpu.before = refuse
        return contextlib.nullcontext()

    monkeypatch.setattr(cuda_check, "crowded", crowded)
    encoder = fastsumm.Encoder(tiny, device="cuda")
    found = cuda_check.recovery(encoder, corpus, encoder.encode(corpus))
    assert [verdict for verdict, _ in found] == passed
