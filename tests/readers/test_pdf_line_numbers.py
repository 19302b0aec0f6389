import pytest

import fastsumm
from tests.readers.pdf_samples import column, flat, flowing, pdf, put

pytest.importorskip("pypdfium2")

TEXT = flowing(9)
LINES = column(TEXT, 60)


def manuscript(draw, every=1, restart=False, per_page=22):
    pages = []
    for start in range(0, len(LINES), per_page):
        page = ""
        for n, line in enumerate(LINES[start : start + per_page], 1):
            number = n if restart else start + n
            page += draw(str(number) if number % every == 0 else "", line, 80 + 24 * n)
        pages.append(page)
    return pdf(*pages)


STYLES = {
    "left": lambda n, line, y: put(n, 72 - 4.2 * len(n), y, 7) + put(line, 80, y),
    "left, drawn last": lambda n, line, y: put(line, 80, y) + put(n, 60 - 6 * len(n), y),
    "right": lambda n, line, y: put(line, 80, y) + put(n, 450, y),
    "padded in the run": lambda n, line, y: put(f"{n:>3} {line}", 56, y),
    "opening the run": lambda n, line, y: put(f"{n} {line}".strip(), 80, y),
    "closing the run": lambda n, line, y: put(f"{line} {n}".strip(), 80, y),
}


@pytest.mark.parametrize("restart", [False, True], ids=["continuous", "per page"])
@pytest.mark.parametrize("every", [1, 5])
@pytest.mark.parametrize("style", STYLES)
def test_line_numbers_go_and_real_numbers_stay(style, every, restart):
    assert flat(fastsumm.read(manuscript(STYLES[style], every, restart)).body) == TEXT


def test_a_ruler_that_ignores_the_baselines():
    ruler = "".join(put(str(n), 62, 60 + 11.3 * n, 8) for n in range(1, 61))
    assert flat(fastsumm.read(pdf(ruler + put(LINES, 80, 70))).body) == TEXT


def test_two_numbered_columns():
    lines = column(flowing(4), 36)
    page = ""
    for n, line in enumerate(lines):
        x, y = 60 + 260 * (n // 20), 100 + 12 * (n % 20)
        page += put(f"{n + 1:03}", x - 20, y, 8) + put(line, x, y)
    assert flat(fastsumm.read(pdf(page)).body) == flowing(4)


def test_a_number_that_opens_a_numbered_line_stays():
    lines = [f"{n} days of rain were followed by a count of" for n in range(1, 9)] + ["otters."]
    page = "".join(STYLES["left"](str(n), line, 80 + 12 * n) for n, line in enumerate(lines, 1))
    assert flat(fastsumm.read(pdf(page)).body) == " ".join(lines)


@pytest.mark.parametrize(
    "items",
    [
        [f"{n} days after the flood we counted again, and" for n in range(1, 7)],
        [f"{n} mg of the drug was given to one group and" for n in (5, 10, 15, 20)],
        [f"the next count of the otters was made in {n}" for n in range(2001, 2007)],
    ],
)
def test_rising_numbers_in_prose_stay(items):
    lines = [*LINES, *items, "so on."]
    assert flat(fastsumm.read(pdf(put(lines, y=60))).body) == " ".join(lines)


def test_a_list_with_hanging_numbers_keeps_them():
    steps = [f"{n} Count the otters near the river." for n in range(1, 7)]
    page = put(LINES[:8], 80) + put(steps, 68, 196)
    assert " ".join(steps) in flat(fastsumm.read(pdf(page)).body)
