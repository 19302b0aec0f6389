import pytest

import fastsumm
from tests.samples import SENTENCES


def read(body, header="", back=""):
    text = f'<text xml:lang="en"><body><div>{body}</div></body><back>{back}</back></text>'
    return fastsumm.read(f"<TEI><teiHeader>{header}</teiHeader>{text}</TEI>".encode())


def linked(text):
    return text.replace("{", '<ref type="bibr">').replace("}", "</ref>")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Seen in ponds{12}.", "Seen in ponds [12]."),
        ("Seen in 1947 {1} , and since.", "Seen in 1947 [1], and since."),
        ("Seen in ponds {3,}{4} .", "Seen in ponds [3,4]."),
        ("Seen in ponds{3}{4}{5}.", "Seen in ponds [3,4,5]."),
        ("Seen in ponds{3}–{6}, {9}.", "Seen in ponds [3–6, 9]."),
        ("Seen in ponds {[3]}{[4]} .", "Seen in ponds [3,4]."),
        ("Seen in ponds {[3,}{4]}.", "Seen in ponds [3,4]."),
        ("Seen in ponds [{3}, 5, {7}].", "Seen in ponds [3, 5, 7]."),
        ("Seen in ponds {(3,}{4)}.", "Seen in ponds (3,4)."),
        ('Seen in ponds<hi rend="superscript">{3}</hi>.', "Seen in ponds [3]."),
        ("Lee et al. {7} saw it.", "Lee et al. [7] saw it."),
        ("It needs IL-10 {7} too.", "It needs IL-10 [7] too."),
        ("Lee {(2001)} and Chan {2002} saw it.", "Lee (2001) and Chan 2002 saw it."),
        ("We had 2 × 10 {6} cells on 4 cm {2} .", "We had 2 × 10^6 cells on 4 cm^2."),
        ("It gave off CO {2} gas.", "It gave off CO2 gas."),
        ("It rose by {12}% at n = {8}.", "It rose by 12% at n = 8."),
        ("All were counted. {12} snails died.", "All were counted. 12 snails died."),
        ('See Table <ref type="table">2</ref>.', "See Table 2."),
    ],
)
def test_a_citation_is_bracketed_and_a_number_is_not(source, expected):
    assert read(f"<p>{linked(source)}</p>").text == expected


@pytest.mark.parametrize(
    "form",
    ["<p>A {12} B</p>", "<p>A{12}B</p>", "<p><s>A</s><s>{12} B</s></p>", "<p>A</p><p>{12} B</p>"],
)
def test_a_citation_stays_with_its_sentence(form):
    first, second = "The snails grew fast.", "They laid many eggs."
    text = read(linked(form).replace("A", first).replace("B", second)).text
    assert [text[a:b] for a, b in fastsumm.split_sentences(text)] == [f"{first} [12]", second]


def test_metadata_is_the_papers_own():
    def described(doi, more=""):
        return (
            '<biblStruct><monogr><title level="j">Pond Life</title><imprint><date type="published"'
            f' when="2019-06-13"/></imprint></monogr><idno type="DOI">{doi}</idno>'
            f"{more}</biblStruct>"
        )

    own = described("10.1234/own", '<idno type="arXiv">arXiv:1906.01234v2[q-bio]</idno>')
    body, cited = f"<p>{SENTENCES[0]}</p>", described("10.1234/cited")
    assert read(body, f"<fileDesc><sourceDesc>{own}</sourceDesc></fileDesc>", cited).metadata == {
        "doi": "10.1234/own",
        "arxiv": "1906.01234v2",
        "journal": "Pond Life",
        "year": 2019,
        "language": "en",
    }
    assert read(body, back=cited).metadata == {"language": "en"}
