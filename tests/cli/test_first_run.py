import subprocess
import sys

import psutil
import pytest

from fastsumm.batch import processes
from fastsumm.cli import first_run
from fastsumm.kernels import jit
from tests.samples import PAPER

SAME_TYPES = """
import sys, types, fastsumm
from fastsumm.cli import first_run
from fastsumm.kernels.coverage import cover
from fastsumm.learned.scoring import weigh
fastsumm.summarize(fastsumm.read(sys.argv[1]))
first_run._compile(types.SimpleNamespace(send=lambda kind, name: print(name)))
print(len(weigh.signatures), len(cover.signatures))
"""


def test_the_helper_compiles_for_the_types_that_a_paper_gives():
    printed = subprocess.check_output([sys.executable, "-c", SAME_TYPES, PAPER], text=True)
    assert printed.split() == [*first_run._LAST, "1", "1"]


@pytest.mark.parametrize(
    ("cores", "start"), [(1, None), (2, None), (2, "pass"), (2, "import time; time.sleep(600)")]
)
def test_one_helper_starts_at_a_miss_and_ends_with_the_command(monkeypatch, cores, start):
    monkeypatch.setattr(first_run, "available_cores", lambda: cores)
    monkeypatch.setattr(processes, "_START", start or processes._START)
    before = set(psutil.Process().children())
    with first_run.with_a_second_core():
        (on_miss,) = jit.ON_MISS
        assert set(psutil.Process().children()) <= before
        on_miss("split"), on_miss("scan")
        assert len(set(psutil.Process().children()) - before) == cores - 1
        if "sleep" not in (start or ""):
            on_miss("weigh"), on_miss("cover"), on_miss("cover")
    assert set(psutil.Process().children()) <= before and not jit.ON_MISS
