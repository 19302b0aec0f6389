import pytest

import fastsumm
from tests.readers.pdf_samples import column, flat, pdf, prose, put

pytest.importorskip("pypdfium2")

SEEN = put(column(prose("otters")))
SECRET = "The herons were never seen at all."
IMAGE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"
CLEAR = "/ExtGState<</Clear<</ca 0>>>>"


def body(page, **keys):
    return flat(fastsumm.read(pdf(page, **keys)).body)


@pytest.mark.parametrize(
    "hidden",
    [
        "1 g " + put(SECRET, y=200),
        "0 0 0 0 k " + put(SECRET, y=200),
        "1 g 0 570 612 40 re f " + put(SECRET, y=200),
        "0 0 1 rg 0 0 612 40 re f 1 1 1 rg " + put(SECRET, y=200),
        "/Clear gs " + put(SECRET, y=200),
        "0.8 g 0 570 612 40 re f 3 Tr " + put(SECRET, y=200),
        put(SECRET, y=200, size=0.5),
        put(SECRET, x=700, y=200),
        put(SECRET, x=-400, y=200),
        put(SECRET, y=900),
        put(SECRET, y=-30),
    ],
    ids=lambda hidden: hidden[:32],
)
def test_hidden_text_is_left_out(hidden):
    assert body(SEEN + hidden, resources=CLEAR) == prose("otters")


@pytest.mark.parametrize(
    "state",
    [
        "0 0 0.5 rg 40 580 400 30 re f 1 g ",
        IMAGE + "1 g ",
        "1 g 0 G 2 Tr ",
        "45 590 m 99 590 l 260 590 l 260 600 l 99 601 l 45 600 l h f /Clear gs ",
    ],
    ids=["white on a box", "white on a picture", "white with an edge", "clear over its outlines"],
)
def test_faint_text_that_shows_is_read(state):
    page = SEEN + state + put(SECRET, y=200)
    assert body(page, resources=CLEAR) == f"{prose('otters')} {SECRET}"


def test_white_text_on_a_box_inside_a_form():
    box = "0 0 0.5 rg 0 0 200 15 re f"
    form = f"<</Subtype/Form/BBox[0 0 200 15]/Length {len(box)}>>\nstream\n{box}\nendstream"
    page = SEEN + "q 2 0 0 2 40 580 cm /Box Do Q 1 g " + put(SECRET, y=200)
    assert body(page, resources="/XObject<</Box 5 0 R>>", extra=[form]).endswith(SECRET)


def test_white_text_on_a_box_on_a_turned_page():
    page = "0 1 -1 0 792 0 cm 0 g 40 440 300 70 re f 1 g " + put(column(prose("otters")), y=300)
    assert body(page, page_keys="/Rotate 90") == prose("otters")


def test_the_recognised_text_of_a_scan_is_read():
    assert body(IMAGE + "3 Tr " + SEEN) == prose("otters")


def test_much_hidden_text_gives_a_warning():
    document = fastsumm.read(pdf(SEEN + "1 g " + put(column(prose("herons")), y=300)))
    assert document._warnings == ("32 words of the PDF are invisible and were left out",)


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (r"(Poincar\302) 600 (e)", "Poincaré"),
        (r"(Poincare) 600 (\302)", "Poincaré"),
        (r"(na\310) 600 (\365ve)", "naïve"),
        (r"(Erd\315) 600 (os)", "Erdős"),
        (r"(Franc) 600 (\313ois)", "François"),
        (r"(\302) 600 (Ecole)", "École"),
        (r"(Euler\302s)", "Euler´s"),
        (r"(x^n)", "x^n"),
    ],
)
def test_an_accent_joins_the_letter_that_it_stands_on(drawn, expected):
    page = f"BT /R 10 Tf 50 700 Td [(We used the ) {drawn} ( map.)] TJ ET"
    assert body(page) == f"We used the {expected} map."


def test_an_accent_that_is_drawn_after_its_line():
    page = put("We used the Ecole map of the river.") + put(r"\302", 122, 98)
    assert body(page) == "We used the École map of the river."


def test_a_printed_soft_hyphen_is_a_hyphen():
    table = "1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <2D> <00AD> endbfchar"
    mapping = f"<</Length {len(table)}>>\nstream\n{table}\nendstream"
    content = pdf(put("We made a five-year count."), extra=[mapping])
    content = content.replace(b"/BaseFont/Courier>>", b"/BaseFont/Courier/ToUnicode 5 0 R>>")
    assert fastsumm.read(content).body == "We made a five-year count."
