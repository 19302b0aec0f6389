"""Search exports, and tables whose header or text column is in doubt."""

import json

import pytest

from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.entries import entries
from tools import wild

pytestmark = pytest.mark.usefixtures("thread_workers")

A, B = "Oats grew faster on loam than on sand in every plot that we sowed.", "Rye did not."
RIS = f"""Provider: A Database

TY  - JOUR
TI  - Oats
AU  - Roe, A
AU  - Doe, B
AB  - {A[:16]}
{A[17:]}
DO  - 10.1000/oats
PY  - 2020///
ER  -

TY  - JOUR
T1  - Rye
N2  - {B}
AN  - 77
ER  -
"""
MEDLINE = f"""
PMID- 11
OWN - NLM
DP  - 2020 Nov 25
TI  - Oats
LID - 212 [pii]
LID - 10.1000/oats [doi]
AB  - {A[:16]}
      {A[17:]}

PMID- 77
OWN - NLM
TI  - Rye
AB  - {B}
"""
TAGGED = f"""FN Clarivate Analytics Web of Science
VR 1.0
PT J
TI Oats
SO CROPS
ID SOIL; GRAIN
AB {A[:16]}
   {A[17:]}
PY 2020
DI 10.1000/oats
UT WOS:1
ER

PT J
TI Rye
SO CROPS
AB {B}
UT 77
ER

EF
"""
EXPORTS = {
    "list.ris": RIS,
    "pubmed.nbib": MEDLINE,
    "tagged.txt": TAGGED,
    "savedrecs.txt": "PT\tTI\tSO\tDT\tID\tAB\tPY\tDI\tUT\n"
    f"J\tOats\tCROPS\tArticle\tSOIL\t{A}\t2020\t10.1000/oats\tWOS:1\t\n"
    f"J\tRye\tCROPS\tArticle\tSOIL\t{B}\t\t\t77\t\n",
    "scopus.csv": "Title,Year,Source title,DOI,Abstract,References,Document Type,EID\n"
    f"Oats,2020,Crops,10.1000/oats,{A},{'Roe 1999; ' * 99},Article,2-s2\n"
    f"Rye,,Crops,,{B},,Article,77\n",
    "zotero.csv": '"Key";"Item Type";"Publication Year";"Title";"DOI";"Abstract Note"\n'
    f"K1;journalArticle;2020;Oats;10.1000/oats;{A}\n77;book;;Rye;;{B}\n",
}


@pytest.fixture
def load(tmp_path):
    def run(name, text, encoding="utf-8", **reading):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return list(entries([tmp_path / name], ReadOptions(**reading)))

    return run


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")]
)
def test_an_export_gives_a_document_for_each_citation(load, name, encoding, end):
    oats, rye = (e.document for e in load(name, EXPORTS[name].replace("\n", end), encoding))
    assert (oats.title, oats.abstract, rye.title, rye.abstract) == ("Oats", A, "Rye", B)
    assert (oats.metadata["doi"], oats.metadata["year"], rye.id) == ("10.1000/oats", 2020, "77")
    assert not oats._warnings


@pytest.mark.parametrize("name", EXPORTS)
def test_exports_joined_end_to_end_lose_nothing(load, name):
    found = load(name, ("\ufeff" + EXPORTS[name]) * 2)
    assert [e.document.abstract for e in found] == [A, B, A, B]


def test_a_citation_that_is_cut_off_or_has_no_abstract_is_an_error_of_its_own(load):
    assert ["cut off" in e.error for e in load("a.ris", RIS[:-7])] == [False, True]
    _, rye = load("scopus.csv", EXPORTS["scopus.csv"].replace(B, "[No abstract available]"))
    assert (rye.id, "no abstract" in rye.error) == ("77", True)


@pytest.mark.parametrize("funding", ["", "a,", "a,b,", "a,b,c,"])
def test_scopus_rows_differ_in_their_number_of_funding_texts(load, funding):
    header = "Title,Source title,Abstract,Funding Text 1,Funding Text 2,PubMed ID,EID"
    (entry,) = load("scopus.csv", f"{header}\nOats,Crops,{A},{funding}123,2-s2.0-1\n")
    assert (entry.id, entry.document.metadata["pmid"]) == ("2-s2.0-1", "123")


def test_a_sheet_shows_the_title_of_a_citation_without_an_abstract(cli, tmp_path):
    (tmp_path / "a.ris").write_text("TY  - JOUR\nTI  - Oats\nPY  - 2020\nID  - 7\nER  -\n")
    assert "\n7,Oats,2020," in cli("batch", tmp_path / "a.ris", "--format=csv")[1]


def test_pubmeds_csv_says_which_format_has_the_abstracts(load):
    (entry,) = load("a.csv", "PMID,Title,Journal/Book\n1,Oats,Crops\n")
    assert "in the format 'PubMed'" in entry.error


@pytest.mark.parametrize(
    "text",
    [
        f"name,type,content\nOats,Article,{A}\nRye,Review,{B}\n",
        "name,type,year\nOats,Article,2020\nRye,Review,2021\n",
        f"article,body\na1,{A}\n",
        f"article,content\na1,{A}\n",
    ],
)
def test_a_table_in_doubt_names_the_option_that_settles_it(load, text):
    (entry,) = load("a.csv", text)
    assert "--text-key" in entry.error


def test_notes_above_a_header_and_a_named_column_leave_no_doubt(load):
    (entry,) = load("a.csv", f"Exported,2024-01-05\nMy papers,\n\nid,Article\na1,{A}\n")
    assert (entry.id, entry.document.text) == ("a1", A)
    (entry,) = load("a.csv", f"article,body\na1,{A}\n", text_key="body")
    assert entry.document.text == A


def test_other_peoples_exports(data):
    index = map(json.loads, (data("wild") / "index.jsonl").read_bytes().splitlines())
    exports = [each for each in index if each["kind"] == "export"]
    for each in exports:
        documents = [e.document for e in entries([data("wild") / each["file"]], ReadOptions())]
        assert len({d.id for d in documents}) == each["records"]
        assert all(d.title and {"doi", "year", "journal"} <= d.metadata.keys() for d in documents)
        for phrase in each["keeps"]:
            assert any(wild.words(phrase) in wild.words(d.abstract) for d in documents)
    assert exports
