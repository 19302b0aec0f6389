"""The fitted query ranker."""

import numpy as np
import pytest

import fastsumm
from fastsumm import Document, Summarizer
from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.examples import examples
from fastsumm.errors import InputError
from fastsumm.evaluation.evidence import evidence_recall
from fastsumm.ranker import analysis, features, network, training
from fastsumm.ranker.examples import ranking_examples
from fastsumm.text.tokenized import TextOptions, tokenize
from tests.naive import ranker as naive
from tests.samples import SENTENCES, TEXT

ANSWERS = {
    "How was survival analysed?": "mixed logistic model",
    "How were the plots protected from deer?": "fenced against deer",
    "At what depth was moisture measured?": "depth of 5 cm",
    "Why do foresters scrape the ground?": "compete for water",
    "How much rain does the site get?": "540 mm",
    "What happens to light rain?": "light rain",
    "What was the aim of the study?": "The aim of this study",
    "dry mass": "p = 0.41",
}


def matches(document, query):
    tokenized = tokenize(document, TextOptions(language="en"))
    asked = analysis.parse_query(query, tokenized.language)
    return features.match_features(analysis.analyse(tokenized), asked)


@pytest.mark.parametrize("seed", range(5))
def test_the_kernels_equal_their_plain_twins(seed):
    random, numbers = np.random.default_rng(seed), iter(range(100, 999))
    words = "snail snails pond shell the of on crayfish calcium rain acid river".split()

    def some(make, most):
        return [make() for _ in range(random.integers(2, most))]

    def phrase():
        return " ".join(some(lambda: random.choice(words), 9))

    sections = some(
        lambda: some(lambda: some(lambda: f"Here {phrase()} n{next(numbers)}.", 4), 4), 4
    )
    pairs = [("", "\n\n".join(map(" ".join, section))) for section in sections]
    query, title = f"{phrase()} zebra {phrase()}", "River snails"
    found = matches(Document.from_sections(pairs, title=title), query).features
    expected = naive.match_columns(sections, query, title)
    np.testing.assert_allclose(found[:, : features.QUERY_LENGTH], expected, atol=1e-5)
    hidden, output, _ = network.shipped_ranker()
    scores = network.forward(found, hidden, output)
    np.testing.assert_allclose(scores, naive.forward(found, hidden, output), atol=1e-4)


@pytest.mark.parametrize("query", ANSWERS)
def test_a_sentence_that_plainly_answers_is_chosen(paper, query):
    for document in (paper, " ".join(paper.body.split())):
        summary = fastsumm.summarize(document, query=query, sentences=1)
        assert ANSWERS[query] in summary.text and not summary.warnings


def test_a_heading_finds_its_section_and_the_abstract_can_answer(paper):
    document = Document.from_sections(
        [("Habitat", TEXT), ("Predators", "Herons came to feed on most of the mornings.")]
    )
    (sentence,) = fastsumm.summarize(
        document, query="predators", sentences=1, explain=True
    ).sentences
    assert "Herons" in sentence.text and sentence.reason == "chosen: its heading matches the query"
    asked = {"query": "randomized field experiment", "sentences": 1, "use_abstract": True}
    assert fastsumm.summarize(paper, **asked).sentences[0].section == "abstract"


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("Did any snails die?", "No snails died."),
        ("What was the dose of calcium in the pond water?", "The dose was 5 mg."),
        ("Was it safe?", "No adverse events occurred."),
    ],
)
def test_a_short_answer_is_kept_and_fragments_are_not(query, answer):
    text = f"{TEXT} {answer} See above. Not so.\n\nSnails died\n\n{SENTENCES[0]}"
    assert answer in fastsumm.summarize(text, query=query, sentences=3).text
    for words in range(40, 90):
        lines = fastsumm.summarize(text, query=query, words=words).text.splitlines()
        assert set(lines) - set(SENTENCES) == {answer}


@pytest.mark.parametrize("query", ["zebras", "What is the effect of zebras?", "what is it?", "?"])
def test_a_query_whose_words_are_absent_gets_a_warning(query):
    summary = fastsumm.summarize(TEXT, query=query, sentences=2)
    assert len(summary.sentences) == 2
    assert summary.warnings == ["no telling word of the query occurs in the text"]


def test_with_nothing_to_go_by_the_summary_is_the_general_one(paper):
    assert (
        fastsumm.summarize(paper, query="zebras", words=80).text
        == fastsumm.summarize(paper, words=80).text
    )


@pytest.mark.parametrize(
    ("text", "query", "answer"),
    [
        (
            "Les escargots ont été ramassés dans neuf mares au printemps. La température de l'eau "
            "n'a pas changé leur croissance. Les coquilles sont plus épaisses dans les eaux dures.",
            "Quelle est l'influence des températures ?",
            "La température",
        ),
        (
            "我们在春天从九个池塘采集了蜗牛。水温对蜗牛的生长没有影响。硬水中的蜗牛壳更厚。",
            "水温有什么作用？",
            "水温对",
        ),
    ],
)
def test_other_languages(text, query, answer):
    assert fastsumm.summarize(text, query=query, sentences=1).text.startswith(answer)


def test_only_the_default_weights_use_the_ranker_and_say_so():
    mark = f" ranker={network.shipped_ranker().digest} "
    summary = fastsumm.summarize(TEXT, query="crayfish", sentences=1, explain=True)
    assert mark in summary.signature and summary.sentences[0].reason == 'chosen: matches "crayfish"'
    assert "ranker" not in fastsumm.summarize(TEXT).signature
    for weights in ("learned-1", "tf"):
        assert "ranker" not in fastsumm.summarize(TEXT, weights=weights, query="rain").signature


def test_queries_share_the_analysis(paper, monkeypatch):
    calls, real, summarizer = [], analysis.describe, Summarizer()
    monkeypatch.setattr(analysis, "describe", lambda *a: (calls.append(1), real(*a))[1])
    assert all(summarizer.summarize(paper, query=query).text for query in ANSWERS)
    assert len(calls) == 1


def test_a_fit_learns_its_examples_and_survives_its_file(paper, tmp_path):
    query, evidence = "What did it cost?", "Longer trials on heavier soils are needed."
    shown = list(ranking_examples(paper, [(query, [evidence])], np.random.default_rng(0)))
    network.save_ranker(path := tmp_path / "r", training.fit_ranker(shown * 16, epochs=8), {})
    hidden, output, _ = network.load_ranker(path)
    scores = network.forward(matches(paper, query).features, hidden, output)
    assert tokenize(paper, TextOptions()).texts(scores.argmax(keepdims=True)) == [evidence]
    network.save_ranker(path, network.Ranker(hidden[1:], output), {})
    with pytest.raises(InputError, match="wrong shapes"):
        network.load_ranker(path)


@pytest.mark.parametrize(("name", "least"), [("qasper", 0.38), ("trials", 0.87)])
def test_evidence_recall_on_real_questions(data, name, least):
    summarizer = Summarizer(words=200)
    recalls = [
        evidence_recall(summarizer.summarize(example.whole, query=query).text, evidence)
        for example in examples([data("queries") / f"{name}-dev.jsonl"], ReadOptions())
        for query, evidence in example.questions
    ]
    assert np.mean(recalls) >= least
