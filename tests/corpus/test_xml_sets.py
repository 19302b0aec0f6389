import gzip
import io
import tracemalloc

import pytest

import fastsumm
from fastsumm.corpus import xml_sets
from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.entries import load
from fastsumm.corpus.items import items_of
from tests.samples import citation, pubmed_set


def found(data):
    items = items_of(io.BytesIO(data), "set", ReadOptions())
    entries = (entry for item in items for entry in load(item, ReadOptions()))
    return [(e.id, e.document.text if e.document else e.error) for e in entries]


@pytest.mark.parametrize("chunk", [1, 7, 2**20])
@pytest.mark.parametrize(
    "save", [bytes, gzip.compress, lambda data: data.decode().encode("utf-16")]
)
def test_each_citation_is_a_record_under_its_pmid(save, chunk, monkeypatch):
    monkeypatch.setattr(xml_sets, "_CHUNK", chunk)
    monkeypatch.setattr(xml_sets, "_LONGEST_TOKEN", 40)
    tricky = "<![CDATA[We wrote </PubmedArticle>.]]>"
    between = "<!-- <PubmedArticle> -->"
    deleted = "<DeleteCitation><PMID>9</PMID></DeleteCitation>"
    data = pubmed_set(
        citation(11, "Öl grew."), between, citation(12, tricky), citation(13, ""), deleted
    )
    assert found(save(data)) == [
        ("11", "Öl grew."),
        ("12", "We wrote </PubmedArticle>."),
        ("13", ""),
    ]


def test_a_citation_has_its_metadata_and_alone_keeps_the_files_name(tmp_path):
    (path := tmp_path / "one.xml").write_bytes(pubmed_set(citation(11, "Oats grew.")))
    paper = fastsumm.read(path)
    stated = {
        "doi": "10.1234/oat.11",
        "pmid": "11",
        "year": 1998,
        "journal": "Oats",
        "language": "de",
    }
    assert (paper.id, paper.metadata) == (str(path), stated)
    assert fastsumm.summarize(paper).to_dict().items() >= {**stated, "title": "On oats"}.items()


def test_the_limit_and_damage_cost_one_citation(monkeypatch):
    monkeypatch.setenv("FASTSUMM_MAX_BYTES", "1000")
    bad = [
        citation(2, "a " * 900),
        citation(3, "<b>"),
        citation(4, "Open.")[:-9],
        citation(6, "Shut.")[9:],
    ]
    records = found(pubmed_set(citation(1, "One."), *bad[:3], citation(5, "Five."), bad[3]))
    assert [name for name, _ in records] == ["1", "set#2", "set#3", "set#4", "5", "set#6"]
    causes = ["One.", "FASTSUMM_MAX_BYTES", "damaged", "end tag", "Five.", "start tag"]
    assert all(cause in text for cause, (_, text) in zip(causes, records, strict=True))


@pytest.mark.parametrize("lost", [len("</PubmedArticleSet>\n"), 40])
def test_a_set_that_is_cut_off_says_so(lost):
    records = found(pubmed_set(*(citation(n, "Oats.") for n in (1, 2, 3)))[:-lost])
    assert records[:2] == [("1", "Oats."), ("2", "Oats.")] and "cut off" in records[-1][1]


def test_a_large_set_is_streamed():
    data = gzip.compress(pubmed_set(*[citation(1, "Oats grew well. " * 2000)] * 1000), 1)
    tracemalloc.start()
    count = sum(item.form == "member" for item in items_of(io.BytesIO(data), "set", ReadOptions()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000 and peak < 8e6  # of 32 MB
