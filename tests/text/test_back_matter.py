import pytest

import fastsumm
from tests.samples import SENTENCES

FIRST, SECOND = " ".join(SENTENCES[:3]), " ".join(SENTENCES[3:])
ENTRIES = [
    "Abel, K. and Moor, T. (1999). Why the shells of snails thin in the acid ponds of the heath. "
    "Pond Life 3: 1-9.",
    "Methods in pond science",
    "Cole R, Dunn P. On the many uses of chalk in the rearing of snails. Shells. 2004;7:11-19.",
]
TERMS = "CC, calcium carbonate; SW, shell width; AP, acid pond; HW, hard water of the downs."


def bodies(*pieces):
    text = "\n\n".join(pieces)
    summary = fastsumm.summarize(text, sentences=99)
    return {" ".join(fastsumm.read(text.encode()).body.split()), " ".join(summary.text.split())}


@pytest.mark.parametrize("heading", [[], ["Chapter 2"], ["Snails of the downs"], ["2.1 Ponds"]])
@pytest.mark.parametrize("back", [["References", *ENTRIES], ["Abbreviations", TERMS]])
def test_the_body_goes_on_after_a_list(back, heading):
    assert bodies("Introduction", FIRST, *back, *heading, SECOND, *back) == {f"{FIRST} {SECOND}"}


def test_a_chapter_follows_the_thanks_of_the_one_before():
    thanks = ["Acknowledgements", "We thank the keepers of the ponds for all of their help."]
    assert bodies("Discussion", FIRST, *thanks, "Chapter 2", SECOND) == {f"{FIRST} {SECOND}"}


def test_abbreviations_before_the_introduction_are_left_out():
    assert bodies("Snails", "Abbreviations", TERMS, "Introduction", FIRST) == {FIRST}


@pytest.mark.parametrize(
    "after",
    [
        ["Ann Lee", f"Ann Lee received the PhD degree in the study of snails. {SECOND}"],
        ["Figure 1. Shells.", SECOND],
        ["Decision letter", "Major points", SECOND, SECOND],
        [SECOND, ENTRIES[0]],
    ],
)
def test_what_follows_the_last_references_is_no_body(after):
    assert bodies("Results", FIRST, "References", *ENTRIES, *after) == {FIRST}
