import itertools
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import fastsumm
from fastsumm.errors import InputError
from tests.readers.pdf_samples import column, outline, pdf, prose, put

pytest.importorskip("pypdfium2")


@pytest.mark.parametrize("drawn", ["by column", "backwards", "by row"])
def test_two_columns_are_read_in_order_however_they_were_drawn(drawn):
    text = prose("otters", 6) + " " + prose("herons", 6)
    lines = column(text)
    left = [put(line, 50, 100 + 12 * n) for n, line in enumerate(lines[:8])]
    right = [put(line, 305, 100 + 12 * n) for n, line in enumerate(lines[8:])]
    rows = itertools.chain(*itertools.zip_longest(left, right, fillvalue=""))
    order = {"by column": left + right, "backwards": right + left, "by row": rows}[drawn]
    assert " ".join(fastsumm.read(pdf("".join(order))).body.split()) == text


def test_a_running_head_does_not_join_double_spaced_text():
    text = prose("otters", 6) + " " + prose("herons", 6)
    lines = column(text)
    pages = [
        "".join(
            put(line, y=60 + 24 * n)
            for n, line in enumerate(["Wetland letters", *lines[at : at + 5]])
        )
        for at in range(0, len(lines), 5)
    ]
    assert " ".join(fastsumm.read(pdf(*pages)).body.split()) == text


def test_running_heads_and_page_numbers_do_not_break_a_paragraph():
    text = prose("otters", 6)
    lines = column(text)
    pages = [
        put(f"Wetland letters, page {n + 1}", y=40) + put(part) + put(str(n + 1), 300, 760)
        for n, part in enumerate([lines[:2], lines[2:4], lines[4:]])
    ]
    assert fastsumm.read(pdf(*pages)).body == text


def test_hyphens_are_mended():
    lines = ["We grew the well-known strain of bac-", "teria in a dish, as is well-", "known."]
    expected = "We grew the well-known strain of bacteria in a dish, as is well-known."
    assert fastsumm.read(pdf(put(lines))).body == expected


def test_a_paragraph_is_joined_round_a_figure_and_a_table():
    text = prose("otters", 6)
    lines = column(text)
    page = put(lines[:3]) + put("Otters per mile", 90, 170, 7)
    page += "BT /R 10 Tf 0 1 -1 0 60 560 Tm (Count of otters.) Tj ET\n"
    page += put(["Figure 1. Otters were seen in most of", "the places we went."], y=250)
    page += put("Table 1 Counts by place", y=300, font="B")
    for x, cells in [(50, ["Place", "River"]), (150, ["Seen", "many"]), (250, ["Lost", "few"])]:
        page += put(cells, x, 330)
    assert fastsumm.read(pdf(page + put(lines[3:], y=400))).body == text


def test_a_sentence_may_end_with_a_figure_on_the_next_page():
    pages = put("The counts of otters are all shown in"), put("Figure 2. They rose in the spring.")
    expected = "The counts of otters are all shown in Figure 2. They rose in the spring."
    assert fastsumm.read(pdf(*pages)).body == expected


@pytest.mark.parametrize("label", ["", put("Abstract", y=140, size=12, font="B")])
def test_the_parts_of_a_paper(label):
    page = put("Otters of the northern rivers", y=80, size=18, font="B")
    page += put(["A. Writer and B. Other", "River University, a@example.org"], y=105)
    page += label + put(column(prose("animals", 6), 80), 70, 160, 9)
    page += put("1 Introduction", y=240, size=12, font="B") + put(column(prose("otters")), y=260)
    page += put("2 Methods", y=340, size=12, font="B") + put("2.1 Traps", y=360, font="I")
    page += put(column(prose("traps")), y=380)
    page += put("3 Results", 320, 240, 12, "B") + put(column(prose("cubs")), 320, 260)
    page += put("References", 320, 340, 12, "B") + put(
        column(f"[1] Writer A. {prose('books', 2)} Rivers. 2001;12:1-9."), 320, 360
    )
    document = fastsumm.read(pdf(page))
    assert document.title == "Otters of the northern rivers"
    assert outline(document) == [
        ("Abstract", "abstract", prose("animals", 6)),
        ("1 Introduction", "introduction", prose("otters")),
        ("2.1 Traps", "methods", prose("traps")),
        ("3 Results", "results", prose("cubs")),
    ]


def test_a_bold_abstract_with_no_heading_before_or_after_it():
    page = put("Otters of the northern rivers", y=80, size=18, font="B")
    page += put(column(prose("animals", 6), 80), y=120, font="B")
    page += put(column(prose("otters", 6)), y=200) + put(column(prose("cubs", 6)), 320, 200)
    document = fastsumm.read(pdf(page))
    assert document.abstract == prose("animals", 6)
    assert document.body == prose("otters", 6) + "\n\n" + prose("cubs", 6)


@pytest.mark.parametrize("size", [7, 10])
def test_an_exponent_stays_apart_from_its_base(size):
    page = f"BT /R 10 Tf 50 700 Td (We used 10) Tj /R {size} Tf 4 Ts (6) Tj "
    page += "/R 10 Tf 0 Ts ( cells in each dish.) Tj ET"
    assert fastsumm.read(pdf(page)).body == "We used 10^6 cells in each dish."


def test_a_line_that_is_mostly_code_stays_in_its_paragraph():
    page = put(
        ["The otters were counted twice, and the", "", "for each of the rivers in the north."]
    )
    page += "BT /R 10 Tf 50 680 Td (sum was ) Tj /I 9 Tf (taken_by_counting_again) Tj ET"
    assert fastsumm.read(pdf(page)).body == (
        "The otters were counted twice, and the sum was taken_by_counting_again "
        "for each of the rivers in the north."
    )


def test_a_raised_citation_gets_brackets():
    page = "BT /R 10 Tf 50 700 Td (On the 3) Tj /R 7 Tf 4 Ts (rd) Tj /R 10 Tf 0 Ts "
    page += "( day we saw otters) Tj /R 7 Tf 4 Ts (1,2) Tj /R 10 Tf 0 Ts (.) Tj ET"
    assert fastsumm.read(pdf(page)).body == "On the 3rd day we saw otters [1,2]."


@pytest.mark.parametrize("text", ["Otters swim.", "Otters swim. Herons wade", "otters", "42"])
def test_a_very_short_document_loses_nothing(text):
    assert fastsumm.read(pdf(put(text, y=40))).body == text


def test_one_column_in_one_font_loses_nothing():
    paragraphs = [prose("otters"), "Then it rained.", prose("herons"), "So we went home"]
    page = "".join(put(column(p, 80), y=40 + 60 * n) for n, p in enumerate(paragraphs))
    assert fastsumm.read(pdf(page)).body == "\n\n".join(paragraphs)


def test_a_turned_page_is_read():
    page = "0 1 -1 0 792 0 cm " + put(column(prose("otters")), y=300)
    assert fastsumm.read(pdf(page, page_keys="/Rotate 90")).body == prose("otters")


def test_an_empty_page_is_no_scan():
    assert fastsumm.read(pdf(put("Otters swim."), ""))._warnings == ()


def test_a_title_keeps_its_lines_beside_small_print():
    page = put(["Otters of the northern", "rivers in a cold winter"], 200, 100, 24)
    page += put(["Open access", "Edited by", "A. Writer", "River College"], 50, 100, 6)
    document = fastsumm.read(pdf(page + put(column(prose("otters")), y=300)))
    assert document.title == "Otters of the northern rivers in a cold winter"


def test_keywords_do_not_swallow_the_next_section():
    page = put("Keywords: otters, rivers", y=100, font="B") + put("Introduction", y=112, font="B")
    document = fastsumm.read(pdf(page + put(column(prose("otters")), y=124), put("It rained.")))
    assert document.sections[0].heading == "Introduction"
    assert document.body.startswith(prose("otters"))


def test_pages_without_text_give_a_warning():
    document = fastsumm.read(pdf(put("Otters swim."), "0 0 99 99 re f"))
    assert document.body == "Otters swim."
    assert document._warnings == ("no text on 1 of 2 PDF pages; run OCR if they are scans",)


LOCKED = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf("0 0 99 99 re f"), "scan; run OCR"),
        (pdf(put("Otters swim."), trailer=LOCKED), "encrypted"),
        (pdf(put("Otters swim."))[:60], "damaged"),
        (b"%PDF-", "damaged"),
        (pdf("1 g " + put("Otters swim.")), "invisible"),
    ],
    ids=["scan", "encrypted", "cut short", "header only", "white"],
)
def test_an_unreadable_file_names_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        fastsumm.read(content)


def test_the_page_limit(monkeypatch):
    monkeypatch.setenv("FASTSUMM_MAX_PDF_PAGES", "1")
    assert fastsumm.read(pdf(put("Otters swim."))).body == "Otters swim."
    with pytest.raises(InputError, match="1 PDF pages; raise FASTSUMM_MAX_PDF_PAGES"):
        fastsumm.read(pdf(put("Otters swim."), put("Herons wade.")))


def test_threads_may_read_at_once():
    texts = [prose(f"{n} otters") for n in range(16)]
    with ThreadPoolExecutor(4) as pool:
        documents = pool.map(fastsumm.read, [pdf(put(column(text))) for text in texts])
    assert [document.body for document in documents] == texts


def share(text, within):
    def bigrams(text):
        return list(itertools.pairwise(re.findall("[a-z0-9]+", text.lower())))

    known, wanted = set(bigrams(within)), bigrams(text)
    return sum(pair in known for pair in wanted) / len(wanted)


def test_real_papers_match_their_jats_twins(data):
    twins = sorted((data("formats") / "pdf").glob("*.jats.xml"))
    assert len(twins) >= 4
    for path in twins:
        twin = fastsumm.read(path)
        document = fastsumm.read(
            path.with_name(path.name.replace(".jats.xml", ".pdf")).read_bytes()
        )
        assert share(twin.body, document.body) >= 0.98, path.name
        assert share(fastsumm.summarize(document).text, twin.text) >= 0.96, path.name
        assert share(document.abstract, twin.abstract) >= 0.90, path.name
        assert share(document.title, twin.title) >= 0.90, path.name
