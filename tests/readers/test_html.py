import pytest

import fastsumm
from tests.samples import SENTENCES

FIRST, SECOND = SENTENCES[:2]
PROSE = " ".join(SENTENCES)
OTHER = "Readers of this journal may enjoy our other fine stories about ponds."
ARTICLE = f"<h2>Introduction</h2><p>{PROSE}</p><h2>Results</h2><p>{FIRST}</p>"
BODY = f"{PROSE}\n\n{FIRST}"
ENTRIES = [
    "Lee, A. (2001). Snails of the north. Leeds: Pond Press.",
    "2. Chan BC, Roy D. Slugs in winter. J Moll. 1999;3:1-9.",
    "[3] E. Diaz, The pond in spring, 2010.",
]


def read(body, head=""):
    return fastsumm.read(f"<html lang='de'><head>{head}</head><body>{body}</body></html>".encode())


@pytest.mark.parametrize(
    "form",
    [
        "<b>Introduction</b><br>{}<br><br><b>Results</b><br>{}",
        "<font face='Arial'>Introduction<br><br>{}<br>RESULTS<br>{}</font>",
        "<h2>Introduction</h2><div>{}</div><h2>Results</h2>{}",
        "<h2>Introduction</h2><div role='paragraph'>{}</div><h2>Results</h2><p>{}</p>",
        "<table><tr><td><a href='a'>Home</a><br><a href='b'>Older issues</a></td><td>"
        "<b>Introduction</b><br>{}<table><tr><td>Depth</td><td>It was 2 m.</td></tr></table>"
        "<b>Results</b><br>{}</td></tr></table>",
        "<form><div class='sidebar-layout'><h2>Introduction</h2>{}<h2>Results</h2>{}</div></form>",
        "<h2>Introduction</h2><div hidden>{}</div><h2>Results</h2><div hidden>{}</div>",
        "<h2>Introduction</h2>{}<section id='social-life'><h2>Results</h2>{}</section>",
    ],
    ids=range(8),
)
def test_prose_is_found_however_it_is_set(form):
    document = read(form.format(PROSE, FIRST))
    assert document.body == BODY
    assert [s.kind for s in document.sections] == ["introduction", "results"]


def test_a_break_inside_a_sentence_is_a_space():
    assert read(f"<div>{PROSE.replace(' the ', '<br>the<br>')}</div>").body == PROSE


@pytest.mark.parametrize(
    "furniture",
    [
        f"<div id='cookieBanner'><p>{OTHER}</p></div>",
        f"<div class='c-article-share-box'>{OTHER}</div>",
        f"<div role='dialog'><p>{OTHER}</p></div>",
        f"<div style='display: none'><p>{OTHER}</p></div>",
        f"<ol class='ref-list'><li>{OTHER}</li></ol>",
        f"<div><div><h2>Cited by (3)</h2></div><p>{OTHER}</p></div>",
        f"<ul><li><a href='a'>{OTHER}</a></li><li><a href='b'>Home</a></li></ul>",
        "<p>This website uses cookies to give you the best service.</p>",
        "<div>Download PDF</div>",
        f"<ol><li>{'<li>'.join(ENTRIES)}</ol>",
        f"<p>{'<br>'.join(ENTRIES)}</p>",
    ],
    ids=lambda text: text[:30],
)
def test_furniture_is_left_out_wherever_it_stands(furniture):
    assert read(furniture + ARTICLE).body == BODY
    assert read(ARTICLE + furniture).body == BODY
    assert read(ARTICLE.replace("<h2>Results", f"{furniture}<h2>Results")).body == BODY


def test_prose_that_names_authors_and_years_is_no_reference_list():
    paragraphs = [f"Lee and Chan ({year}) saw snails in the north." for year in (2001, 2002, 2003)]
    assert read("<p>" + "<p>".join(paragraphs)).body == "\n\n".join(paragraphs)


def test_the_article_goes_on_below_a_share_heading():
    assert read(f"<h1>Snails</h1><h3>Share this</h3><a href='a'>Mail</a><p>{PROSE}").body == PROSE


@pytest.mark.parametrize("heading", ["<h2>Abstract</h2>", ""])
def test_the_abstract_ends_with_its_element(heading):
    document = read(f"<h1>Snails</h1><div class='abstract'>{heading}{SECOND}</div><p>{PROSE}</p>")
    assert (document.title, document.abstract, document.body) == ("Snails", SECOND, PROSE)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("ponds<sup><a href='#r1'>1</a>,<a href='#r2'>2</a></sup>", "ponds [1,2]"),
        (
            "ponds<a href='#r1'><sup>1</sup></a><sup>–</sup><a href='#r3'><sup>3</sup></a>",
            "ponds [1–3]",
        ),
        ("1947<a href='#r1'>1</a>", "1947 [1]"),
        ("ponds [<a href='#r1'>1</a>,<a href='#r2'>2</a>]", "ponds [1,2]"),
        ("Fig.<a href='#fig1'>1</a>", "Fig.1"),
        ("10<span style='vertical-align:super'>6</span>", "10^6"),
        ("10<sup>−</sup><sup>6</sup>", "10^−6"),
        ("<i>r&#x200a;</i><sup>2</sup>", "r^2"),
        ("5 <font face='Symbol'>m</font>g", "5 μg"),
        ("ponds<span class='sr-only'>opens a window</span>", "ponds"),
        ("ponds <div hidden><p>Lee wrote it.</p></div>", "ponds"),
    ],
)
def test_inline_markup(markup, expected):
    document = read(f"<p>{PROSE}</p><div role='paragraph'>Seen in {markup} of old.</div>")
    assert document.body == f"{PROSE}\n\nSeen in {expected} of old."


def test_a_page_too_long_for_the_extractor_is_read_whole():
    paragraphs = [f"Pond number {n} held snails." for n in range(3100)]
    page = f"<nav>{OTHER}</nav><p>{'<p>'.join(paragraphs)}"
    assert read(page).body == "\n\n".join(paragraphs)


def test_metadata_is_the_papers_own():
    def tags(*pairs):
        return "".join(f"<meta name='{name}' content='{value}'>" for name, value in pairs)

    head = tags(
        ("citation_reference", "citation_doi=10.1234/cited"),
        ("DC.Identifier", "2019001"),
        ("DC.Identifier", "doi:10.1234/own"),
        ("citation_online_date", "2018/12/01"),
        ("citation_publication_date", "2019/01/15"),
        ("citation_journal_title", "Pond Life"),
        ("citation_pmid", "42"),
        ("dc.language", "eng"),
    )
    assert read(ARTICLE, head).metadata == {
        "doi": "10.1234/own",
        "pmid": "42",
        "year": 2019,
        "journal": "Pond Life",
        "language": "en",
    }
    assert read(ARTICLE).metadata == {"language": "de"}


def test_keywords_below_their_heading_are_left_out():
    document = read(f"<h2>Abstract</h2><p>{SECOND}<h5>Keywords:</h5><p>snails; ponds{ARTICLE}")
    assert (document.abstract, document.body) == (SECOND, BODY)
