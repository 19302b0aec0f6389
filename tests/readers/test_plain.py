import textwrap

import pytest

import fastsumm
from tests.samples import SENTENCES, TEXT

ABSTRACT = "Snails need calcium to build their shells, and acid water takes it away."


def manuscript(headings, gap="\n\n", width=999):
    pieces = ["Calcium and the shells of river snails", "A. Author, B. Author"]
    pieces += ["Department of Ponds, Example University.", "Abstract", ABSTRACT]
    for at, heading in enumerate(headings):
        pieces += [heading, textwrap.fill(" ".join(SENTENCES[2 * at : 2 * at + 2]), width)]
    return gap.join([*pieces, "References", "1. Author A. A long study of pond snails. 2001."])


@pytest.mark.parametrize("gap", ["\n\n", "\n", "\r\n\r\n"])
@pytest.mark.parametrize("width", [60, 999])
@pytest.mark.parametrize(
    "headings",
    [
        ("Introduction", "Results", "Conclusions"),
        ("1. INTRODUCTION", "2. RESULTS AND DISCUSSION", "3. CONCLUSION"),
        ("I. Background", "II. Results", "III. Concluding remarks"),
    ],
)
def test_only_the_body_of_a_manuscript_is_summarized(headings, gap, width):
    text = manuscript(headings, gap, width)
    document = fastsumm.read(text.encode())
    assert (document.title, document.abstract) == (
        "Calcium and the shells of river snails",
        ABSTRACT,
    )
    for source in (text, document):
        summary = fastsumm.summarize(source, sentences=99)
        assert summary.text.split("\n") == SENTENCES
        assert [s.section for s in summary.sentences][::2] == [
            "introduction",
            "results",
            "conclusion",
        ]


def test_a_structured_abstract_is_not_taken_for_the_body():
    pieces = ["Abstract", "Background", "One.", "Results", "Two.", "Background", TEXT]
    document = fastsumm.read("\n\n".join(pieces).encode())
    assert (document.abstract.split(), document.body) == (["One.", "Two."], TEXT)


def test_subheadings_inherit_and_captions_are_left_out():
    pieces = [
        "2 Methods",
        "2.1 Pond survey",
        SENTENCES[0],
        "Figure 1. A map of ponds.",
        SENTENCES[1],
    ]
    summary = fastsumm.summarize("\n\n".join(pieces), sentences=9)
    assert [(s.text, s.section) for s in summary.sentences] == [
        (s, "methods") for s in SENTENCES[:2]
    ]


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_capitals_alone_make_no_heading(gap):
    assert len(fastsumm.summarize(gap.join(SENTENCES).upper(), sentences=9).sentences) == 6


@pytest.mark.parametrize(
    "text",
    [
        "Results",
        "Just a few words",
        "Abstract:\u200b",
        "Methods\n\xad",
        "References\n\nNone at all.",
    ],
)
def test_text_that_looks_like_no_body_is_still_summarized(text):
    assert fastsumm.summarize(text).text
    assert fastsumm.summarize(fastsumm.read(text.encode())).text


def test_a_body_without_a_heading_is_not_swallowed_by_the_abstract():
    body = "\n\n".join([TEXT] * 20)
    document = fastsumm.read(f"Abstract\n\n{ABSTRACT}\n\n{body}\n\nMethods\n\nWe dug.".encode())
    assert (document.abstract, document.body) == (ABSTRACT, f"{body}\n\nWe dug.")


def test_a_reference_without_a_heading_is_left_out_of_a_str():
    prose = "Snails of the chalk downs grew thicker shells than those of the heath."
    entry = "[1] Smith J, Lee A. Snails of Europe and Asia. J Moll 2001;3:1-9."
    assert fastsumm.summarize(f"{prose}\n\n{entry}").text == prose


def test_lines_that_come_twice_get_a_warning():
    lines = textwrap.wrap(TEXT, 70)
    doubled = "\n".join(line for line in lines for _ in range(2))
    assert "twice" in fastsumm.summarize(fastsumm.read(doubled.encode())).warnings[0]
    assert not fastsumm.summarize(fastsumm.read("\n".join(lines).encode())).warnings
