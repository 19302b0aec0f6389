"""The compile cache, tried on a copy of the package with one small kernel and its helper."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fastsumm

# The helper's constant comes from a module that holds no kernel, by way of another.
HELPER = (
    "from fastsumm.kernels.jit import leaf\nfrom fastsumm.relay import KINDS\n"
    "from fastsumm import relay\nCOUNT = len(KINDS) - 7\n"
    "@leaf\ndef base():\n    return {} + COUNT + relay.TABLE[0]\n"
)
RELAY = "import numpy\nfrom fastsumm.headings import KINDS\nTABLE = numpy.array([{}])\n"
KERNEL = (
    "from fastsumm.kernels.helper import base\nfrom fastsumm.kernels.jit import kernel\n"
    "@kernel\ndef answer(x):\n    return base() + x\n"
)
SCRIPT = (
    "import logging; logging.basicConfig(level='INFO')\n"
    "from fastsumm.kernels.probe import answer; print(answer(1))"
)


@pytest.fixture
def kernels(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "data")
    shutil.copytree(Path(fastsumm.__file__).parent, tmp_path / "site/fastsumm", ignore=ignored)
    folder = tmp_path / "site/fastsumm/kernels"
    (folder / "helper.py").write_text(HELPER.format(1))
    (folder.parent / "relay.py").write_text(RELAY.format(0))
    (folder / "probe.py").write_text(KERNEL)
    return folder


def run(kernels, user_cache):
    """The kernel's answer, and whether it had to be compiled."""
    env = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"}
    env |= {"XDG_CACHE_HOME": str(user_cache), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT],
        cwd=kernels.parent.parent,
        env=env,
        capture_output=True,
        text=True,
        check=True,
    )
    return int(done.stdout), "compiling" in done.stderr


def test_the_cache_survives_new_file_times_and_damage_but_not_an_edited_helper(kernels, tmp_path):
    assert run(kernels, tmp_path) == (2, True)
    os.utime(kernels / "probe.py", (0, 0))
    assert run(kernels, tmp_path) == (2, False)
    for path in kernels.glob("__pycache__/*/*"):
        path.write_bytes(b"damaged")
    assert [run(kernels, tmp_path), run(kernels, tmp_path)] == [(2, True), (2, False)]
    (kernels / "helper.py").write_text(HELPER.format(5))
    assert run(kernels, tmp_path) == (6, True)


def test_a_constant_from_another_module_is_never_stale(kernels, tmp_path):
    assert run(kernels, tmp_path) == (2, True)
    headings = kernels.parent / "headings.py"
    headings.write_text(headings.read_text() + "KINDS += ('one more',)\n")
    assert run(kernels, tmp_path) == (3, True)
    (kernels.parent / "relay.py").write_text(RELAY.format(10))
    assert run(kernels, tmp_path) == (13, True)


def test_an_install_that_takes_no_cache_uses_the_users_folder_or_none(kernels, tmp_path):
    (kernels / "__pycache__").touch()  # a file in the way stops even root from writing there
    assert [run(kernels, tmp_path), run(kernels, tmp_path)] == [(2, True), (2, False)]
    assert run(kernels, kernels / "__pycache__") == (2, True)
