"""The promises that hold for every method."""

import itertools
import json
import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastsumm
from fastsumm import Document, FastsummError, Summarizer
from fastsumm.methods.registry import METHODS
from tests.samples import PAPER, SENTENCES, TEXT
from tests.variants import VARIANTS


@pytest.fixture(scope="module", params=VARIANTS)
def options(request, tiny):
    chosen = VARIANTS[request.param]
    return chosen | {"model": tiny} if "model" in chosen else chosen


@pytest.fixture(scope="module")
def summarizer(options):
    return Summarizer(**options)


@pytest.mark.parametrize("text", ["", " \n\t", "\ufeff"])
def test_empty_text_gives_an_empty_summary_and_says_so(summarizer, text):
    summary = summarizer.summarize(text)
    assert (summary.text, summary.sentences) == ("", [])
    assert "empty" in summary.warnings[0]


def test_one_sentence_is_returned(summarizer):
    assert str(summarizer.summarize(SENTENCES[0])) == SENTENCES[0]


def test_n_sentences_are_n_distinct_sentences(summarizer):
    for n in range(1, 9):
        lines = summarizer.summarize(f"{TEXT} {TEXT}", sentences=n).text.split("\n")
        assert len(lines) == len(set(lines)) == min(n, 6)
        assert lines == [sentence for sentence in SENTENCES if sentence in lines]


@pytest.mark.parametrize(("ratio", "count"), [(0.07, 7), (0.071, 8), (1e-12, 1), (1, 100)])
def test_a_ratio_rounds_up(summarizer, ratio, count):
    text = " ".join(f"Tray {n} held {n} seeds after the frost." for n in range(100))
    assert len(summarizer.summarize(text, ratio=ratio).sentences) == count


def test_short_sentences_are_allowed_when_there_are_no_others(summarizer):
    assert (
        len(summarizer.summarize("Oats grew. Rye did not. Rain helped.", sentences=2).sentences)
        == 2
    )


def test_a_huge_sentence_never_breaks_the_budget(summarizer):
    huge = "The survey covered " + "wet heath " * 2500 + "plots."
    assert summarizer.summarize(f"{huge} {SENTENCES[0]}", words=50).text == SENTENCES[0]
    alone = summarizer.summarize(huge, words=50)
    assert alone.text.split() == huge.split()[:50] and "cut short" in alone.warnings[-1]


@given(
    st.lists(
        st.sampled_from([*SENTENCES, "(", ").", "\n\n", "-\n", "土。"]) | st.text(max_size=9),
        max_size=9,
    ),
    st.integers(1, 40),
)
def test_any_text_gives_true_offsets_within_the_budget(summarizer, pieces, words):
    text = " ".join(pieces)
    summary = summarizer.summarize(text, words=words)
    assert len(summary.text.split()) <= words
    assert bool(summary.text) == bool(fastsumm.split_sentences(text))
    assert all(text[s.start : s.end] == s.text for s in summary.sentences)
    assert all(a.end <= b.start for a, b in itertools.pairwise(summary.sentences))
    json.dumps(summary.to_dict(), allow_nan=False)


def test_neighbours_threads_and_pickling_change_nothing(summarizer, paper):
    documents = [paper, "", TEXT, SENTENCES[1]] * 3
    expected = [summarizer.summarize(document, words=60) for document in documents]
    assert list(summarizer.summarize_many(documents, words=60)) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda d: summarizer.summarize(d, words=60), documents)) == expected
    copy, first = pickle.loads(pickle.dumps((summarizer, expected[0])))
    assert copy.summarize(paper, words=60) == first


def test_summarize_many_is_lazy_and_yields_all_before_a_bad_document(summarizer):
    assert next(summarizer.summarize_many(itertools.repeat(TEXT))).text
    stream = summarizer.summarize_many([TEXT, None])
    assert next(stream).text
    with pytest.raises(FastsummError, match="NoneType"):
        next(stream)


def test_the_abstract_is_used_only_on_request_or_when_there_is_no_body(options, paper):
    def kinds(document, **more):
        summary = fastsumm.summarize(document, ratio=1, **options, **more)
        assert all(document.text[s.start : s.end] == s.text for s in summary.sentences)
        return {s.section for s in summary.sentences}

    assert "abstract" not in kinds(paper) and "abstract" in kinds(paper, use_abstract=True)
    assert kinds(Document(abstract=TEXT)) == {"abstract"}


def test_nothing_is_printed_and_no_global_random_state_moves(summarizer, capfd):
    before = random.getstate(), np.random.get_state()[1].tolist()
    summarizer.warmup()
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
    assert capfd.readouterr() == ("", "")


def test_ready_split_sentences_stay_as_they_are():
    given = ["One. Two. Still the first", "the second"]
    assert fastsumm.summarize(Document.from_sentences(given), ratio=1).text.split("\n") == given


def test_truncation_for_embedding_is_reported(tiny):
    summary = fastsumm.summarize("Wet " + "heath " * 99 + "grew.", method="cluster", model=tiny)
    assert "truncated" in summary.warnings[0]


def test_the_signature_tells_settings_apart(tiny):
    changes = [{}, {"words": 9}, {"trim": True}, {"min_words": 2}, {"use_abstract": True}]
    changes += [{"weights": "nnmf", **c} for c in ({}, {"rank": 2}, {"seed": 1}, {"solver": "als"})]
    for change in ({}, {"clusters": 2}, {"metric": "euclidean"}, {"precision": "int8"}):
        changes.append({"method": "cluster", "model": tiny, **change})
    signatures = {fastsumm.summarize(TEXT, **change).signature for change in changes}
    assert len(signatures) == len(changes) and "\n" not in "".join(signatures)


def test_an_unknown_name_is_an_error_that_lists_the_known_ones():
    with pytest.raises(FastsummError, match=", ".join(METHODS)):
        Summarizer("centroid")
    with pytest.raises(FastsummError, match="learned, tf, nnmf, sections"):
        Summarizer(weights="idf")


def test_explanations_cover_every_sentence_and_change_no_choice(summarizer, paper):
    plain, explained = (summarizer.summarize(paper, words=60, explain=e) for e in (False, True))
    chosen = [s for s in explained.all_sentences if s.reason.startswith("chosen")]
    assert plain.text == explained.text and chosen == explained.sentences
    json.dumps(explained.to_dict(), allow_nan=False)


def test_a_preset_can_be_overridden(tiny):
    signature = fastsumm.summarize(TEXT, preset="moradi2019", model=tiny, sentences=2).signature
    assert all(s in signature for s in ("euclidean", "clusters=4", "punkt", "sentences=2"))
    signature = fastsumm.summarize(TEXT, preset="conroy2015").signature
    assert all(s in signature for s in ("=sections", "use_abstract=true", "trim=true", "words=10"))


@pytest.mark.parametrize(
    "bad",
    [
        {"ratio": 3},
        {"ratio": float("nan")},
        {"words": 0},
        {"words": True},
        {"sentences": 1.5},
        {"words": 5, "ratio": 0.5},
        {"method": "best"},
        {"weights": "idf"},
        {"preset": "x"},
        {"device": "gpu"},
        {"precision": "int8", "device": "cuda"},
        {"clusters": 0},
        {"trim": "yes"},
        {"citances": "one string"},
        {"wrods": 5},
    ],
)
def test_a_bad_option_is_a_value_error_that_names_it(bad):
    with pytest.raises(ValueError, match=next(iter(bad))) as caught:
        fastsumm.summarize(TEXT, **bad)
    assert isinstance(caught.value, FastsummError)


def test_another_process_agrees_and_imports_nothing_heavy(paper, tmp_path):
    script = (
        "import fastsumm, json, sys;"
        "print(json.dumps(fastsumm.summarize(fastsumm.read(sys.argv[1])).to_dict()));"
        "assert not {'onnxruntime', 'nltk', 'huggingface_hub', 'tokenizers'} & set(sys.modules)"
    )
    env = {**os.environ, "PYTHONHASHSEED": "7", "HOME": str(tmp_path)}
    out = subprocess.check_output([sys.executable, "-c", script, PAPER], env=env)
    assert json.loads(out) == fastsumm.summarize(paper).to_dict()


def test_errors_can_be_recorded_in_their_places(summarizer):
    found = list(summarizer.summarize_many([None, TEXT, 3.5, SENTENCES[0]], errors="record"))
    assert [bool(summary.error) for summary in found] == [True, False, True, False]
    assert found[1] == summarizer.summarize(TEXT) and found[3].text == SENTENCES[0]
    assert found[0].text == "" and found[0].to_dict() == {"id": None, "error": found[0].error}
