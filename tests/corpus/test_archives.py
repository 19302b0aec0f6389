import gzip
import io

import pytest

import fastsumm
from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.entries import load
from fastsumm.corpus.items import items_of
from tests.corpus.test_containers import tar, zipped
from tests.readers.test_latex import paper
from tests.samples import jats

FOLDER = {
    "00README.json": b'{"sources": []}',
    "figures/map.pdf": b"%PDF-1.4",
    "figures/unused.pdf": b"%PDF-1.4",
    "figures/plot.tex": b"\\documentclass{standalone}\\begin{document}Axis\\end{document}",
    "parts/one.tex": b"\\crop{} grew. % \\input{draft}\n\\input parts/two\n",
    "parts/two.tex": b"Rye died.\\includegraphics{figures/map}",
    "draft.tex": b"Nothing grew.",
    "main.tex": paper("\\input{parts/one}\\subfile{last.tex}", "\\usepackage{amsmath,own}"),
    "last.tex": b"\\documentclass[main]{subfiles}\\begin{document}Peas too.\\end{document}",
    "own.sty": b"\\if@twocolumn\n\\newcommand{\\crop}{Oats}\n",
    "main.bbl": b"\\bibitem{a} Ann Lee.",
    "supplement.tex": paper("More oats grew."),
}
TEXT = "Oats grew. Rye died. Peas too."


def read(data):
    found = list(items_of(io.BytesIO(data), "a", ReadOptions()))
    entries = [(entry, item.since) for item in found for entry in load(item, ReadOptions())]
    return [(e.id, e.document.body if e.document else e.error, since) for e, since in entries]


@pytest.mark.parametrize("pack", [tar, lambda m: gzip.compress(tar(m)), zipped])
@pytest.mark.parametrize("order", [list, reversed])
def test_a_folder_of_latex_is_one_paper(pack, order):
    assert read(pack(dict(order(FOLDER.items())))) == [("a", TEXT, 2)]


def test_a_bulk_tar_has_a_record_for_each_paper():
    members = {"1.gz": gzip.compress(tar(FOLDER)), "2.gz": gzip.compress(paper("Flax grew."))}
    assert read(gzip.compress(tar(members))) == [("a!1.gz", TEXT, 2), ("a!2.gz", "Flax grew.", 1)]


def test_independent_papers_are_streamed_each_with_its_own_inputs():
    members = {}
    for n in range(200):
        members[f"{n}/main.tex"] = paper("\\input{part}")
        members[f"{n}/part.tex"] = f"Plot {n} grew.\n%{'x' * 5000}".encode()
    stream = io.BytesIO(data := tar(members))
    found = items_of(stream, "a", ReadOptions())
    assert next(found) and stream.tell() < len(data) / 2
    assert read(data) == [(f"a!{n}/main.tex", f"Plot {n} grew.", 2) for n in range(200)]


@pytest.mark.parametrize("other", [jats("<p>Rye died.</p>"), b"Rye died."])
@pytest.mark.parametrize("at", [0, 2])
def test_a_stray_tex_file_hides_no_other_paper(other, at):
    members = [(f"{n}", other) for n in range(3)]
    members.insert(at, ("stray.tex", paper("Oats grew.")))
    assert sorted(text for _, text, _ in read(tar(dict(members)))) == ["Oats grew."] + 3 * [
        "Rye died."
    ]


def test_an_archive_without_a_latex_paper_divides_as_it_always_did():
    members = {
        "a.txt": b"One.",
        "b.xml": jats("<p>Two.</p>"),
        "c.txt": b"Three.",
        "d.bib": b"Four.",
    }
    assert [(name, since) for name, _, since in read(tar(members))] == [
        (f"a!{n}", 1) for n in members
    ]


def test_inputs_that_are_missing_or_circular_are_reported():
    members = {"main.tex": paper("\\input{b}\\input{../gone}"), "b.tex": b"Oats grew.\\input{b}"}
    document = fastsumm.read(tar(members))
    assert document.body == "Oats grew." and "'b', '../gone'" in document._warnings[0]


def test_the_size_limit_is_on_the_joined_source(monkeypatch):
    monkeypatch.setenv("FASTSUMM_MAX_BYTES", "1000")
    members = {"b.tex": b"Oats grew. " * 60, "map.pdf": b"%PDF-" * 900}
    once = paper("\\input{b}\\includegraphics{map}")
    assert read(tar(members | {"main.tex": once})) == [("a", ("Oats grew. " * 60).strip(), 2)]
    ((_, error, _),) = read(tar(members | {"main.tex": paper("\\input{b}\\input{b}")}))
    assert "FASTSUMM_MAX_BYTES" in error


THREE = tar({"a.txt": b"One.", "b.txt": b"Two.", "c.txt": b"Three."})


@pytest.mark.parametrize(
    "data",
    [
        THREE[:1024],
        THREE[:1100],
        THREE[:1024] + b"x" + THREE[1025:],
        THREE[:1024] + bytes(512) + THREE[1536:],
    ],
    ids=["cut between members", "cut in a header", "wrong checksum", "blank header"],
)
def test_a_damaged_tar_is_not_taken_for_a_shorter_one(data):
    first, last = read(data)
    assert first[1] == "One." and "damaged or cut off" in last[1]


def test_tars_joined_end_to_end_are_all_read():
    assert read(THREE + tar({"d.txt": b"Four."}))[2:] == [
        ("a!c.txt", "Three.", 1),
        ("a!d.txt", "Four.", 2),
    ]
