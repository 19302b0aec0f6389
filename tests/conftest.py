import os
import tarfile
from pathlib import Path

import pytest
from hypothesis import settings

import fastsumm
from fastsumm.cli import main
from tests.batch.thread_workers import ThreadProcess
from tests.checkpoints import write_checkpoint
from tests.samples import PAPER, ROOT

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("FASTSUMM_CACHE", raising=False)
        home = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
        patch.setenv("HF_HOME", os.environ.get("HF_HOME", str(home / "huggingface")))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    return write_checkpoint(tmp_path_factory.mktemp("models") / "tiny")


@pytest.fixture(scope="session")
def paper():
    return fastsumm.read(PAPER)


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """Unpacks a set of real data by name, or skips the test."""
    archives = Path(os.environ.get("FASTSUMM_DATA", ROOT.parent / "shared" / "data"))
    unpacked = tmp_path_factory.mktemp("data")

    def folder(name):
        if (archives / name).is_dir():
            return archives / name
        if not (archives / f"{name}.tar.xz").exists():
            pytest.skip(f"the real data set {name!r} is not here; set FASTSUMM_DATA")
        if not (unpacked / name).exists():
            with tarfile.open(archives / f"{name}.tar.xz") as archive:
                archive.extractall(unpacked, filter="data")
        return unpacked / name

    return folder


@pytest.fixture(scope="session")
def dev(data):
    return [fastsumm.read(path) for path in sorted(data("dev").iterdir())]


@pytest.fixture
def thread_workers(monkeypatch):
    monkeypatch.setattr("fastsumm.batch.processes.Process", ThreadProcess)


@pytest.fixture
def cli(capsys):
    """Runs the command line; gives (status, stdout, the lines of stderr)."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        waits = ("compiling kernels", "this happens once")
        return status, out, [line for line in err.splitlines() if not any(w in line for w in waits)]

    return run
