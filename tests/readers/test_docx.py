import io
import zipfile

import pytest

import fastsumm
from tests.samples import SENTENCES

SYMBOL, UP = '<rFonts ascii="Symbol" hAnsi="Symbol"/>', '<vertAlign val="superscript"/>'
STYLES = "<styles>{}</styles>".format(
    "".join(
        f'<style styleId="{name}"><basedOn val="{base}"/><rPr>{form}</rPr>{more}</style>'
        for name, base, form, more in [
            ("Greek", "", SYMBOL, ""),
            ("Unit", "Greek", "<i/>", ""),
            ("Up", "Power", UP, ""),
            ("Power", "Up", "", ""),
            ("Secret", "", "<vanish/>", ""),
            ("Note", "Secret", "", ""),
            ("Part", "", "", '<pPr><outlineLvl val="0"/></pPr>'),
            ("Chapter", "Part", "", ""),
        ]
    )
)


def package(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, text in {"[Content_Types].xml": "<Types/>", **parts}.items():
            archive.writestr(name, text)
    return fastsumm.read(out.getvalue())


def read(body, **parts):
    main = f"<document><body>{body}</body></document>"
    return package({"word/document.xml": main, "word/styles.xml": STYLES, **parts})


def run(text, form=""):
    return f"<r><rPr>{form}</rPr><t>{text}</t></r>"


def styled(name):
    return f'<rStyle val="{name}"/>'


def paragraph(content, style=""):
    return f'<p><pPr><pStyle val="{style}"/></pPr>{content}</p>'


def field(code, shown):
    begin, middle, end = (
        f'<r><fldChar fldCharType="{kind}"/></r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<r><instrText>{code}</instrText></r>{middle}{shown}{end}"


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (run("m", SYMBOL), "μ"),
        (run("m", styled("Unit")), "μ"),
        (run("m", styled("Unit") + '<rFonts ascii="Arial"/>'), "m"),
        (run("m", '<rFonts cs="Symbol" eastAsia="Symbol"/>'), "m"),
        (run("m", '<rFonts ascii="Segoe UI Symbol"/>'), "m"),
        (run("\uf06d\uf0b1\uf0b0\uf0e5\uf0d6\uf0ae"), "μ±°∑√→"),
        (run("£³Wµ", SYMBOL), "≤≥Ωµ"),
        (run("\uf06d", '<rFonts ascii="Wingdings"/>'), " "),
        ('<r><sym font="Symbol" char="006D"/><sym font="Arial" char="2264"/></r>', "μ≤"),
        (run(6, styled("Power")), "^6"),
        (run("-", SYMBOL + UP) + run(6, UP), "^−6"),
        (run(6, styled("Power") + '<vertAlign val="baseline"/>'), "6"),
        (run(6, '<position val="6"/>'), "^6"),
        (run(6, '<position val="3pt"/>'), "^6"),
        (run(6, '<position val="1"/>'), "6"),
        (run(6, '<vertAlign val="subscript"/>'), "_6"),
        (run("x", styled("Note")), ""),
        (run("x", styled("Note") + '<vanish val="0"/>'), "x"),
        (field("ADDIN EN.CITE", run("3,4", UP)), " [3,4] "),
    ],
)
def test_a_run_reads_as_it_is_drawn(runs, expected):
    assert read(paragraph(run("At 10") + runs + run("g."))).text == f"At 10{expected}g."


def test_a_paragraph_style_hides_raises_and_heads():
    level = '<vertAlign val="baseline"/>'
    document = read(
        paragraph(run(SENTENCES[0]))
        + paragraph(run("Why so many?"), "Chapter")
        + paragraph(run(SENTENCES[1]), "Note")
        + paragraph(run("We saw 10", level) + run(6) + run(" eggs.", level), "Power")
    )
    assert document.body == f"{SENTENCES[0]}\n\nWe saw 10^6 eggs."
    assert document.sections[-1].heading == "Why so many?"


def test_relationships_name_the_parts():
    def link(kind, target):
        return (
            f'<Relationships><Relationship Type="urn:a/{kind}" Target="{target}"/></Relationships>'
        )

    parts = {
        "_rels/.rels": link("officeDocument", "/text/Main2.xml"),
        "text/main2.xml": f"<document>{paragraph(run('At 10') + run(6, styled('Up')))}</document>",
        "text/_rels/main2.xml.rels": link("styles", "../looks.xml"),
        "looks.xml": STYLES,
    }
    assert package(parts).text == "At 10^6"
    with pytest.raises(fastsumm.FastsummError, match="no Word document"):
        package(parts | {"text/main2.xml": "<workbook/>"})


def test_a_table_that_lays_out_the_page_is_read():
    prose = " ".join(SENTENCES)
    tables = (f"<tbl><tr><tc>{paragraph(run(text))}</tc></tr></tbl>" for text in (prose, "0.5"))
    assert read(paragraph(run("Results")) + "".join(tables)).body == prose


def test_references_without_a_heading_are_left_out():
    entries = [
        f"Lee, A. ({year}). Snails of the north. Leeds: Pond Press." for year in (2001, 2002)
    ]
    assert read("".join(paragraph(run(t)) for t in [SENTENCES[0], *entries])).body == SENTENCES[0]


def test_the_date_of_the_file_is_not_the_papers():
    core = "<c><identifier>doi:10.1234/a</identifier><language>en-GB</language>"
    core += "<created>2020</created></c>"
    document = read(paragraph(run(SENTENCES[0])), **{"docProps/core.xml": core})
    assert document.metadata == {"doi": "10.1234/a", "language": "en"}


def test_embedded_text_gets_a_warning():
    document = read(paragraph(run(SENTENCES[0])) + "<altChunk/>")
    assert "embedded" in " ".join(fastsumm.summarize(document).warnings)


def test_a_style_marks_the_abstract():
    texts = ("Snails", "Title"), (SENTENCES[0], "Abstract"), ("Leeds, UK", ""), (SENTENCES[1], "")
    document = read("".join(paragraph(run(text), style) for text, style in texts))
    assert (document.title, document.abstract, document.body) == ("Snails", *SENTENCES[:2])
