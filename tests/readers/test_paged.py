import itertools
import textwrap

import pytest

import fastsumm
from tests.samples import SENTENCES, TEXT

TITLE = "Calcium and the shells of river snails"
ENTRIES = [
    f"{n}. Abel K, Moor T. Why shells thin in acid ponds. Pond Life 2001;3:1-9." for n in (1, 2)
]
COVER = f"{TITLE}\nAnn Lee, Bo Chen\n\nTo cite this version:\nAsk the library for it.\n\f"


def lines(width=44):
    """Headings and wrapped prose; no line comes twice, as in a paper."""
    body = ["Introduction", *textwrap.wrap(" ".join(SENTENCES[:3]), width), "", "Results"]
    return body + textwrap.wrap(" ".join(SENTENCES[3:]), width)


def pages(body, size=4):
    cut = ["\n".join(body[at : at + size]) for at in range(0, len(body), size)]
    cut = [f"{TITLE}\nAnn Lee, Bo Chen\n\n{cut[0]}", *cut[1:], "\n".join(["References", *ENTRIES])]
    return "".join(
        f"Pond Letters 2020, 4\n\n{page}\n\n{n} of 9\n\f" for n, page in enumerate(cut, 1)
    )


def body_of(text):
    return " ".join(fastsumm.read(text.encode()).body.split())


def side_by_side():
    body = lines()
    half = (len(body) + 1) // 2
    rows = itertools.zip_longest(body[:half], body[half:], fillvalue="")
    return "\n".join(f"{left:50}{right}" for left, right in rows) + "\n\f"


@pytest.mark.parametrize("cover", ["", COVER])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_pages_give_their_title_and_running_text(cover, line_end):
    document = fastsumm.read((cover + pages(lines())).replace("\n", line_end).encode())
    assert (document.title, " ".join(document.body.split())) == (TITLE, TEXT)
    assert [section.kind for section in document.sections] == ["introduction", "results"]


def test_a_str_keeps_its_text_but_loses_heads_and_references():
    text = pages(lines())
    summary = fastsumm.summarize(text, sentences=99)
    assert all(text[s.start : s.end] == s.text for s in summary.sentences)
    assert SENTENCES[0] in summary.text
    assert not any(stray in summary.text for stray in ("Pond Letters", "of 9", "Abel"))


def test_a_float_inside_a_sentence_is_left_out():
    body = lines()
    body[2:2] = ["", "Table 1. Shells by pond,\nin millimetres.", "", "Pond\nWidth\n\n12\n14", ""]
    assert body_of("\n".join(body) + "\n\f") == TEXT


def test_columns_are_put_in_order():
    assert body_of(side_by_side()) == TEXT


@pytest.mark.parametrize("form", ["{n}   {line}", "{n}\n\n{line}\n", "{line:50}{n}"])
def test_line_numbers_are_left_out(form):
    text = "\n".join(form.format(n=n, line=line) for n, line in enumerate(filter(None, lines()), 1))
    assert body_of(text) == TEXT
    assert any("line numbers" in warning for warning in fastsumm.summarize(text).warnings)


def test_a_str_with_columns_points_to_read():
    assert any(
        "fastsumm.read" in warning for warning in fastsumm.summarize(side_by_side()).warnings
    )


@pytest.mark.parametrize("hyphen", ["-", "\xad"])
def test_a_word_broken_over_two_pages_is_whole(hyphen):
    text = (
        f"The ponds of the heath were full of the same bac{hyphen}\n\n1\n\fteria all year round.\n"
    )
    assert body_of(text) == "The ponds of the heath were full of the same bacteria all year round."


def test_a_numbered_list_keeps_its_numbers():
    text = "\n".join(f"{n} {sentence}" for n, sentence in enumerate(SENTENCES * 2, 1))
    assert not fastsumm.summarize(text).warnings
