"""The records of the common corpora and parsers, as they are downloaded."""

import json

import pytest

import fastsumm
from fastsumm.corpus.containers import Item, ReadOptions
from fastsumm.corpus.entries import load
from fastsumm.corpus.examples import examples

TITLE, ABSTRACT = "Oats in sand", "Oats grow well in sand."
BODY = [
    ("Methods", "We sowed oats in nine plots."),
    ("Soil", "The sand was dry."),
    ("Results", "They grew tall."),
    ("Acknowledgements", "We thank the farmer."),
]
PARAGRAPHS = [{"section": heading, "text": text, "cite_spans": []} for heading, text in BODY]
SECTIONS = [{"heading": heading, "text": text} for heading, text in BODY]
PARSE = {"abstract": [{"text": ABSTRACT}], "body_text": PARAGRAPHS}


def entry(record, **reading):
    (found,) = load(Item("a", "line", json.dumps(record).encode()), ReadOptions(**reading))
    return found


def annotated(header, front=()):
    pieces = [
        *front,
        *((n, t) for pair in BODY for n, t in zip((header, "paragraph"), pair, strict=True)),
    ]
    text, spans = "", {}
    for name, piece in [*pieces[:-2], ("figure", "Nine plots."), *pieces[-2:]]:
        span = {"start": len(text), "end": str(len(text) + len(piece))}
        for each in (name, "paragraph") if name == "figure" else (name,):
            spans.setdefault(each, []).append(span)
        text += f"{piece}\n"
    annotations = {name: json.dumps(found) for name, found in spans.items()}
    return {"text": f"{text}Lee A. Rye. 1990.", "annotations": annotations | {"table": None}}


RECORDS = {
    "S2ORC 2020": {"paper_id": "7", "title": TITLE, **PARSE},
    "CORD-19": {"paper_id": "7", "metadata": {"title": TITLE}, **PARSE},
    "doc2json": {"paper_id": "7", "title": TITLE, "abstract": ABSTRACT, "pdf_parse": PARSE},
    "S2ORC 2023": {
        "corpusid": 7,
        "content": annotated("sectionheader", [("title", TITLE), ("abstract", ABSTRACT)]),
    },
    "S2ORC v2": {
        "corpusid": 7,
        "title": TITLE,
        "abstract": ABSTRACT,
        "body": annotated("section_header"),
    },
    "Science Parse": {
        "name": "7",
        "metadata": {"title": TITLE, "abstractText": ABSTRACT, "sections": SECTIONS},
    },
    "Science Parse's server": {
        "id": "7",
        "title": TITLE,
        "abstractText": ABSTRACT,
        "sections": [{"text": ABSTRACT}, *SECTIONS],
    },
    **{
        f"peS2o {gap!r}": {
            "id": "7",
            "source": "s2orc/train",
            "text": "\n\n".join([f"{TITLE}{gap}{ABSTRACT}", *map(gap.join, BODY)]),
        }
        for gap in ("\n", "\n\n")
    },
    "subsections": {
        "id": "7",
        "title": TITLE,
        "abstract": ABSTRACT,
        "sections": [SECTIONS[0] | {"subsections": [SECTIONS[1]]}, *SECTIONS[2:]],
    },
}


@pytest.mark.parametrize("name", RECORDS)
def test_each_schema_gives_the_same_paper(name):
    document = entry(RECORDS[name]).document
    assert (document.id, document.title, document.abstract) == ("7", TITLE, ABSTRACT)
    found = [(s.heading, s.kind, document.text[s.start : s.end]) for s in document.sections[1:]]
    kinds = ("methods", "methods", "results")
    assert found == [(h, kind, text) for (h, text), kind in zip(BODY, kinds, strict=False)]


@pytest.mark.parametrize(
    "record",
    [
        {"source": "s2ag/train", "text": f"{TITLE}\n\n{ABSTRACT}"},
        {"paper_id": "7", "title": TITLE, "abstract": ABSTRACT, "has_pdf_parse": False},
        {"title": TITLE, "abstract": [{"text": ABSTRACT}], "body_text": []},
        {"metadata": {"title": TITLE, "abstractText": ABSTRACT, "sections": None}},
    ],
)
def test_a_record_with_only_an_abstract(record):
    document = entry(record).document
    assert (document.title, document.abstract, document.text) == (TITLE, ABSTRACT, ABSTRACT)


def test_a_record_with_no_text_is_an_error():
    assert "neither" in entry({"corpusid": 7, "content": {"text": None, "annotations": {}}}).error
    assert "abstract is empty" in entry({"paper_id": "7", "abstract": None}).error
    assert "annotations" in entry({"content": {"text": "A.", "annotations": {"title": "["}}}).error


def test_a_parsers_leavings_are_tidied():
    cited = {"cite_spans": [{"start": 17, "end": 18}, {"start": 19, "end": 21}]}
    paragraphs = [
        {"text": "Oats grew in 19993,12 and rye did", **cited},
        {"text": "EQUATION"},
        {"text": "not, as BIBREF4 found."},
    ]
    body = [each | {"section": "Results"} for each in paragraphs] + [{"text": "See a.org."}]
    document = entry({"body_text": body}).document
    assert document.text == "Oats grew in 1999 [3,12] and rye did not, as [5] found."


@pytest.mark.parametrize(
    "keys",
    [
        {"DOI": "https://doi.org/10.1000/a", "PMID": 5, "Year": "2019", "Journal": "Crops"},
        {"externalids": {"doi": "10.1000/a", "pubmed": "5"}, "year": 2019, "venue": "Crops"},
        {
            "doi": "10.1000/a",
            "pubmed_id": 5,
            "publish_time": "2019-02",
            "journal": {"name": "Crops"},
        },
    ],
)
def test_metadata(keys):
    found = entry({"text": "Oats grew.", "references": [{"pmcid": "PMC1"}], **keys}).document
    assert found.metadata == {"doi": "10.1000/a", "pmid": "5", "year": 2019, "journal": "Crops"}


def test_keys_may_be_dotted_paths(tmp_path):
    record = {"a": {"B": [{"c": "Oats grew."}], "id": 3, "gist": "Oats."}, "a.id": 4}
    found = entry(record, text_key="a.b.0.c", id_key="a.id")
    assert (found.id, found.document.text) == ("4", "Oats grew.")
    assert "no key 'a.b.1.c'" in entry(record, text_key="a.b.1.c").error
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    (example,) = examples([tmp_path], ReadOptions(text_key="a.b.-1.c"), "a.gist")
    assert example.references == ("Oats.",)


def test_a_text_of_ones_own_wins_over_the_schema():
    record = json.dumps({"text": "Rye died.", **PARSE}).encode()
    assert fastsumm.read(record).body == "Rye died."
