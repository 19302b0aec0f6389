import pytest

import fastsumm

CORE = (
    "<coredata><prism:doi>10.1016/j.crop.1</prism:doi><dc:title>Oats in sand</dc:title>"
    "<prism:publicationName>Crops</prism:publicationName><prism:coverDate>2019-05-01"
    "</prism:coverDate><dc:description>Abstract They grew.</dc:description></coredata>"
    "<pubmed-id>77</pubmed-id>"
)
METADATA = {"doi": "10.1016/j.crop.1", "pmid": "77", "year": 2019, "journal": "Crops"}


def response(inside):
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("prism", "dc", "xocs", "ce"))
    name = "full-text-retrieval-response"
    return f'<{name} xmlns="urn:api" {spaces}>{inside}</{name}>'.encode()


def article(tag, head):
    return (
        f'<{tag} xmlns:ce="urn:ce" xml:lang="en"><item-info><ce:doi>10.1016/j.crop.1</ce:doi>'
        f"</item-info><{head}><ce:title>Oats in sand</ce:title>"
        '<ce:abstract class="author-highlights"><ce:simple-para>Oats!</ce:simple-para>'
        '</ce:abstract><ce:abstract class="author"><ce:section-title>Abstract</ce:section-title>'
        f"<ce:simple-para>They grew.</ce:simple-para></ce:abstract></{head}><body><ce:sections>"
        '<ce:section role="materials-methods"><ce:label>1</ce:label><ce:section-title>Plots'
        '</ce:section-title><ce:para>We gave 5<ce:hsp sp="0.25"/>g of CO<ce:inf>2</ce:inf>'
        '<ce:cross-ref refid="n1"><ce:sup>1</ce:sup></ce:cross-ref><ce:footnote id="n1">'
        "<ce:note-para>Dry.</ce:note-para></ce:footnote> in 1999"
        '<ce:cross-ref refid="r3"><ce:sup>3</ce:sup></ce:cross-ref>.<ce:display><ce:formula>x'
        "</ce:formula></ce:display></ce:para></ce:section></ce:sections><ce:acknowledgment>"
        '<ce:para>Thanks.</ce:para></ce:acknowledgment></body><tail><ce:bib-reference id="r3">'
        f"<ce:doi>10.1016/j.other.2</ce:doi></ce:bib-reference></tail></{tag}>"
    )


@pytest.mark.parametrize(
    ("tag", "head"),
    [("article", "head"), ("simple-article", "simple-head"), ("converted-article", "head")],
)
def test_an_article_bare_or_in_its_envelopes(tag, head):
    bare = article(tag, head)
    doc = f'<xocs:doc xmlns:xocs="urn:x"><xocs:serial-item>{bare}</xocs:serial-item></xocs:doc>'
    for data in (
        bare.encode(),
        doc.encode(),
        response(f"{CORE}<originalText>{doc}</originalText>"),
    ):
        document = fastsumm.read(data)
        assert (document.title, document.abstract) == ("Oats in sand", "They grew.")
        assert document.body == "We gave 5 g of CO2 in 1999 [3]."
        assert document.sections[1].kind == "methods"
        assert document.metadata["doi"] == "10.1016/j.crop.1"
    assert document.metadata == METADATA | {"language": "en"}


def test_a_response_without_markup_gives_what_it_has():
    document = fastsumm.read(response(CORE))
    assert document.text == "They grew." and document.metadata == METADATA
    raw = "<originalText><xocs:rawtext>We sowed oats.</xocs:rawtext></originalText>"
    document = fastsumm.read(response(CORE + raw))
    assert (document.abstract, document.body) == ("They grew.", "We sowed oats.")
    assert "raw text" in document._warnings[0]
    with pytest.raises(fastsumm.FastsummError, match="neither an abstract nor a body"):
        fastsumm.read(response("<coredata/>"))
