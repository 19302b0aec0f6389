import pytest

import fastsumm
from tests.samples import PAPER, jats

TITLE = "MOSS cover improves the survival of pine seedlings during summer drought."
BY_DOI = '<pub-id pub-id-type="doi">10.0000/EXAMPLE.moss</pub-id>'


def link(number, text=None):
    return f'<xref ref-type="bibr" rid="b{number}">{text or number}</xref>'


def citing(citation, fifth=BY_DOI):
    refs = "".join(f'<ref id="b{n}">{fifth if n == 5 else "Other"}</ref>' for n in range(1, 10))
    body = f"<p>Rye is tall [{link(1)}]. Moss helps pines{citation} Oats are not.</p>"
    return jats(body, back=f"<ref-list>{refs}</ref-list>")


@pytest.mark.parametrize(
    ("citation", "shown"),
    [
        (f" [{link(5)}].", " [5]."),
        (f" [{link(3)}-{link(7)}].", " [3-7]."),
        (f" {link(3, '[3]')}–{link(7, '[7]')}.", " [3]–[7]."),
        (f" [{link(3)}]–[{link(7)}].", " [3]–[7]."),
        (f" [{link(1, '1, 3–7')}].", " [1, 3–7]."),
        (f" [{link(3)}-7].", " [3-7]."),
        (f".<sup>{link(4)}–{link(6)}</sup>", ". [4–6]"),
        (f" ({link(5, 'Oda et al., 2001')}).", " (Oda et al., 2001)."),
        (f" [{link(3)},{link(7)}].", None),
        (f" [{link(6)}-{link(9)}].", None),
    ],
)
def test_citations_and_ranges(citation, shown):
    found = fastsumm.read(PAPER, cited_by=[citing(citation)]).citances
    assert found == ((f"Moss helps pines{shown}",) if shown else ())


@pytest.mark.parametrize(
    ("reference", "found"),
    [
        ("See doi:10.0000/example.moss.", True),
        (f"<article-title>{TITLE}</article-title>", True),
        (f"Anon. {TITLE} Forests 3.", True),
        (f"<article-title>{TITLE} A reply</article-title>", False),
        (f"{TITLE} doi:10.0000/example.moss2", False),
    ],
)
def test_the_reference_is_found_by_doi_or_title(reference, found):
    document = fastsumm.read(PAPER, cited_by=[citing(f" [{link(5)}].", reference)])
    assert bool(document.citances) is found
    assert ("reference list" in "".join(fastsumm.summarize(document).warnings)) is not found


def test_the_reference_is_found_by_pmid():
    paper = jats("<p>Text.</p>", '<article-id pub-id-type="pmid">42</article-id>')
    other = citing(f" [{link(5)}].", '<pub-id pub-id-type="pmid">42</pub-id>')
    assert fastsumm.read(paper, cited_by=[other]).citances == ("Moss helps pines [5].",)


def test_the_command_line_takes_a_folder_of_citing_papers(cli, tmp_path):
    (tmp_path / "a.xml").write_bytes(citing(f" [{link(1)}]."))
    assert (
        "a.xml cites the paper in no sentence"
        in cli("summarize", PAPER, "--cited-by", tmp_path)[2][0]
    )


@pytest.mark.parametrize(
    ("cited", "by"),
    [
        (("dev", "10.1186_s12970-015-0074-y.xml"), ("train", "10.1186_s12970-017-0206-7.xml")),
        (("train", "10.1371_journal.pntd.0002348.xml"), ("dev", "10.1186_s12879-015-1231-2.xml")),
    ],
)
def test_real_pairs(data, cited, by):
    other = data(by[0]) / by[1]
    found = fastsumm.read(data(cited[0]) / cited[1], cited_by=[other]).citances
    assert 1 <= len(found) < 15 and all(s in fastsumm.read(other).text for s in found)
