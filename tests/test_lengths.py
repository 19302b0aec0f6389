"""Budgets in characters and tokens are hard limits on the final text."""

import json
import pickle
import re
import types

import numpy as np
import pytest
import tokenizers
from hypothesis import given, settings
from hypothesis import strategies as st

import fastsumm
from fastsumm import Document, FastsummError, Summarizer
from fastsumm.evaluation.oracle import Oracle
from fastsumm.methods.budget import Length
from fastsumm.options import Options
from fastsumm.pipeline import Pipeline
from tests.samples import PAPER, SENTENCES, TEXT
from tests.variants import VARIANTS

PIECES = [*SENTENCES, "(", ").", "\n\n", "-\n", "土。", "However, oats grew [3] (Fig. 2).", "ﬃ"]
PIECES += ["We weighed the dry root mass (DRM).", "DRM fell in all the six trays."]


def uneven(text):
    """A start token, and joins that cost more than their parts suggest."""
    return 1 + len(re.findall(r"\w{1,4}|\S", text)) + 3 * text.count(".\n")


def loaded(description):
    tokenizer = tokenizers.Tokenizer.from_str(json.dumps(description))
    return tokenizer, tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


@pytest.fixture
def stored(tmp_path):
    """A folder whose tokenizer counts words and punctuation, but truncates and pads."""
    description = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"},
        "truncation": {
            "direction": "Right",
            "max_length": 5,
            "strategy": "LongestFirst",
            "stride": 0,
        },
        "padding": {
            "strategy": {"Fixed": 5},
            "direction": "Right",
            "pad_id": 0,
            "pad_type_id": 0,
            "pad_token": "?",
        },
    }
    (tmp_path / "words").mkdir()
    (tmp_path / "words/tokenizer.json").write_text(json.dumps(description))
    return tmp_path / "words"


def words_and_signs(text):
    return re.findall(r"\w+|[^\w\s]+", text)


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=25, deadline=None)
@given(
    papers=st.lists(
        st.lists(st.sampled_from(PIECES) | st.text(max_size=9), min_size=1, max_size=8),
        min_size=1,
        max_size=2,
    ),
    unit=st.sampled_from(["characters", "tokens", "words"]),
    amount=st.integers(1, 60),
    switches=st.fixed_dictionaries({"trim": st.booleans(), "clean": st.booleans()}),
    ask=st.booleans(),
)
def test_no_summary_is_too_long(variant, tiny, papers, unit, amount, switches, ask):
    options = (
        VARIANTS[variant] | switches | {"model": tiny}
        if "model" in VARIANTS[variant]
        else VARIANTS[variant] | switches
    )
    documents = [Document(" ".join(pieces), id=str(n)) for n, pieces in enumerate(papers)]
    document = Document.merge(documents) if len(papers) > 1 else documents[0]
    amount *= 4 if unit == "characters" else 1
    query = "oats" if ask and Options.resolve(**options).uses("query") else None
    summarizer = SUMMARIZERS.get(key := str(options)) or Summarizer(tokenizer=uneven, **options)
    summary = SUMMARIZERS.setdefault(key, summarizer).summarize(
        document, query=query, **{unit: amount}
    )
    size = {"characters": len, "tokens": uneven, "words": lambda text: len(text.split())}[unit]
    assert size(summary.text) <= amount
    assert summary.text or summary.warnings
    assert len(summary.text.splitlines()) == len(summary.sentences)
    assert all(document.text[s.start : s.end] == s.text for s in summary.sentences)


SUMMARIZERS = {}


def test_line_breaks_count_and_the_limit_can_be_reached():
    two = "\n".join(SENTENCES[:2])
    assert fastsumm.summarize(TEXT, method="lead", characters=len(two)).text == two
    assert fastsumm.summarize(TEXT, method="lead", characters=len(two) - 1).text == SENTENCES[0]
    for less, expected in enumerate([two, SENTENCES[0]]):
        found = fastsumm.summarize(TEXT, method="lead", tokens=uneven(two) - less, tokenizer=uneven)
        assert found.text == expected


def test_the_oracle_keeps_to_them_too(paper):
    options = Options.resolve(tokenizer=uneven)
    oracle = Pipeline(options, method=("oracle", Oracle((paper.abstract,))))
    assert 0 < len(oracle.summarize(paper, Length("characters", 200)).text) <= 200
    assert 1 < uneven(oracle.summarize(paper, Length("tokens", 70)).text) <= 70


@pytest.mark.parametrize(
    ("characters", "text"), [(12, "Lichens grew"), (11, "Lichens"), (3, "Lic")]
)
def test_a_sentence_is_cut_after_a_word_if_one_fits(characters, text):
    summary = fastsumm.summarize("Lichens grew on the wall.", characters=characters)
    assert summary.text == summary.sentences[0].text == text and "cut short" in summary.warnings[-1]


class Strict:
    """Like tiktoken, it refuses the text of a special token unless told otherwise."""

    name = "strict_base"

    def encode(self, text, *, disallowed_special="all"):
        if disallowed_special and "<|end|>" in text:
            raise ValueError("special token")
        return words_and_signs(text)


def test_every_form_of_tokenizer_counts_alike(stored):
    text = f"{TEXT} The marker <|end|> closed each of the files."
    forms = [stored, str(stored / "tokenizer.json"), Strict(), Strict().encode, words_and_signs]
    forms += loaded(json.loads((stored / "tokenizer.json").read_text()))
    forms += [
        lambda text: len(words_and_signs(text)),
        lambda text: {"input_ids": np.zeros((1, len(words_and_signs(text))))},
        lambda text: types.SimpleNamespace(ids=words_and_signs(text)),
    ]
    (found,) = {fastsumm.summarize(text, tokens=40, tokenizer=form).text for form in forms}
    assert 20 < len(words_and_signs(found)) <= 40


def test_a_call_may_bring_its_own_length_and_tokenizer(stored):
    expected = fastsumm.summarize(TEXT, tokens=30, tokenizer=str.split)
    assert re.search(r" tokens=30 tokenizer=str.split@\w{12}$", expected.signature)
    copy = pickle.loads(pickle.dumps(Summarizer(tokenizer=str.split)))
    assert copy.summarize(TEXT, tokens=30) == expected
    assert "tokenizer" not in copy.summarize(TEXT).signature
    other = Summarizer(tokens=30, tokenizer=stored)
    assert list(other.summarize_many([TEXT], tokenizer=str.split)) == [expected]
    assert len(next(other.summarize_many([TEXT], characters=90)).text) <= 90


@pytest.mark.parametrize(
    "tokenizer", [None, 5, "", "./absent", str(PAPER), str.lower, PAPER.parent]
)
def test_a_bad_tokenizer_is_named_in_one_line(tokenizer):
    with pytest.raises(FastsummError, match=r"\A.*tokenizer.*\Z"):
        Summarizer(tokens=9, tokenizer=tokenizer)


def test_the_commands_take_them(stored, cli, monkeypatch):
    monkeypatch.chdir(stored.parent)
    flags = ["--tokens", "50", "--tokenizer", "words"]
    expected = fastsumm.summarize(fastsumm.read(PAPER), tokens=50, tokenizer=stored)
    assert cli("summarize", PAPER, *flags)[1] == f"{expected}\n"
    record = json.loads(cli("batch", PAPER, "--workers", "1", *flags)[1])
    assert (record["summary"], record["signature"]) == (expected.text, expected.signature)
    methods = ["--method", "lead:characters=99", "--method", "oracle"]
    status, out, _ = cli("evaluate", PAPER, *methods, *flags)
    assert status == 0 and "characters=99" in out and "tokens=50 tokenizer=words@" in out
