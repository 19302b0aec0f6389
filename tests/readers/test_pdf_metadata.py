import pytest

import fastsumm
from tests.readers.pdf_samples import column, pdf, prose, put

pytest.importorskip("pypdfium2")

PROSE = put(column(prose("otters"), 60), y=200)


def metadata(*pages, **keys):
    return dict(fastsumm.read(pdf(*pages, **keys)).metadata)


@pytest.mark.parametrize(
    "printed",
    [
        put("Rivers 2001, 4, 1-9; doi:10.1234/riv.5", y=40, size=8),
        put("https://doi.org/10.1234/riv.5", y=400, size=8),
        put(["Citation: Writer A, et al. (2001) Otters.", "Rivers 4. doi:10.1234/riv.5."], y=400),
    ],
    ids=["head", "alone", "how to cite"],
)
def test_the_doi_on_the_first_page(printed):
    assert metadata(PROSE + printed) == {"doi": "10.1234/riv.5"}


@pytest.mark.parametrize(
    "printed",
    [
        put("References", y=400, font="B") + put("doi:10.1234/other", y=420),
        put("as was shown before (doi:10.1234/other) for herons.", y=400),
        put(["The method is that of the survey at", "https://doi.org/10.1234/other"], y=400),
        put("1 Other B, Rivers 3, 1999. doi:10.1234/other", y=740, size=8),
        put("https://doi.org/10.5281/zenodo.1", y=400),
        put("See arXiv:2001.01234v2 for more.", y=400),
    ],
    ids=["reference", "in prose", "wrapped", "footnote", "data", "cited preprint"],
)
def test_another_works_identifier_is_not_taken(printed):
    assert metadata(PROSE + printed) == {}


def test_the_arxiv_stamp():
    stamp = "BT /R 20 Tf 0 1 -1 0 30 200 Tm (arXiv:2001.01234v2  [q-bio.PE]  3 Feb 2020) Tj ET"
    assert metadata(PROSE + stamp) == {"arxiv": "2001.01234v2", "year": 2020}


def test_the_document_information_and_language():
    information = "<</Subject(Journal of Rivers, 12 \\(2016\\) 1-9. doi:10.1234/riv.5)>>"
    assert metadata(PROSE, trailer="/Info 5 0 R", extra=[information], catalog="/Lang(en-GB)") == {
        "doi": "10.1234/riv.5",
        "journal": "Journal of Rivers",
        "year": 2016,
        "language": "en",
    }
