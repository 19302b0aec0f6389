"""Small inputs of the kinds that break summarizers, for both methods."""

import pytest

import fastsumm
from tests.samples import SENTENCES, TEXT


@pytest.fixture(scope="module", params=["occams", "cluster"])
def lines(request, tiny):
    summarizer = fastsumm.Summarizer(request.param, model=tiny)
    return lambda text, n: summarizer.summarize(text, sentences=n).text.split("\n")


@pytest.mark.parametrize(
    "text",
    [
        " ".join(SENTENCES[:3]).upper(),
        "Being shown, the beings showed. Using uses was used. Having wants, they wanted.",
        "苔藓保持水分。幼苗存活了。土壤更凉。",
        "The jars stayed sealed.Mould came later.Controls stayed clean.",
        "Seeds came from\nthe north. They were\nsown in May. Few of\nthem grew.",
    ],
)
def test_three_sentences_are_found_and_two_are_given(lines, text):
    assert len(lines(text, 9)) == 3 and len(lines(text, 2)) == 2


def test_ten_of_two_thousand_near_identical_sentences(lines):
    assert (
        len(set(lines(" ".join(f"Tray {n} held {n} seeds after frost." for n in range(2000)), 10)))
        == 10
    )


def test_over_a_million_characters(lines):
    assert lines(f"{TEXT} " * 2600, 9) == SENTENCES


def test_a_download_notice_gets_no_place_for_coming_first():
    notice = "This file was downloaded by a member of the college library for personal use."
    assert "snails" in fastsumm.summarize(f"{notice} {TEXT}", sentences=1).text


def test_a_reference_sentence_without_overlap_keeps_rouge_l_in_range():
    score = fastsumm.rouge("Moss holds much water.", ["Moss holds water.\nOwls hunt at night."])
    assert score["rougeLsum"][:2] == (3 / 4, 3 / 7)
