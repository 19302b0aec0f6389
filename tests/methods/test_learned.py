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
    assert sum(path.stat().st_size for path in arrays.SHIPPED.iterdir()) < 10_000_000


def test_the_example_gives_its_aim_finding_and_conclusion(paper):
    text = fastsumm.summarize(paper, words=100).text
    assert all(part in text for part in ("aim of this study", "78%", "We conclude"))


def test_quality_on_real_papers(dev):
    first, second = mean_f1(fastsumm.Summarizer(), dev)
    assert first >= 52.5 and second >= 23.4
    assert mean_f1(fastsumm.Summarizer(), dev, lambda d: " ".join(d.body.split()))[1] >= 22.5
    assert mean_f1(fastsumm.Summarizer(weights="tf"), dev)[1] >= 15


@pytest.mark.parametrize("length", [{"sentences": 1}, {"words": 60}])
def test_a_short_summary_states_the_finding(paper, length):
    assert "improves the survival of pine seedlings" in fastsumm.summarize(paper, **length).text
    assert {"results", "conclusion"} & {
        s.section for s in fastsumm.summarize(paper, **length).sentences
    }


def test_a_very_long_document_is_read_in_stretches(paper, monkeypatch):
    whole = fastsumm.summarize(paper, ratio=1, explain=True).all_sentences
    monkeypatch.setattr("fastsumm.methods.coverage.learned._MOST_SENTENCES", 16)
    parts = fastsumm.summarize(paper, ratio=1, explain=True).all_sentences
    assert 0.5 < np.corrcoef([s.score for s in whole], [s.score for s in parts])[0, 1] < 0.9999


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
def test_only_the_first_model_falls_back_to_counts_for_another_language(text):
    assert not any("count weights" in warning for warning in fastsumm.summarize(text).warnings)
    summary = fastsumm.summarize(text, sentences=1, weights="learned-1")
    assert summary.text == fastsumm.summarize(text, sentences=1, weights="tf", language="en").text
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
