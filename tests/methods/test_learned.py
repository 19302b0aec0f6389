import numpy as np
import pytest

import fastsumm
from fastsumm.kernels.coverage import CoverageObjective, cover
from fastsumm.storage import arrays
from tests.samples import TEXT

FINDING = "Moss cover improved the survival of pine seedlings on dry sand"


def mean_f1(summarizer, documents, form=lambda document: document):
    found = [fastsumm.rouge(summarizer.summarize(form(d)), d.abstract) for d in documents]
    return [100 * np.mean([scores[m].f1 for scores in found]) for m in ("rouge1", "rouge2")]


def test_the_shipped_model_is_the_default_and_is_small():
    assert "weights=learned@" in fastsumm.summarize(TEXT).signature
    assert (arrays.SHIPPED / "biomedical.weights").stat().st_size <= 1_000_000


def test_the_example_gives_its_aim_finding_and_conclusion(paper):
    text = fastsumm.summarize(paper, words=100).text
    assert all(part in text for part in ("aim of this study", "78%", "We conclude"))


def test_quality_on_real_papers(dev):
    first, second = mean_f1(fastsumm.Summarizer(), dev)
    assert first >= 52.5 and second >= 23
    assert mean_f1(fastsumm.Summarizer(), dev, lambda d: " ".join(d.body.split()))[1] >= 20.5
    assert mean_f1(fastsumm.Summarizer(weights="tf"), dev)[1] >= 15


def test_a_count_of_sentences_does_not_favour_long_ones(dev):
    def mean_length(**length):
        chosen = (s for d in dev[::4] for s in fastsumm.summarize(d, **length).sentences)
        return np.mean([len(s.text.split()) for s in chosen])

    assert mean_length(sentences=8) < 1.2 * mean_length(ratio=1)


@pytest.mark.parametrize(
    "flawed",
    [
        f"{FINDING} as follows:",
        f"{FINDING}?",
        f"{FINDING}, as shown in Table 2.",
        f"Figure 2 shows how {FINDING.lower()}.",
        f"These {FINDING.lower()}.",
        f"and {FINDING.lower()}.",
        f"{FINDING}, with informed consent.",
    ],
)
def test_a_sound_sentence_beats_a_flawed_one_with_the_same_content(flawed):
    filler = "The plots were fenced against deer in the spring of that year."
    for sentences in ([filler, flawed, f"{FINDING}."], [filler, f"{FINDING}.", flawed]):
        document = fastsumm.Document.from_sentences(sentences)
        assert fastsumm.summarize(document, sentences=1).text == f"{FINDING}."


def test_a_near_repeat_is_left_out():
    assert fastsumm.summarize(f"{FINDING}. {FINDING} here. {TEXT}").text.count(FINDING) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Das Moos hielt den Boden über viele Wochen feucht. Die jungen Kiefern blieben am Leben.",
        "La mousse a gardé le sol humide pendant des semaines. Les jeunes pins ont bien survécu.",
        "苔藓保持了土壤的水分。松树幼苗存活了下来。",
    ],
)
def test_another_language_falls_back_to_counts_and_says_so(text):
    summary = fastsumm.summarize(text, sentences=1)
    assert summary.text == fastsumm.summarize(text, sentences=1, weights="tf").text
    assert any("count weights" in warning for warning in summary.warnings)
    assert fastsumm.summarize(TEXT).warnings == []


@pytest.mark.parametrize(
    ("again", "bonuses", "novelty", "expected"),
    [(0, [], 0, [0, 2]), (1, [], 0, [0, 1]), (1, [], 0.9, [0, 2]), (0, [0, 0.5, 0], 0, [1, 2])],
)
def test_second_mentions_bonuses_and_novelty_in_the_search(again, bonuses, novelty, expected):
    terms, weights = np.array([0, 0, 1], np.int32), np.array([0.8, 0.6])
    extras = (float(again), np.array(bonuses, float), float(novelty))
    assert two_best(CoverageObjective(np.arange(4), terms, weights, *extras)) == expected


def test_a_sentence_with_a_bonus_is_counted_once():
    terms, weights = np.array([0, 1], np.int32), np.array([0.5, 0.4])
    assert two_best(CoverageObjective(np.arange(3), terms, weights, 0.0, np.array([9.0, 0]))) == [
        0,
        1,
    ]


def two_best(objective):
    rows = np.arange(len(objective.indptr) - 1)
    ones = np.ones_like(rows)
    return cover(objective, rows, ones, ones, 2, True)[0].nonzero()[0].tolist()
