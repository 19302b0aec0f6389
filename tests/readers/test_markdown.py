import tracemalloc

import pytest

import fastsumm
from fastsumm.text.structure import structured
from tests.samples import TEXT

START, END = "The snails of the heath grew far more slowly than", "those of the downs did."


def read(text):
    return fastsumm.read(f"# Snails\n\n## Results\n\n{text}\n".encode())


@pytest.mark.parametrize(
    "between",
    [
        "",
        "![](_page_1_Figure_2.jpeg)\n\nFigure 2: Growth by month.",
        "<!-- image -->",
        "Table 1. Growth.\n\n| Pond | Width |\n|---|---|\n| Heath | 12 |",
        "\\begin{table}\n\\begin{tabular}{c} 12 \\end{tabular}\n\\end{table}\nTable 1: Growth.",
        "{3}------------------------------------------------",
        "Page 3 of 9",
        "Footnote 2: We measured them twice.",
        '<span id="page-3-0"></span><sup>2</sup> We measured them twice.',
        "\\[w=\\frac{a}{b}\\] (1)",
    ],
)
def test_a_sentence_is_whole_whatever_lay_inside_it(between):
    assert read(f"{START}\n\n{between}\n\n{END}").body.split() == f"{START} {END}".split()


def test_links_inside_the_paper_leave_their_text():
    text = r"Shells thin [\[3\]](#page-9-1) in acid "
    text += "[(Abel,](#page-9-2) [2001)](#page-9-2).[4](#page-2-0)"
    assert read(text).body == "Shells thin [3] in acid (Abel, 2001)."


def test_a_page_that_nougat_missed_is_a_warning():
    document = read(f"{TEXT}\n\n[MISSING_PAGE_FAIL:3]")
    assert document.body == TEXT
    assert "failed on 1 page" in fastsumm.summarize(document).warnings[0]


@pytest.mark.parametrize("gap", ["\0", "(cid:12)"])
def test_lost_ligatures_are_mended(gap):
    damaged = (
        f"The {gap}rst {gap}ow had a signi{gap}cant e{gap}ect on zor{gap}ex, as on all zorflex."
    )
    whole = "The first flow had a significant effect on zorflex, as on all zorflex."
    for document in (read(f"{TEXT} {damaged}"), fastsumm.read(f"{TEXT} {damaged}".encode())):
        assert document.body == f"{TEXT} {whole}"


def test_a_word_that_nothing_settles_is_a_warning():
    assert "lost in conversion" in fastsumm.summarize(read(f"{TEXT} Qux\0zy.")).warnings[0]


def test_front_matter_gives_the_metadata():
    front = 'title: Snails\ndoi: "10.1234/pond.17"\ndate: 2019-04-03\nlang: en-GB\njournal: Ponds'
    metadata = fastsumm.read(f"---\n{front}\n---\n{TEXT}".encode()).metadata
    assert metadata == {
        "doi": "10.1234/pond.17",
        "year": 2019,
        "language": "en",
        "journal": "Ponds",
    }


@pytest.mark.parametrize(
    ("opening", "unit"),
    [
        ("# A\n\n|a|b|\n|---|---|\n", "| 1 | 2 |\n"),
        ("# A\n\n", "- ab\n"),
        ("# A\n\n", "[a]("),
        ("", "Results\n\nAb.\n\n"),
        ("", "ab\n\n"),
    ],
)
def test_memory_stays_in_proportion(opening, unit):
    read(TEXT)
    text = opening + unit * (300_000 // len(unit))
    tracemalloc.start()
    try:
        fastsumm.read(text.encode())
        structured(fastsumm.Document(text))
        assert tracemalloc.get_traced_memory()[1] < 40 * len(text)
    finally:
        tracemalloc.stop()
