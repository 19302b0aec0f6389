"""What this machine offers: cores and a place for caches."""

import math
import os
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")


def available_cores() -> int:
    """Cores that this process may use, given its affinity and a container's CPU quota."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            quota, period = map(int, " ".join((_CGROUP / n).read_text() for n in names).split())
        except (OSError, ValueError):  # not this version of cgroups, or a quota of "max"
            continue
        if quota > 0:
            cores = min(cores, math.ceil(quota / period))
    return cores


def cache_folder() -> Path:
    """Where exported encoders, sentence vectors and compiled kernels are kept."""
    if chosen := os.environ.get("FASTSUMM_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "fastsumm")
