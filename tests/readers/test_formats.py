"""One small paper in every format must give the same document."""

import gzip
import io
import itertools
import re
import textwrap
import unicodedata
import zipfile
from xml.etree import ElementTree

import pytest

import fastsumm
from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.entries import entries
from tests.readers.format_samples import ABSTRACT, BODY, SAMPLES, TITLE
from tests.samples import SENTENCES, jats


def outline(document):
    sentences = fastsumm.summarize(document, ratio=1, min_words=1).sentences
    return [(s.section, " ".join(s.text.split())) for s in sentences]


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_title_the_abstract_and_only_the_body(name):
    document = fastsumm.read(SAMPLES[name])
    assert document.title == ("" if name == "arxiv" else TITLE) and document.abstract == ABSTRACT
    assert outline(document) == [(kind, s) for _, kind, sentences in BODY for s in sentences]


@pytest.mark.parametrize(
    "name", ["text", "jats", "markdown", "html", "arxiv", "latex", "elsevier", "s2orc"]
)
@pytest.mark.parametrize(
    "save",
    [
        lambda t: t.encode("utf-8-sig"),
        lambda t: t.encode("utf-16"),
        lambda t: t.encode("utf-16-le"),
        lambda t: t.encode("cp1252"),
        lambda t: t.replace("\n", "\r\n").encode(),
        lambda t: t.replace("\n", "\r").encode(),
        lambda t: unicodedata.normalize("NFD", t).encode(),
        lambda t: (
            t.replace("crayfish", "cray\xadﬁsh").replace("river snails", "river\xa0snails").encode()
        ),
        lambda t: gzip.compress(t.encode()),
    ],
)
def test_however_it_was_saved_a_file_gives_the_clean_summary(name, save):
    text = SAMPLES[name].decode().replace("ponds", "“étangs”")
    expected = fastsumm.summarize(fastsumm.read(text.encode()), words=50).text
    assert fastsumm.summarize(fastsumm.read(save(text)), words=50).text == expected
    assert "“étangs”" in fastsumm.summarize(fastsumm.read(save(text)), ratio=1).text


def test_a_guess_at_cp1252_is_reported_and_can_be_overruled():
    data = "Żubr żyje w puszczy.".encode("cp1250")
    assert "cp1252" in fastsumm.summarize(fastsumm.read(data)).warnings[0]
    assert fastsumm.read(data, encoding="cp1250").text == "Żubr żyje w puszczy."
    declared = b'<?xml version="1.0" encoding="windows-1250"?>' + jats("<p>@</p>")
    for encoding in ("cp1250", "utf-8"):
        assert fastsumm.read(declared.replace(b"@", "Żubr".encode(encoding))).text == "Żubr"


def test_hard_wraps_do_not_change_a_real_summary(dev):
    for document in dev[::20]:
        paragraphs = document.body.split("\n\n")
        wrapped = "\n\n".join(
            textwrap.fill(p, 72, break_long_words=False, break_on_hyphens=False) for p in paragraphs
        )
        assert fastsumm.summarize(wrapped).text == fastsumm.summarize(document.body).text


def test_a_pubmed_record_is_summarized_from_its_abstract():
    parts = "".join(f'<AbstractText Label="AIM">{s}</AbstractText>' for s in SENTENCES[:2])
    record = f"<Article><ArticleTitle>{TITLE}</ArticleTitle><Abstract>{parts}</Abstract></Article>"
    document = fastsumm.read(
        f"<PubmedArticleSet><PubmedArticle>{record}</PubmedArticle></PubmedArticleSet>".encode()
    )
    assert document.title == TITLE and outline(document) == [("abstract", s) for s in SENTENCES[:2]]


def test_a_set_of_articles_is_several_documents(tmp_path):
    (tmp_path / "set.xml").write_bytes(
        b"<set>" + jats("<p>One.</p>") + jats("<p>Two.</p>") + b"</set>"
    )
    found = [(e.id[-9:], e.document.text) for e in entries([tmp_path], ReadOptions())]
    assert found == [("set.xml#1", "One."), ("set.xml#2", "Two.")]
    with pytest.raises(fastsumm.FastsummError, match="several documents; use fastsumm batch"):
        fastsumm.read(tmp_path / "set.xml")


def test_an_articles_own_entities_are_read():
    doctype = b'<!DOCTYPE article [<!ENTITY sp "Radix b&#228;lthica">]>'
    assert (
        fastsumm.read(doctype + jats("<p>We saw &sp; here.</p>")).text
        == "We saw Radix bälthica here."
    )


def office(name):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("[Content_Types].xml", "<a/>")
        archive.writestr(name, "<a/>")
    return out.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        (bytes(range(1, 256)) * 9, "binary"),
        (b"<svg><text>Words.</text></svg>", "holds no JATS"),
        (b"{\\rtf1 Words.}", "DOCX"),
        (office("xl/workbook.xml"), "no Word document"),
        (SAMPLES["docx"][:-40], "cut off"),
        (SAMPLES["bioc-json"][:-40], "cut off"),
        (b'{"name": "x"}', "no key 'text'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_paper_is_refused(data, cause):
    with pytest.raises(fastsumm.FastsummError, match=cause):
        fastsumm.read(data)


def bigrams(text):
    words = re.findall("[a-z0-9]+", text.lower())
    return set(itertools.pairwise(words))


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("html/PMC8885717.html", "bioc/PMC8885717.oai-pmh.jats.xml"),
        ("bioc/PMC8885717.from-html.bioc.json", "bioc/PMC8885717.oai-pmh.jats.xml"),
        ("bioc/PMC8885717.from-xml.bioc.json", "bioc/PMC8885717.oai-pmh.jats.xml"),
        ("html/plos_pone.0115884.html", "pdf/plos_pone.0115884.jats.xml"),
    ],
)
def test_real_files_agree_with_their_jats(data, name, twin):
    found, expected = (fastsumm.read(data("formats") / n) for n in (name, twin))
    ours, theirs = bigrams(found.body), bigrams(expected.body)
    assert found.title == expected.title and bigrams(found.abstract) == bigrams(expected.abstract)
    assert len(ours & theirs) >= 0.95 * max(len(ours), len(theirs))


def test_every_real_sample_has_a_title_an_abstract_and_a_summary(data):
    for path in (
        p for kind in ("tei", "pubmed", "html") for p in (data("formats") / kind).iterdir()
    ):
        document = fastsumm.read(path)
        assert document.title and 50 < len(document.abstract.split()) < 600, path
        assert len(fastsumm.summarize(document).text.split()) > 100, path


def test_no_body_paragraph_of_any_real_article_is_lost(data):
    """By another parser: every run of text directly inside a body paragraph is in the document."""
    floats = {"fig", "fig-group", "table-wrap", "supplementary-material", "media", "fn", "caption"}
    floats |= {"table-wrap-group", "ref-list", "ack", "glossary"}
    back = re.compile(
        "interest|contribution|history|supplement|supporting|additional|abbreviation|acknowledg"
        "|author|funding|note|consent|availability|accessibility|"
        "ethics approval|multilingual|disclos|reference",
        re.I,
    )

    def runs(element):
        title = (
            "".join(element.find("title").itertext()) if element.find("title") is not None else ""
        )
        excluded = element.get("sec-type") == "supplementary-material" or (
            back.search(title) and len(title) < 50
        )
        if element.tag in floats or excluded:
            return
        if element.tag == "p":
            yield from filter(None, [element.text, *(child.tail for child in element)])
        for child in element:
            yield from runs(child)

    def letters(text):
        return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text))

    paths = [path for name in ("train", "dev") for path in data(name).iterdir()]
    for path in paths:
        body = letters(fastsumm.read(path).body)
        lost = [
            run for run in runs(ElementTree.parse(path).find("body")) if letters(run) not in body
        ]
        assert not lost, path
    assert len(paths) > 1000


def test_damage_that_fuzzing_found():
    page = fastsumm.read(
        b"<html><body><p>We saw 10<sup><sup>6</sup></sup> cells.</p></body></html>"
    )
    assert "10^" in page.text and "6 cells" in page.text
    keyless = SAMPLES["bioc-xml"].replace(b"<text>", b"<infon>x</infon><text>")
    assert fastsumm.read(keyless).text == fastsumm.read(SAMPLES["bioc-xml"]).text
