"""The WordPiece kernel against the tokenizers library."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastsumm import Encoder
from fastsumm.encoder.repository import UnavailableError
from fastsumm.encoder.tokens import Tokenizer

PIECES = (
    "the then snail ##s ##ail ##ing Th ##E un ##aff ##able , ( - [ ] < / # ## ### é α 死".split()
)
PARTS = [
    *PIECES,
    "[SEP]",
    "[sep]",
    "[UNK]",
    "</s>",
    "x" * 100,
    *"  \t\n\0\x7f\xa0\u0301İß\ud800%_7",
]
TEXTS = st.lists(st.lists(st.sampled_from(PARTS) | st.characters()).map("".join), max_size=4)


def agree(tokenizer, texts):
    assert tokenizer._word_pieces
    (rows, cut), (expected, too_long) = tokenizer(texts, False), tokenizer._by_library(texts, False)
    for found, wanted in zip((*rows, cut), (*expected, too_long), strict=True):
        np.testing.assert_array_equal(found, wanted)


@pytest.fixture(scope="module")
def description(tiny):
    path = Encoder(tiny, device="cpu")._loaded._graph.with_name("tokenizer.json")
    made = json.loads(path.read_bytes())
    for piece in PIECES:
        made["model"]["vocab"].setdefault(piece, len(made["model"]["vocab"]))
    return made


def loaded(folder, description, max_tokens=20):
    (folder / "tokenizer.json").write_text(json.dumps(description))
    return Tokenizer(folder / "tokenizer.json", max_tokens)


@pytest.fixture(scope="module", params=[True, False], ids=["uncased", "cased"])
def tokenizer(request, description, tmp_path_factory):
    normalizer = description["normalizer"] | {"lowercase": request.param}
    return loaded(tmp_path_factory.mktemp("tokenizer"), description | {"normalizer": normalizer})


@given(TEXTS)
def test_any_text_gets_the_librarys_pieces(tokenizer, texts):
    agree(tokenizer, texts)


def test_each_printable_character_alone_and_inside_a_word(tokenizer):
    agree(tokenizer, [f"{c} the{c}s {c}{c}a" for c in map(chr, range(160))])


def test_another_normalizer_is_left_to_the_library(description, tmp_path):
    replacing = {"type": "Replace", "pattern": {"String": "a"}, "content": "the"}
    tokenizer = loaded(tmp_path, description | {"normalizer": replacing})
    assert tokenizer(["a"], False)[0].ids[1] == description["model"]["vocab"]["the"]


def test_real_papers_with_a_real_vocabulary(dev):
    try:
        tokenizer = Encoder(device="cpu")._loaded._tokenize
    except UnavailableError:
        pytest.skip("MiniLM cannot be downloaded here")
    agree(tokenizer, [line for paper in dev[::4] for line in paper.text.split(". ")])
