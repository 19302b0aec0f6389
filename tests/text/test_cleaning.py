"""``clean``: what goes, what stays, and what the budget counts."""

import random
import re

import numpy as np
import pytest

import fastsumm
from fastsumm import Document, Summarizer
from fastsumm.kernels.abbreviations import find_abbreviations
from fastsumm.kernels.cleaned_lengths import with_long_forms
from fastsumm.text.alphabet import character_table, code_points
from fastsumm.text.cleaning import cleaner_of
from fastsumm.text.tokenized import TextOptions, tokenize
from tests.naive import cleaning as naive


def cleaned(sentence, rest="", language="en", **length):
    """As the only sentence of a summary, from a paper that goes on with ``rest``."""
    document = Document.from_sentences([sentence, *filter(None, [rest])])
    length = length or {"sentences": 1}
    return fastsumm.summarize(document, method="lead", clean=True, language=language, **length).text


# What stands between « and » goes.
@pytest.mark.parametrize(
    "sentence",
    [
        "Oats tolerate frost« [3]», and rye tolerates drought« [4, 7–9]».",
        "Oats tolerate frost«[3]–[5]» and wind« [6],[8]».",
        "Yield rose by 12%« [3]» in 2010« [4,5]».",
        "Oats tolerate frost« (Moss et al., 2010; van Dijk and Lee 2011a, 2012)».",
        "Oats tolerate frost« (see, e.g., Moss & Lee, 1999, p. 4)» well.",
        "Oats tolerate frost« [Moss et al. 2010]»« (WHO, 2019)».",
        "Oats tolerate frost«^12» and wind.«^3,4»",
        "Oats tolerate frost«¹²» and wind.«14»",
        "Moss et al.« [12]» found no effect.",
        "Mass fell (p = 0.03«, Table 2»)« (Figs. 3A–C and 4b)».",
        "Mass fell («Fig. 2; »95% CI 1.2–3.4)« (Additional file 1: Table S2)».",
        "Mass fell («Table 2, »15, 20 mg)« (S1 Fig)»« (Figure 1(b))».",
        "Mass fell« (Figure 2—figure supplement 1A, left panel)»« (see Methods)».",
        "Mass fell«, as shown in Fig. 2,» in all trays« (Supplementary Table 3 )».",
        "The results« in Table 4» favour oats«; see Section 3.2».",
        "Oats (a cereal« [3]») grew« (Eq. 4)».",
    ],
)
def test_marks_go(sentence):
    assert cleaned(re.sub("[«»]", "", sentence)) == re.sub("«.*?»", "", sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Risk fell (0.61, 95% CI 0.44–0.78; n = 2010) but not in men (data not shown).",
        "The stay was 5 days [3–8] and the median score 4 [2, 6].",
        "The mean [SD] age was 45 [12], and the 95% CI [1, 3] was wide.",
        "Scores lie in [1, 5] or [0, 1], with F[1,11] = 9 and x[3] fixed.",
        "Cover was 3 m^2, 10^6 cells, 5 kg ha^−1, 4 cm² or mass/height^2 (R^2 = 0.7).",
        "We added [3H]thymidine, ^13C and [Leu^7] surfactin.",
        "Moss et al. (2010) found no effect, and [12] found one.",
        "[12] found no effect with the method of (Moss, 2010).",
        "Mass was high (mean 3200, SD 1950) after sowing (March 2010).",
        "Most were women (45), of whom some (1) smoked and (2) drank.",
        "In addition to oats, we sowed rye (not barley).",
        "However large the tray, the water table fell.",
        "Thus far no oats have grown.",
        "(Table 2).",
    ],
)
def test_results_and_subjects_stay(sentence):
    assert cleaned(sentence) == sentence


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("However, no oats grew.", "No oats grew."),
        ("Moreover, mRNA levels fell.", "mRNA levels fell."),
        ("Thus, p53 and β-actin fell.", "p53 and β-actin fell."),
        ("In contrast, as shown in Table 2, rye grew.", "Rye grew."),
        ("Figure 3 shows that rye did not grow.", "Rye did not grow."),
        ("however , rye grew .", "rye grew ."),
    ],
)
def test_openings_go_and_the_capital_is_mended(sentence, expected):
    assert cleaned(sentence) == expected


def test_other_languages_have_their_own_words():
    found = cleaned("No entanto, a aveia cresceu (Tabela 2) (SILVA; LIMA, 2010).", language="pt")
    assert found == "A aveia cresceu."


def test_a_connective_stays_after_its_sentence():
    text = "Oats grew in all the trays. However, rye grew in none of them."
    assert fastsumm.summarize(text, clean=True).text == text.replace(". ", ".\n")


def test_round_numbers_go_where_the_paper_cites_so():
    rest = " ".join(f"Others agree ({n})." for n in range(1, 7))
    assert cleaned("Of 30 (12) trays, few froze (7, 8).", rest) == "Of 30 (12) trays, few froze."


DEFINITIONS = (
    "We ran randomized field trials (RFTs) of leaf area (LA). Root dry mass (RDM) and the odds "
    "ratio (OR) or adjusted OR (aOR) show root growth, after intravenous (IV) arsenic (As) and "
    "SWC (soil water content), as in colorectal carcinoma (CRC)."
)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("LA fell, and LA stayed low.", "Leaf area (LA) fell, and LA stayed low."),
        ("It was an RFT of RDM.", "It was a randomized field trial (RFT) of root dry mass (RDM)."),
        ("Risk rose (aOR 1.2).", "Risk rose (adjusted odds ratio [aOR] 1.2)."),
        ("We saw SWC-driven loss.", "We saw soil water content (SWC)-driven loss."),
        ("We saw no CRC.", "We saw no colorectal carcinoma (CRC)."),
        ("As stage IV LAB work shows.", "As stage IV LAB work shows."),
        ("The leaf area (LA) fell with LA.", "The leaf area (LA) fell with LA."),
    ],
)
def test_abbreviations_are_spelled_out_once(sentence, expected):
    assert cleaned(sentence, DEFINITIONS) == expected


def test_each_merged_paper_has_its_own_abbreviations():
    papers = [
        Document.from_sections(
            {"Results": "LA fell in all six trays."}, abstract="On leaf area (LA)."
        ),
        Document.from_sections(
            {"Results": "LA rose in all six jars."}, abstract="On lactic acid (LA)."
        ),
    ]
    lines = fastsumm.summarize(Document.merge(papers), clean=True).text.split("\n")
    assert [line.split(" (LA)")[0] for line in lines] == ["Leaf area", "Lactic acid"]


def test_a_definition_counts_in_a_separate_abstract_and_in_trimmed_text():
    paper = Document("LA fell in the trays.", abstract="We measured leaf area (LA).")
    assert fastsumm.summarize(paper, clean=True).text == "Leaf area (LA) fell in the trays."
    text = "We measured the leaf area (LA) twice. LA fell in all of the trays."
    assert "Leaf area (LA) fell" in fastsumm.summarize(text, clean=True, trim=True).text


def test_the_budget_counts_the_cleaned_text_and_offsets_the_original():
    sentence = "However, LA fell (Moss et al., 2010; Lee, 2011) in every tray [3]."
    assert cleaned(sentence, DEFINITIONS, words=7) == "Leaf area (LA) fell in every tray."
    assert cleaned(sentence, DEFINITIONS, characters=34) == "Leaf area (LA) fell in every tray."
    assert cleaned(sentence, DEFINITIONS, words=6) == "LA fell in every tray."
    assert cleaned(sentence, words=3) == "LA fell in"
    summary = fastsumm.summarize(sentence, clean=True)
    assert summary.sentences[0].text == sentence and " clean=true " in summary.signature
    assert "clean" not in fastsumm.summarize(sentence).signature


def test_sentences_that_clean_alike_appear_once():
    given = ["Oats grew in every tray [1].", "Oats grew in every tray [2].", "Rye grew in none."]
    found = fastsumm.summarize(" ".join(given), method="lead", sentences=2, clean=True)
    assert found.text == "Oats grew in every tray.\nRye grew in none."


def test_real_summaries_keep_their_decimals_and_negations(data):
    summarizer, kept = Summarizer(clean=True), re.compile(r"\d\.\d+\b|\d%|\b(?:not?|never)\b")
    for path in sorted(data("dev").glob("*.xml"))[:40]:
        summary = summarizer.summarize(fastsumm.read(path))
        assert len(summary.text.split()) <= 250
        for sentence, line in zip(summary.sentences, summary.text.split("\n"), strict=True):
            assert set(kept.findall(sentence.text.lower())) <= set(kept.findall(line.lower()))


@pytest.mark.parametrize("seed", range(20))
def test_the_kernels_agree_with_their_twins(seed):
    rng = random.Random(seed)
    pieces = "leaf area root dry mass old soil".split() * 3 + ["LA", "RDMs", "OS", "[3, 4]"]
    pieces += ["leaf area (LA)", "dry mass (RDM)", "soil (OS)", "(Lee 2010; n = 9; Fig. 2)"]
    sentences = [" ".join(rng.choices(pieces, k=12)) + " fell." for _ in range(8)]
    document = tokenize(Document.from_sentences(sentences), TextOptions(language="en"))
    text, costs = document.source.text, [naive.unmarked_words(s) for s in sentences]
    assert cleaner_of(document).estimated_words().tolist() == costs

    definitions, uses, _ = find_abbreviations(code_points(text), character_table(), 0, len(text))
    found = {text[a:b]: text[c:d] for a, b, c, d in definitions.tolist()}
    expected, spans = naive.abbreviations(text)
    assert found == expected and [(start, end) for start, end, *_ in uses.tolist()] == spans

    starts, ends, extras = document.spans.start, document.spans.end, np.arange(len(found)) + 2
    uses[:, 3] = 0
    used = [[n for at, _, n, _ in uses if a <= at < b] for a, b in zip(starts, ends, strict=True)]
    shared = with_long_forms(np.array(costs), starts, ends, uses, extras, 30)
    assert shared.tolist() == naive.with_long_forms(costs, used, extras, 30)
