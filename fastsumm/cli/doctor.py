"""Report versions, devices, caches and clashing packages.

examples:
  fastsumm doctor
  fastsumm doctor --warm    (compile now, as in a container image)
"""

import argparse
import importlib.metadata
import platform
from pathlib import Path

from fastsumm.encoder.spec import FORMAT
from fastsumm.errors import first_line
from fastsumm.machine import available_cores, cache_folder
from fastsumm.version import __version__

_PACKAGES = ("numpy", "numba", "scipy", "lxml", "nltk", "tokenizers", "onnx", "huggingface_hub")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--warm", action="store_true", help="compile every method and ROUGE")


def run(arguments: argparse.Namespace) -> int:
    from fastsumm.kernels.jit import cache_roots

    if arguments.warm:
        _warm()
    lines = [("fastsumm", __version__), ("python", platform.python_version())]
    lines += [("cores", str(available_cores())), *((name, _version(name)) for name in _PACKAGES)]
    problems = _runtime(lines)
    for root in cache_roots():
        lines.append(("kernel cache", f"{root} ({len(list(root.glob('*/*.nbc')))} compiled)"))
    lines.append(("cache", f"{cache_folder()} ({_megabytes(cache_folder())})"))
    for folder in sorted(cache_folder().glob("encoders/[!.]*")):
        older = "" if folder.name.endswith(f"-v{FORMAT}") else "; another release's"
        lines.append(("encoder", f"{folder.name} ({_megabytes(folder)}{older})"))
    for name, value in lines + [("problem", problem) for problem in problems]:
        print(f"{name:<16} {value}")
    return 1 if problems else 0


def _runtime(lines: list[tuple[str, str]]) -> list[str]:
    try:
        from fastsumm.encoder import runtime
    except ImportError as error:
        return [f"onnxruntime does not import ({first_line(error)}); reinstall fastsumm"]
    wheels = runtime.installed_wheels()
    problem = runtime.cuda_problem(0)
    lines += wheels.items()
    lines.append(("built providers", ", ".join(runtime.onnxruntime.get_available_providers())))
    lines.append(("cuda", f"not usable: {problem}" if problem else f"{runtime.gpu_count()} GPU(s)"))
    if len(wheels) > 1:
        return [
            "onnxruntime and onnxruntime-gpu overwrite each other's files; "
            "uninstall both, then install onnxruntime-gpu"
        ]
    return []


def _warm() -> None:
    from fastsumm.encoder.int8.session import compile_kernels
    from fastsumm.evaluation.rouge import rouge
    from fastsumm.methods.coverage.weighting import WEIGHTINGS
    from fastsumm.methods.registry import METHODS
    from fastsumm.summarizer import Summarizer

    for name, method in METHODS.items():
        if "encoder" in method.declared():  # any vectors will do, so no model is fetched
            Summarizer(name, encoder=lambda texts: [[len(text), 1] for text in texts]).warmup()
        if method().encoder_options is None:
            Summarizer(name).warmup()
    for weights in WEIGHTINGS:
        Summarizer(weights=weights, solver="als", restarts=1).warmup()
        Summarizer(weights=weights).warmup()
    compile_kernels()
    rouge("Moss grew.", "Moss died.")


def _version(package: str) -> str:
    try:
        return importlib.metadata.version(package)
    except importlib.metadata.PackageNotFoundError:
        return "not installed"


def _megabytes(folder: Path) -> str:
    return f"{sum(p.stat().st_size for p in folder.rglob('*') if p.is_file()) / 1e6:,.0f} MB"
