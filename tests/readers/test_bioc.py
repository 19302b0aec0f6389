import json

import pytest

import fastsumm
from tests.samples import SENTENCES

FIRST, SECOND, THIRD = SENTENCES[:3]


def passage(section, form, text, **infons):
    return {"infons": {"section_type": section, "type": form, **infons}, "text": text}


def read(*passages, **collection):
    documents = [{"id": "17", "passages": passages}]
    return fastsumm.read(json.dumps({"infons": collection, "documents": documents}).encode())


@pytest.mark.parametrize(("label", "heading"), [("ABBR", "Abbreviations"), ("REF", "References")])
@pytest.mark.parametrize("labelled", [True, False])
def test_the_paper_goes_on_below_a_list(label, heading, labelled):
    label *= labelled
    document = read(
        passage(label, "title_1", heading),
        passage(label, "paragraph", "SL, shell length."),
        passage(label, "title_2", "Results"),
        passage(label, "paragraph", FIRST),
        passage(label, "title_3", "Young snails"),
        passage(label, "paragraph", SECOND),
        passage(label, "title_2", "Acknowledgements"),
        passage(label, "paragraph", THIRD),
    )
    assert document.body == f"{FIRST}\n\n{SECOND}"
    assert [s.kind for s in document.sections] == ["results", "results"]


def test_a_label_ends_a_list_without_a_heading():
    listed = passage("ABBR", "title", "Abbreviations"), passage("ABBR", "paragraph", "SL")
    document = read(*listed, passage("INTRO", "paragraph", FIRST))
    assert (document.title, document.body) == ("", FIRST)


def test_metadata_is_the_papers_own():
    own = {"article-id_doi": "10.1234/own", "article-id_pmc": "17", "year": "2019"}
    document = read(
        passage("TITLE", "front", "Snails", **own),
        passage("INTRO", "paragraph", FIRST),
        passage("REF", "ref", "Slugs", year="1990", pmid="5"),
        journal="Pond Life",
    )
    expected = {"doi": "10.1234/own", "pmcid": "PMC17", "year": 2019, "journal": "Pond Life"}
    assert document.metadata == expected


def test_metadata_in_xml():
    front = f'<passage><infon key="article-id_pmid">42</infon><text>{FIRST}</text></passage>'
    data = f"<collection><document><id>PMC17</id>{front}</document></collection>"
    assert fastsumm.read(data.encode()).metadata == {"pmid": "42", "pmcid": "PMC17"}
