"""What the docs' recipes give, and their lines that load a folder."""

import csv
import re
import shutil
from glob import glob

import pyarrow as pa
import pytest

from fastsumm import summarize_corpus
from tests.samples import ROOT, TEXT, write_records
from tests.test_docs import blocks, words

pytestmark = pytest.mark.usefixtures("thread_workers")

LINES = re.findall(
    r"^\| (\w+) \| `(\w+)` \| `(.*\"out.*)` \|$",
    (ROOT / "docs/corpora.md").read_text("utf-8"),
    re.M,
)
MODULES = {"pd": "pandas", "pl": "polars", "duckdb": "duckdb", "datasets": "datasets"}
RECIPES = ROOT / "docs/pipelines.md"
PARTS = 40  # DuckDB would guess the columns from the first 32


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """The first part has only an error, and only the last has metadata and a label."""
    root = tmp_path_factory.mktemp("folders")
    middle = [{"text": TEXT}] * (PARTS - 2)
    records = [{"text": None}, *middle, {"text": "Hi.", "year": 2020, "label": ["in"]}]
    paths = [write_records(root / f"{n}.jsonl", [{"id": n, **r}]) for n, r in enumerate(records)]
    for form in ("jsonl", "parquet"):
        summarize_corpus(paths, root / form / "out", format=form, keep=["id", "label"], workers=1)
    return root


@pytest.fixture
def datasets_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_DATASETS_CACHE", str(tmp_path / "datasets"))
    monkeypatch.setenv("HF_UPDATE_DOWNLOAD_COUNTS", "0")


def test_each_library_has_a_line_for_each_format():
    assert len({line[:2] for line in LINES}) == 8


@pytest.mark.parametrize(("library", "form", "line"), LINES, ids=["-".join(x[:2]) for x in LINES])
def test_a_documented_line_loads_a_folder(
    folders, monkeypatch, datasets_cache, library, form, line
):
    names = {name: pytest.importorskip(MODULES[name]) for name in MODULES if f"{name}." in line}
    monkeypatch.chdir(folders / form)
    table = eval(line, {"glob": glob, **names})
    rows = table.to_list() if library == "datasets" else pa.table(table).to_pylist()
    assert [(row["id"], row["kept"]["id"]) for row in rows] == [(str(n), n) for n in range(PARTS)]
    assert "null" in rows[0]["error"] and rows[1]["error"] is None and rows[1]["summary"]
    assert rows[-1]["year"] == 2020 and rows[-1]["kept"]["label"] == ["in"] and rows[-1]["warnings"]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The names that the recipes leave, in the folder where they ran."""
    pytest.importorskip("pandas")
    folder, names = tmp_path_factory.mktemp("recipes"), {}
    shutil.copytree(ROOT / "examples", folder / "examples")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        exec("\n".join(blocks(RECIPES, "python")), names)
    return names | {"folder": folder}


def test_the_prompt_fits_and_holds_the_answer(made):
    assert 60 < len(made["encode"](made["prompt"])) <= 120
    assert "light rain" in made["summary"].text.lower()


def test_a_data_frame_gains_its_columns(made):
    good, bad = made["table"].to_dict("records")
    assert len(good["summary"].split("\n")) == 2 and not good["error"]
    assert not bad["summary"] and "expected a str" in bad["error"]


def test_a_dataset_gains_its_columns(made, datasets_cache):
    dataset = pytest.importorskip("datasets").Dataset.from_pandas(made["table"][["text"]])
    (line,) = re.findall(r"`(dataset\.map.*?)`", RECIPES.read_text("utf-8"))
    found = eval(line, {"dataset": dataset, **made})
    assert list(found["summary"]) == list(made["table"]["summary"]) and found[1]["error"]


def test_an_export_becomes_a_sheet_and_a_page(made, cli, monkeypatch):
    monkeypatch.chdir(made["folder"])
    sheet, page = (cli(*words(line))[1] for line in blocks(RECIPES, "sh")[-1].splitlines())
    assert sheet == (made["folder"] / "sheet.csv").read_text("utf-8")
    (row,) = csv.DictReader(sheet.splitlines(keepends=True))
    assert (row["title"], row["year"], row["Authors"]) == ("Moss and frost", "2021", "Berg")
    assert row["doi"] == "https://doi.org/10.1000/moss" and "survived" in row["summary"]
    assert row["doi"] in page and "survived" in page
