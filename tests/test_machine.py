import os

import pytest

from fastsumm import machine


@pytest.mark.parametrize(("quota", "cores"), [("max 100000", 8), ("250000 100000", 3)])
def test_cores_respect_affinity_and_a_containers_quota(tmp_path, monkeypatch, quota, cores):
    (tmp_path / "cpu.max").write_text(quota)
    monkeypatch.setattr(machine, "_CGROUP", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    assert machine.available_cores() == cores
