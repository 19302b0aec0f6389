"""Forms that publishers, converters and word processors write, beyond the tidy ones."""

import io
import json
import zipfile

import pytest

import fastsumm
from tests.samples import SENTENCES, jats

FIRST, SECOND, THIRD = SENTENCES[:3]


def read(text):
    return fastsumm.read(text.encode())


def cite(text):
    return f'<xref ref-type="bibr">{text}</xref>'


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"Seen in 1947{cite(1)}.", "Seen in 1947 [1]."),
        (f"In mice{cite(3)}{cite(4)}{cite(5)}.", "In mice [3,4,5]."),
        (f"In mice.{cite(3)}, {cite(4)}–{cite(6)}", "In mice. [3, 4–6]"),
        (f"In mice [{cite(14)}{cite(22)}].", "In mice [14,22]."),
        (f"In mice [{cite(1)}, {cite(2)}-4,{cite(7)}].", "In mice [1, 2-4,7]."),
        (f"In mice<sup>{cite(1)},{cite(2)}</sup>.", "In mice [1,2]."),
        (f"In mice (Lee,{cite(2001)}).", "In mice (Lee,2001)."),
        ('See Fig.<xref ref-type="fig">1</xref>.', "See Fig.1."),
        ("At 10<sup>−</sup><sup>6</sup> M.", "At 10^−6 M."),
        ("At 10<italic/><sup>6</sup> M.", "At 10^6 M."),
        ("We ran <code>bwa mem</code> on it.", "We ran bwa mem on it."),
        ("We ran:<code>bwa\nmem</code>", "We ran:"),
        ("Snails<index-term><term>Gastropoda</term></index-term> grew.", "Snails grew."),
        (r"So <tex-math>\documentclass{a}\begin{document}$b$\end{document}</tex-math>.", "So b."),
        ("So <alternatives><tex-math>$x$</tex-math><math>x</math></alternatives>.", "So x."),
        ('<ext-link xlink:href="a">See</ext-link> <m:math><m:mi>x</m:mi></m:math>.', "See x."),
    ],
)
def test_inline_jats_loses_and_joins_nothing(source, expected):
    assert read(f"<article><body><p>{source}</p></body></article>").text == expected


def test_a_lay_summary_is_not_the_abstract():
    abstracts = "".join(
        f'<abstract abstract-type="{kind}"><p>{text}</p></abstract>'
        for kind, text in (("summary", FIRST), ("structured", SECOND))
    )
    front = f"<front><article-meta>{abstracts}</article-meta></front>"
    assert read(f"<article>{front}</article>").abstract == SECOND


@pytest.mark.parametrize(
    "text",
    [
        "<?properties open_access?>" + jats(f"<p>{FIRST}</p>").decode(),
        f'<article class="post">\n<p>{FIRST}</p></article>',
        f"<title>Snails</title><p>{FIRST}",
        f"<!--{'x' * 9000}--><!DOCTYPE html><p>{FIRST}<br>",
        f"<!-- page 1 -->\n\n## Results\n\n{FIRST}",
        f'<div align="center"><img src="a.png"></div>\n\n## Results\n\n{FIRST}',
        f"#\xa0Results\n\n{FIRST}",
        json.dumps({"PubTator3": [{"passages": [{"text": FIRST}]}]}),
    ],
    ids=lambda text: text[:20],
)
def test_the_format_is_found_whatever_opens_the_file(text):
    assert read(text).body == FIRST


@pytest.mark.parametrize(
    "text",
    [
        "PAR1 is a receptor for thrombin.",
        "It held (*p < 0.05; **p < 0.01) for <i> and HLA-B*57:01 and HLA-A*02:01.",
        "Ethics approval was obtained from the boards in\nIndia and in London.",
        "Patients attended Oxford University Hospital.\n\nMost of them went home.",
        "Lines   of  justified   text   have   wide\ngaps   between   their   words   too",
    ],
)
def test_prose_is_not_taken_for_something_else(text):
    assert read(text).body == text


def opendocument():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
    return out.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"% draft\n\\documentclass{article}\n", "LaTeX"),
        (b"%!PS-Adobe-3.0\n", "PostScript"),
        (b"From: <Saved by Blink>\r\nContent-Type: multipart/related;\r\n", "MHTML"),
        (b"<article><head/><body><para>Words.</para></body></article>", "holds no JATS"),
        (b"<html><body><div></div><script>load()</script></body></html>", "no text"),
        (opendocument(), "no Word document"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_is_not_read_is_named(data, cause):
    with pytest.raises(fastsumm.FastsummError, match=cause):
        fastsumm.read(data)


BYLINE = "Snails of the river\nAnn Lee, Bo Chan\nDepartment of Zoology, University of Leeds\n\n"


def test_authors_are_left_out_when_no_introduction_follows():
    document = read(f"{BYLINE}{FIRST}\n\nResults\n\n{SECOND}")
    assert (document.title, document.body) == ("Snails of the river", f"{FIRST}\n\n{SECOND}")


def test_a_summary_before_the_introduction_is_the_abstract():
    document = read(f"{BYLINE}SUMMARY\n{FIRST}\n\nINTRODUCTION\n{SECOND}\n\nSummary\n{THIRD}")
    assert (document.abstract, document.body) == (FIRST, f"{SECOND}\n\n{THIRD}")


@pytest.mark.parametrize(
    "rest",
    [
        "[1] Smith J, Lee A. Snails of Europe. J Moll 2001;3:1-9.",
        "1. J. Smith, Snails of Europe, J. Moll. 3 (2001).",
        "REFERENCE LIST\nSmith wrote on the snails of Europe.",
        "Acknowledgements and funding\nWe thank the keepers of the ponds.",
        "Extended Data Fig. 1 | The ponds are drawn on a map.",
        "Pond      Depth    Snails\nNorth     1.5      0.40\nSouth     2.5      0.31",
    ],
)
def test_what_follows_the_prose_is_left_out(rest):
    assert read(f"Results\n\n{FIRST}\n\n{rest}\n").body == FIRST


def test_markdown_as_pandoc_writes_it():
    document = read(
        "---\ntitle: >\n  Snails of\n  the *river*\nauthor: Ann Lee\n"
        f"abstract: |\n  {FIRST}\n\n  {SECOND}\n---\n\n# Results {{#sec:results}}\n\n"
        "In CO~2~ 10^6^ cells[^1] of HLA-B*57 and HLA-A*02 gave x^2+y^2.\n\n[^1]: A footnote.\n\n"
        "$$\na = b\n$$ {#eq:1}\n\n- Shells were thin\n\n"
        f"::: note\n<div><p>{THIRD}</p></div>\n:::\n\n"
        "<table><tr><td>\n\nA cell.\n\n</td></tr></table>\n\n# References {.unnumbered}\n\nSmith."
    )
    assert (document.title, document.abstract) == ("Snails of the river", f"{FIRST}\n\n{SECOND}")
    assert document.body.split("\n\n") == [
        "In CO2 10^6 cells of HLA-B*57 and HLA-A*02 gave x^2+y^2.",
        "Shells were thin",
        THIRD,
    ]
    assert document.sections[-1].heading == "Results"


@pytest.mark.parametrize(
    "page",
    [
        "<table><tr><td><h3>Abstract</h3><p>{}</p><h3>Results</h3><p>{}</p></td></tr></table>",
        "<div>Abstract</div><p>{}</p><p><b>Results</b></p><p>{}</p>",
        "<pre>Abstract\n\n{}\n\nResults\n\n{}</pre>",
    ],
)
def test_a_page_without_modern_structure(page):
    document = read(f"<html><body>{page.format(FIRST, SECOND)}</body></html>")
    assert (document.abstract, document.body) == (FIRST, SECOND)


def test_inline_html_loses_and_joins_nothing():
    document = read(
        "<html><body><header><h1>The Journal</h1></header><article><h1>Snails</h1><h2>Results</h2>"
        "<p>We ran<br><code>bwa</code> on <math><msup><mn>10</mn><mn>6</mn></msup></math> reads."
    )
    assert (document.title, document.body) == ("Snails", "We ran bwa on 10^6 reads.")


def docx(content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("word/document.xml", f"<document>{content}</document>")
    return fastsumm.read(out.getvalue())


def run(text, form=""):
    return f"<r><rPr>{form}</rPr><t>{text}</t></r>"


def test_words_symbols_exponents_and_hidden_text():
    up = '<vertAlign val="superscript"/>'
    runs = [
        run("At 10") + run("-", up) + run("3", up) + run(" of 5 "),
        '<r><sym font="Symbol" char="F06D"/></r>' + run("m, ") + run("hidden", "<vanish/>"),
        f"<oMath><sSup><e>{run(10)}</e><sup>{run(6)}</sup></sSup></oMath>" + run(" grew."),
    ]
    assert docx(f"<p>{''.join(runs)}</p>").text == "At 10^-3 of 5 μm, 10^6 grew."


def test_words_headings_without_the_usual_styles():
    paragraphs = [
        run(f"Abstract: {FIRST}"),
        run("Introduction.", "<b/>"),
        run("The groups were these:", '<b val="0"/>'),
        '<pPr><outlineLvl val="0"/></pPr>' + run("Why do snails grow?"),
        run(SECOND),
        '<pPr><pStyle val="MDPI21heading1"/></pPr>' + run("Our own idea"),
        run(THIRD),
    ]
    document = docx("".join(f"<p>{paragraph}</p>" for paragraph in paragraphs))
    assert [(s.heading, document.text[s.start : s.end]) for s in document.sections] == [
        ("Abstract", FIRST),
        ("Introduction.", "The groups were these:"),
        ("Why do snails grow?", SECOND),
        ("Our own idea", THIRD),
    ]


def test_a_word_document_that_is_all_in_a_table():
    assert docx(f"<tbl><tr><tc><p>{run(FIRST)}</p></tc></tr></tbl>").text == FIRST


@pytest.mark.parametrize(
    "record",
    [
        {"text": FIRST, "abstract": float("nan"), "citances": float("nan")},
        {"text": None, "abstract": FIRST},
        {"sections": [{"heading": "Results", "text": FIRST}, {"heading": "Data", "text": None}]},
    ],
)
def test_a_record_with_missing_values(record):
    assert read(json.dumps(record)).text == FIRST


def test_a_body_under_an_unknown_key_is_pointed_out():
    document = read(json.dumps({"abstract": FIRST, "full_text": " ".join(SENTENCES)}))
    assert "'full_text'" in " ".join(fastsumm.summarize(document).warnings)


def test_parquet_text_stored_as_bytes():
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    out = io.BytesIO()
    parquet.write_table(pyarrow.table({"text": [FIRST.encode()]}), out)
    assert fastsumm.read(out.getvalue()).text == FIRST
