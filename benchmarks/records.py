"""Figures as they were recorded, for each processor."""

import json
from pathlib import Path

import cpuinfo
import numba

HERE = Path(__file__).parent
RESULTS, QUICK_RESULTS = HERE / "results.json", HERE / "quick.json"
NOISE = 1.5  # a busy machine moves a ratio by less than this factor, and a halving by more
_VECTORS = {"avx512_vnni": "AVX-512 VNNI", "avx512f": "AVX-512", "avx2": "AVX2"}


def processor():
    """Virtual machines give many models one brand name, so the numbers are part of it."""
    cpu = cpuinfo.get_cpu_info()
    vectors = [name for flag, name in _VECTORS.items() if flag in cpu.get("flags", ())][:1]
    details = [f"{key} {cpu[key]}" for key in ("family", "model") if key in cpu] + vectors
    name = f"{cpu.get('brand_raw', cpu['arch'])} ({', '.join(details)})"
    return f"{name}, compiled for {target}" if (target := numba.config.CPU_NAME) else name


def load(path):
    return json.loads(path.read_bytes())


def store(path, name, record):
    path.write_text(json.dumps(load(path) | {name: record}, indent=1) + "\n")
