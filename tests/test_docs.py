"""The examples in the README, the docs and --help are run, or at least parsed."""

import re
import shlex
import shutil

import pytest

from fastsumm import cli as commands
from tests.samples import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("models/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)


def words(line):
    return shlex.split(re.split(r" > |  +[(#]", line)[0])[1:]


@pytest.fixture
def scratch(tmp_path, monkeypatch, tiny):
    """The examples' folder, with a tiny model in the place of the default one."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copytree(tiny, tmp_path / "sentence-transformers/all-MiniLM-L6-v2")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page, scratch):
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    assert "fastsumm" in names or "Method" in names


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_commands_run_or_parse_and_links_lead_somewhere(page, scratch, cli):
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("fastsumm "):
            commands._parser().parse_args(words(line))
            assert "examples/" not in line or cli(*words(line))[0] == 0, line
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_the_readme_shows_real_output(scratch, cli):
    (line,) = re.findall(r"^tools/run (fastsumm [^#\n]*)", PAGES[0].read_text("utf-8"), re.M)
    assert cli(*words(line))[1] == blocks(PAGES[0], "text")[0]


@pytest.mark.parametrize("module", commands.COMMANDS)
def test_each_commands_help_has_a_valid_example(module, cli):
    examples = re.findall(
        r"^  (fastsumm .*)", cli(module.__name__.split(".")[-1], "--help")[1], re.M
    )
    assert examples and all(
        commands._parser().parse_args(words(e)).run is module.run for e in examples
    )
