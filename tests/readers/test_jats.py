import pytest

import fastsumm
from tests.samples import PAPER, jats

MATH = '<m:math xmlns:m="http://www.w3.org/1998/Math/MathML">{}</m:math>'


def test_the_example_has_its_title_abstract_and_kinds(paper):
    assert paper.id == str(PAPER)
    assert paper.title.startswith("Moss cover improves")
    assert paper.abstract.startswith("Summer drought kills") and paper.abstract not in paper.body
    assert [(s.heading, s.kind) for s in paper.sections] == [
        ("Abstract", "abstract"),
        ("Introduction", "introduction"),
        ("Site and design", "methods"),
        ("Measurements", "methods"),
        ("Results", "results"),
        ("Discussion", "discussion"),
        ("Conclusions", "conclusion"),
    ]
    for outside in ("Daily rain", "competing interests", "invented survey", "Site and design"):
        assert outside not in paper.text


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            "10<sup>6</sup> cells in <italic>CO<sub>2</sub> air</italic> here",
            "10^6 cells in CO2 air here",
        ),
        (
            "10<sup>−3</sup>, 10<sub>2</sub>, 2<sup>nd</sup>, <sup>13</sup>C",
            "10^−3, 10_2, 2nd, 13C",
        ),
        ('rose<sup><xref ref-type="bibr">4</xref></sup>.', "rose [4]."),
        ('rose<xref ref-type="bibr"><sup>4</sup></xref>.', "rose [4]."),
        ("a<!-- note -->b <?pi x?>c<break/>d", "ab c d"),
        ("so<disp-formula>x=1</disp-formula>holds", "so holds"),
        ("one<fig><caption><p>Caption.</p></caption></fig> two", "one two"),
        ("one<table-wrap><table><tr><td>9</td></tr></table></table-wrap>two", "one two"),
        ("do:<list><list-item><p>this</p></list-item></list>then", "do:\n\nthis\n\nthen"),
        ("&alpha; &lt; &beta;&nbsp;here", "α < β here"),
        (
            "if <inline-formula><alternatives><tex-math>$x^2$</tex-math>"
            + MATH.format("<m:msup><m:mn>10</m:mn><m:mn>6</m:mn></m:msup>")
            + "</alternatives></inline-formula> holds",
            "if 10^6 holds",
        ),
    ],
)
def test_inline_markup(markup, expected):
    assert fastsumm.read(jats(f"<p>{markup}</p>")).text == expected


def test_subsections_inherit_and_paragraphs_after_them_are_kept():
    body = (
        "<p>Zero.</p><sec><title>2. Results and discussion</title><p>One.</p>"
        "<sec><title>A new method</title><p>Two.</p></sec><p>Three.</p></sec>"
        '<sec sec-type="materials|methods"><title>What we did</title>'
        "<sec><title>Funding</title><p>Four.</p></sec></sec>"
        "<sec><title>Funding</title><p>Never.</p></sec>"
    )
    document = fastsumm.read(jats(body))
    assert document.text.split() == ["Zero.", "One.", "Two.", "Three.", "Four."]
    assert [s.kind for s in document.sections] == ["introduction", *["results"] * 3, "methods"]


def test_the_abstract_proper_wins_over_a_teaser():
    front = (
        '<abstract abstract-type="teaser"><p>Teaser.</p></abstract>'
        "<abstract><sec><title>Aim</title><p>Proper.</p></sec><p>DOI: 10.1/x</p></abstract>"
    )
    assert fastsumm.read(jats("<p>Body.</p>", front)).abstract == "Proper."


def test_no_other_file_is_read(tmp_path):
    (tmp_path / "secret").write_text("hidden words")
    (tmp_path / "a.dtd").write_text('<!ENTITY mine "hidden words">')
    doctype = (
        f'<!DOCTYPE article SYSTEM "{(tmp_path / "a.dtd").as_uri()}" '
        f'[<!ENTITY file SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    )
    document = fastsumm.read(doctype.encode() + jats("<p>A &file; b &mine; &alpha;.</p>"))
    assert document.text == "A &file; b &mine; α."


def test_a_cut_off_file_is_refused():
    with pytest.raises(fastsumm.FastsummError, match="cut off"):
        fastsumm.read(PAPER.read_bytes()[:3000])


@pytest.mark.parametrize("heading", ["Abbreviations", "5. References"])
def test_the_paper_goes_on_below_a_list(heading):
    prose = "The young snails grew fastest in hard water."
    body = (
        f"<sec><title>{heading}</title><p>SL, shell length.</p>"
        "<sec><title>Books</title><p>Lee, A. (2001). Snails of the north. Pond Press.</p></sec>"
        f"<sec><title>Young snails</title><p>{prose}</p></sec>"
        "<sec><title>Discussion</title><p>Two.</p></sec>"
        "<sec><title>Funding</title><p>Never.</p></sec></sec>"
    )
    document = fastsumm.read(jats(body))
    assert document.body == f"{prose}\n\nTwo."
    assert [s.kind for s in document.sections] == ["other", "discussion"]


@pytest.mark.parametrize(
    "form",
    [
        "<preformat>{}</preformat>",
        '<sec><p>See the scan.</p><preformat preformat-type="pmc-pdf-text">{}</preformat></sec>',
    ],
)
def test_a_body_of_page_text_is_read_as_plain_text(form):
    pages = "Abstract\n\nRough.\n\nResults\n\nThe snails grew fast.\n\nReferences\n\nLee 2001."
    document = fastsumm.read(jats(form.format(pages), "<abstract><p>Proper.</p></abstract>"))
    assert (document.abstract, document.body) == ("Proper.", "The snails grew fast.")
    assert document.sections[-1].kind == "results"


def test_a_listing_beside_prose_is_left_out():
    assert fastsumm.read(jats("<p>Run:</p><preformat>make all now</preformat>")).body == "Run:"


def test_metadata_is_the_papers_own():
    ids = {"pmc": "17", "pmid": "42", "doi": "10.1234/own", "arxiv": "1906.01234"}
    front = "".join(f'<article-id pub-id-type="{k}">{v}</article-id>' for k, v in ids.items())
    for kind, year in (("pmc-release", 2021), ("epub", 2018), ("ppub", 2019)):
        front += f'<pub-date pub-type="{kind}"><year>{year}</year></pub-date>'
    data = (
        '<article xml:lang="EN"><front><journal-meta><journal-title-group><journal-title>Pond Life'
        f"</journal-title></journal-title-group></journal-meta><article-meta>{front}</article-meta>"
        "</front><body><p>Body.</p></body><sub-article><front><article-meta>"
        '<article-id pub-id-type="doi">10.1234/review</article-id></article-meta></front>'
        "</sub-article></article>"
    )
    assert fastsumm.read(data.encode()).metadata == {
        "doi": "10.1234/own",
        "pmid": "42",
        "pmcid": "PMC17",
        "arxiv": "1906.01234",
        "year": 2019,
        "journal": "Pond Life",
        "language": "en",
    }
