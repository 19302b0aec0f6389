"""The one place that imports onnxruntime, chooses a device and creates sessions."""

import contextlib
import ctypes
import functools
import importlib.metadata
import io
import os
import sys
from pathlib import Path
from typing import Any

from fastsumm.errors import DeviceError, ModelError, first_line

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when onnxruntime is imported

import onnxruntime

CUDA = "CUDAExecutionProvider"
_FATAL_ONLY = 4  # failures reach the caller as exceptions; the log would print them too
# Every attention kernel but cuDNN's (bit 8). From Hopper on onnxruntime would prefer that one, and
# it builds a plan for each new batch shape, which takes far longer than the batch.
_ATTENTION_KERNELS = 0b1110111
_OUT_OF_MEMORY = (
    "failed to allocate",
    "out of memory",
    "alloc_failed",
    "bad_alloc",
    "is smaller than requested bytes",
    "resource allocation failed",  # cuBLAS
)


def installed_wheels() -> dict[str, str]:
    found = {}
    for name in ("onnxruntime", "onnxruntime-gpu"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            found[name] = importlib.metadata.version(name)
    return found


def gpu_count() -> int:
    """Ask the driver: the GPU wheel lists CUDA as available whether or not there is a GPU."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return 0
    count = ctypes.c_int(0)
    failed = driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count))
    return 0 if failed else count.value


def cuda_problem(index: int) -> str | None:
    """What keeps GPU ``index`` from working, or None."""
    if (count := gpu_count()) == 0:
        return "no NVIDIA driver or no visible GPU (see nvidia-smi and CUDA_VISIBLE_DEVICES)"
    if index >= count:
        return f"there is no GPU {index}: this machine shows {count}"
    if CUDA not in onnxruntime.get_available_providers():
        return (
            "this onnxruntime has no CUDA provider; run `pip uninstall onnxruntime "
            "onnxruntime-gpu`, then install fastsumm's cuda extra"
        )
    return _trial_session(index)


@functools.cache
def _trial_session(index: int) -> str | None:
    from onnx import TensorProto, helper

    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [1]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Relu", ["x"], ["y"])], "trial", [x], [y])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnxruntime.set_default_logger_severity(_FATAL_ONLY)
    with contextlib.redirect_stdout(io.StringIO()) as said:  # it prints its failures
        onnxruntime.preload_dlls()
    try:
        _session(model.SerializeToString(), f"cuda:{index}", None)
    except Exception as error:  # onnxruntime's error classes share no base
        cause = said.getvalue().partition("\n")[0] or first_line(error)
        return f"the CUDA libraries did not load ({cause}); install fastsumm's cuda extra"
    return None


def choose_device(device: str, precision: str | None) -> str:
    """``cpu`` or ``cuda:N``. A GPU that was asked for and does not work is an error."""
    if device == "cpu" or (device == "auto" and precision == "int8"):
        return "cpu"
    index = int(device.partition(":")[2] or 0)
    problem = cuda_problem(index)
    if problem is None:
        return f"cuda:{index}"
    if device == "auto":
        return "cpu"
    raise DeviceError(f"device {device} cannot be used: {problem}; or choose device cpu")


def open_session(
    graph: Path, device: str, profile: Path | None = None, optimize: bool = False
) -> Any:
    """``optimize`` is for a graph that fastsumm did not write."""
    try:
        return _session(str(graph), device, profile, optimize)
    except DeviceError:
        raise
    except Exception as error:
        if is_out_of_memory(error):
            raise DeviceError(f"{graph}: the model does not fit in {device}'s memory") from error
        raise ModelError(
            f"{graph}: cannot load it ({first_line(error)}); delete its folder and export again"
        ) from error


def _session(graph: str | bytes, device: str, profile: Path | None, optimize: bool = False) -> Any:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    # The encoder runs a batch on each core. That scales better than threads inside operators,
    # and leaves no pool spinning between calls.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # shapes seldom repeat, and each would keep a plan
    if not optimize:  # ours is written as it should run; the slower fused operators would return
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    if profile:
        options.enable_profiling, options.profile_file_prefix = True, str(profile)
    providers: list[Any] = ["CPUExecutionProvider"]
    if device != "cpu":
        # Without use_tf32=0, float32 products on CUDA keep only ten bits of each factor.
        settings = {"use_tf32": 0, "sdpa_kernel": _ATTENTION_KERNELS}
        providers = [(CUDA, {"device_id": int(device.partition(":")[2]), **settings})]
    session = onnxruntime.InferenceSession(graph, options, providers, enable_fallback=False)
    if device != "cpu" and CUDA not in session.get_providers():
        raise DeviceError(f"onnxruntime could not start on {device}; run `fastsumm doctor`")
    return session


def is_out_of_memory(error: BaseException) -> bool:
    return isinstance(error, MemoryError) or any(s in str(error).lower() for s in _OUT_OF_MEMORY)
