from benchmarks import cuda_check, guard
from fastsumm.encoder import runtime
from tests.samples import PAPER


def test_the_guard_fails_a_figure_past_its_floor_in_either_direction():
    def figures(**values):
        return {name: {"value": value} for name, value in values.items()}

    assert guard.regressions(figures(lexrank=1000, file=2)) == []
    assert guard.regressions(figures(lexrank=100, file=9, g=float("nan"))) == [
        "lexrank",
        "file",
        "g",
    ]


def test_the_cuda_check_runs_on_a_cpu_and_can_fail(tiny, monkeypatch, capsys):
    arguments = [str(PAPER), f"--model={tiny}", "--rounds=1"]
    monkeypatch.setattr(cuda_check.importlib.util, "find_spec", lambda name: None)
    assert cuda_check.main([*arguments, "--device=cpu"]) == 0
    assert "MultiHeadAttention" in capsys.readouterr().out
    monkeypatch.setattr(cuda_check, "LEAST_COSINE", 1.1)
    assert cuda_check.main([*arguments, "--device=cpu"]) == 1
    monkeypatch.setattr(runtime, "gpu_count", lambda: 0)
    assert "no NVIDIA driver" in cuda_check.main(arguments)
