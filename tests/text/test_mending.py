import pytest

import fastsumm


def shown(text, **options):
    summary = fastsumm.summarize(text, method="lead", **options)
    assert all(text[s.start : s.end] == s.text for s in summary.sentences)
    return summary.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Yield rose (by 4% (net)), then fell [2], [5].", "Yield rose, then fell."),
        ("Yield rose[3] as Oda (2001) said.", "Yield rose as Oda said."),
        ('The “green” and "red" lines crossed.', "The and lines crossed."),
        ("We used poly(A) tails and [3H]thymidine.", "We used poly(A) tails and [3H]thymidine."),
        ("Steps a) and b) ran (twice.", "Steps a) and b) ran (twice."),
        ("(All in brackets.)", "(All in brackets.)"),
    ],
)
def test_trimming(text, expected):
    assert shown(text, trim=True) == expected
    assert shown(text) == text


def test_the_budget_counts_the_trimmed_words():
    text = "Yield rose (as in every earlier trial). Roots grew."
    assert shown(text, trim=True, words=4) == "Yield rose.\nRoots grew."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The bac-\nteria grew.", "The bacteria grew."),
        ("A well-\nknown long-\r\nterm effect.", "A well-known long-term effect."),
        ("Both pre-\nand post-test IL-\n6 rose.", "Both pre- and post-test IL-6 rose."),
        ("Moss-\nbed and mossbed agree.", "Mossbed and mossbed agree."),
        ("The ﬁrst\xa0 cul\xadture\ngrew.", "The first culture grew."),
    ],
)
def test_wraps_and_white_space_are_mended(text, expected):
    assert shown(text) == expected
