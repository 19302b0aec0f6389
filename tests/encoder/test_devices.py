import json
import os
from pathlib import Path

import numpy as np
import pytest

import fastsumm
from fastsumm import Encoder, FastsummError
from fastsumm.encoder import runtime
from fastsumm.encoder.batches import Rows, feed
from tests.samples import SENTENCES, TEXT


@pytest.fixture
def one_gpu(monkeypatch):
    """A driver that shows one GPU, and sessions that claim the providers in the returned list."""
    real, claimed = runtime.onnxruntime.InferenceSession, [runtime.CUDA]

    def session(graph, options, providers, enable_fallback):
        assert not enable_fallback
        made = real(graph, options, ["CPUExecutionProvider"])
        made.get_providers, made.asked = lambda: claimed, providers
        return made

    monkeypatch.setattr(runtime, "gpu_count", lambda: 1)
    monkeypatch.setattr(runtime.onnxruntime, "InferenceSession", session)
    monkeypatch.setattr(runtime.onnxruntime, "get_available_providers", lambda: [runtime.CUDA])
    monkeypatch.setattr(runtime.onnxruntime, "preload_dlls", lambda: print("no libcublas"))
    runtime._trial_session.cache_clear()
    yield claimed
    runtime._trial_session.cache_clear()


def test_without_a_gpu_cuda_is_an_error_and_auto_is_the_cpu(tiny, monkeypatch):
    monkeypatch.setattr(runtime, "gpu_count", lambda: 0)
    with pytest.raises(FastsummError, match="no NVIDIA driver"):
        fastsumm.summarize(TEXT, method="cluster", model=tiny, device="cuda")
    assert (
        "device=cpu precision=fp32"
        in fastsumm.summarize(TEXT, method="cluster", model=tiny).signature
    )


def test_with_a_gpu_auto_is_cuda_in_fp16(tiny, one_gpu):
    encoder = Encoder(tiny)
    assert encoder.signature.endswith("device=cuda precision=fp16")
    ((provider, settings),) = encoder._loaded._session.asked
    assert (provider, settings["device_id"], settings["use_tf32"]) == (runtime.CUDA, 0, 0)
    assert settings["sdpa_kernel"] > 0 and not settings["sdpa_kernel"] & 8  # chosen, not cuDNN's
    np.testing.assert_allclose(
        encoder.encode(SENTENCES), Encoder(tiny, device="cpu").encode(SENTENCES), atol=0.01
    )
    assert Encoder(tiny, precision="int8").device == "cpu"
    with pytest.raises(FastsummError, match="no GPU 1"):
        Encoder(tiny, device="cuda:1")


def test_a_session_that_falls_back_to_the_cpu_is_an_error(tiny, one_gpu, capsys):
    one_gpu[:] = ["CPUExecutionProvider"]
    with pytest.raises(FastsummError, match=r"no libcublas.*cuda extra"):
        Encoder(tiny, device="cuda")
    assert Encoder(tiny).device == "cpu"
    assert capsys.readouterr().out == ""


def test_a_runtime_without_cuda_is_named(tiny, one_gpu, monkeypatch):
    monkeypatch.setattr(runtime.onnxruntime, "get_available_providers", list)
    with pytest.raises(FastsummError, match="no CUDA provider"):
        Encoder(tiny, device="cuda")


@pytest.mark.parametrize(
    "message",
    [
        "BFCArena: Failed to allocate memory for requested buffer",
        "BFCArena: Available memory of 3143424 is smaller than requested bytes of 4096000",
        "CUBLAS failure 3: the resource allocation failed ; GPU=0 ; expr=cublasCreate(&handle)",
    ],
)
def test_batches_are_halved_until_they_fit_in_memory(tiny, one_gpu, message):
    encoder = Encoder(tiny, device="cuda")
    expected, run, most, sizes = encoder.encode(SENTENCES), encoder._loaded._session.run, 2, []

    def cramped(outputs, feed):
        sizes.append(len(feed["lengths"]))
        if sizes[-1] > most:
            raise RuntimeError(message)
        return run(outputs, feed)

    encoder._loaded._session.run = cramped
    np.testing.assert_allclose(encoder.encode(SENTENCES), expected, atol=0.01)
    assert sizes[:2] == [6, 3] and max(sizes[2:]) <= 2
    sizes.clear()
    encoder.encode(SENTENCES)
    assert max(sizes) <= 2
    most = 0
    with pytest.raises(FastsummError, match="no memory left"):
        encoder.encode(SENTENCES)


@pytest.mark.gpu
def test_every_node_of_the_fp16_graph_runs_on_a_real_gpu(tiny, tmp_path):
    if problem := runtime.cuda_problem(0):
        pytest.skip(f"no GPU: {problem}")
    session = runtime.open_session(
        Encoder(tiny, device="cuda")._loaded._graph, "cuda:0", tmp_path / "p"
    )
    session.run(None, feed(Rows(np.int32([2, 5, 3, 2, 3]), np.int32([3, 2])), "pieces"))
    events = json.loads(Path(session.end_profiling()).read_bytes())
    assert {e["args"].get("provider") for e in events if e["cat"] == "Node"} == {runtime.CUDA}


@pytest.mark.gpu
def test_a_real_gpu_that_runs_out_of_memory_gets_smaller_batches(tiny, monkeypatch):
    if problem := runtime.cuda_problem(0):
        pytest.skip(f"no GPU: {problem}")
    sentences = [f"{SENTENCES[0] * 4} {n}" for n in range(2000)]
    expected, real = (
        Encoder(tiny, device="cuda").encode(sentences),
        runtime.onnxruntime.InferenceSession,
    )

    def cramped(graph, options, providers, **more):
        providers[0][1]["gpu_mem_limit"] = 2**23
        return real(graph, options, providers, **more)

    monkeypatch.setattr(runtime.onnxruntime, "InferenceSession", cramped)
    encoder = Encoder(tiny, device="cuda")
    before = encoder._loaded._capacity
    np.testing.assert_allclose(encoder.encode(sentences), expected, atol=0.02)
    assert encoder._loaded._capacity < before


def test_telemetry_is_off():
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_doctor_reports_clashing_wheels(cli, monkeypatch):
    monkeypatch.setattr(runtime, "installed_wheels", lambda: {"onnxruntime-gpu": "1"})
    status, out, _ = cli("doctor")
    assert status == 0 and all(word in out for word in ("numba", "cuda", "kernel cache"))
    monkeypatch.setattr(
        runtime, "installed_wheels", lambda: {"onnxruntime": "1", "onnxruntime-gpu": "1"}
    )
    status, out, _ = cli("doctor")
    assert status == 1 and "uninstall both" in out


@pytest.mark.gpu
@pytest.mark.parametrize(("precision", "error"), [("fp32", 1e-4), ("fp16", 0.02)])
def test_a_real_gpu_agrees_with_the_cpu(tiny, precision, error):
    if problem := runtime.cuda_problem(0):
        pytest.skip(f"no GPU: {problem}")
    sentences = [*SENTENCES, "", "a " * 500]
    found = Encoder(tiny, device="cuda", precision=precision).encode(sentences)
    np.testing.assert_allclose(found, Encoder(tiny, device="cpu").encode(sentences), atol=error)
