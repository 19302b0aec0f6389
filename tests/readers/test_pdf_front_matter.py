import pytest

import fastsumm
from tests.readers.pdf_samples import column, flat, flowing, outline, pdf, prose, put

pytest.importorskip("pypdfium2")

TITLE = "Otters of the northern rivers"
HEAD = put(TITLE, y=110, size=18, font="B")
NOTICE = "Copyright in this work stays with its authors. You may download one copy to study it."
COVER = put("Riverside Research Repository", y=60, size=14) + HEAD
COVER += put(["To cite this version:", "A. Writer. Otters. Rivers, 2001. doi:10.1234/riv.5"], y=200)
COVER += put(["General rights", *column(NOTICE)], y=400)


def section(heading, text, y=200, size=12):
    return put(heading, y=y, size=size, font="B") + put(column(text, 60), y=y + 24)


PAPER = section("Abstract", prose("animals")) + section("Introduction", prose("otters"), 300)


@pytest.mark.parametrize("head", [HEAD, ""], ids=["title on both", "title on the cover"])
def test_a_cover_page_is_left_out(head):
    document = fastsumm.read(pdf(COVER, "", head + PAPER))
    assert (document.title, document.abstract) == (TITLE, prose("animals"))
    assert document.body == prose("otters")
    assert document.metadata == {"doi": "10.1234/riv.5"}


def test_a_first_page_with_a_notice_is_no_cover():
    first = HEAD + put("Accepted manuscript", y=40, size=8) + put(column(flowing(2), 60), y=200)
    assert flowing(2) in flat(fastsumm.read(pdf(first, put(column(prose("cubs"), 60)))).body)


def test_a_preprint_servers_stamp_is_left_out():
    stamp = ["bioRxiv preprint doi: https://doi.org/10.1101/123456; this version posted today."]
    stamp += ["It is made available under a CC-BY 4.0 International license."]
    document = fastsumm.read(pdf(put(stamp, y=20) + put(column(prose("otters")))))
    assert document.body == prose("otters")
    assert document.metadata == {"doi": "10.1101/123456"}


@pytest.mark.parametrize("leader", [" . . . . . . . .", ""], ids=["leaders", "no leaders"])
def test_a_thesis_is_read_from_its_first_chapter_to_its_last(leader):
    names = ["Introduction", "Diet in winter", "Dens by the river"]
    entries = "".join(
        put(f"{n} {name}{leader}", y=240 + 12 * n) + put(str(4 + 2 * n), 450, 240 + 12 * n)
        for n, name in enumerate(names, 1)
    )
    pages = [
        HEAD + put(["A thesis for the degree of Doctor of Philosophy."], y=300),
        section("Declaration", "I declare that this thesis is my own work. " * 3, size=20),
        section("Acknowledgements", "My friends were kind to me for years. " * 3, size=20),
        put("Contents", y=200, size=20, font="B") + entries,
        section("Abstract", prose("animals"), size=20),
    ]
    listed = ["[1] Writer A, Other B. A book on otters. Rivers. 2001;12:1-9."]
    for n, name in enumerate(names, 1):
        lines = column(prose(f"{n} otters", 6), 60)
        opening = put(f"Chapter {n}", y=120, size=20, font="B") + put(
            name, y=170, size=20, font="B"
        )
        pages.append(opening + put(lines[:2], y=260))
        head = put(f"{n}.1. PART {'ABC'[n - 1]}", y=60, font="I") + put(str(5 + 2 * n), 450, 60)
        references = put("References", y=300, size=12, font="B") + put(listed, y=324)
        pages.append(head + put(lines[2:], y=130) + references)
    document = fastsumm.read(pdf(*pages))
    assert document.title == TITLE
    assert [(heading, text) for heading, _, text in outline(document)] == [
        ("Abstract", prose("animals")),
        *((name, prose(f"{n} otters", 6)) for n, name in enumerate(names, 1)),
    ]


def test_prose_below_a_table_of_contents_stays():
    entries = [f"{n} Part of the river . . . . . . . . {n}" for n in range(1, 5)]
    page = put("Contents", size=12, font="B") + put(entries, y=124)
    assert fastsumm.read(pdf(page + section("Introduction", prose("otters")))).body == prose(
        "otters"
    )


def test_an_appendix_after_the_references_is_left_out():
    last = section("References", "[1] Writer A. A book on otters. Rivers. 2001;12:1-9.", 100)
    last += section("Appendix A", flowing(9), 180)
    assert fastsumm.read(pdf(HEAD + PAPER, last)).body == prose("otters")


def test_a_caption_numbered_by_chapter_is_left_out():
    page = put(column(prose("otters"))) + put("Figure 3.1: Otters were seen in spring.", y=300)
    assert fastsumm.read(pdf(page + put("Notes", y=700, size=6))).body == prose("otters")


def test_a_title_in_the_size_of_the_body_is_known_by_the_files_own_entry():
    content = pdf(
        put([TITLE, "A. Writer"]) + PAPER, trailer="/Info 5 0 R", extra=[f"<</Title({TITLE})>>"]
    )
    assert fastsumm.read(content).title == TITLE


def test_a_bold_phrase_at_the_top_is_the_title():
    document = fastsumm.read(pdf(put(TITLE, font="B") + put("A. Writer", y=112) + PAPER))
    assert (document.title, document.body) == (TITLE, prose("otters"))
