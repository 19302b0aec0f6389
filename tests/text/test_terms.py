import itertools
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastsumm
from fastsumm.kernels.hashing import word_key
from fastsumm.text import alphabet
from fastsumm.text.alphabet import BUDGET_WORD, all_readable, readable
from fastsumm.text.terms import terms_of_each
from tests.naive import words as naive

SUFFIXES = """
    s es ies sses ed ied eed ing y ly ally ational tional ency ancy izer bly ently ely ously ization
    ation ator alism iveness fulness ousness ality ivity bility fully logy icate ative alize icity
    ical ful ness al ance ence er ic able ible ant ement ment ent sion tion ion ou ism ate ity ous
    ive ize e ll ated bled ized pping lled
""".split()


def keys(sentence):
    terms = terms_of_each([sentence])
    return terms.stem_keys[terms.stems].tolist()


def assert_stems_equal_nltks(words):
    found = keys(" ".join(words))
    assert [w for w, key in zip(words, found, strict=True) if key != word_key(naive.stem(w))] == []


def test_stems_equal_nltks_on_every_suffix():
    roots = [
        "",
        "a",
        "y",
        "b",
        "ab",
        "by",
        "hop",
        "tax",
        "yy",
        "oy",
        "gener",
        "contro",
        "p53",
        "sk",
    ]
    irregular = "skies dying lying tying news innings outings cannings howe proceed exceed succeed"
    made = ["".join(parts) for parts in itertools.product(roots, SUFFIXES, ["", "s", "ed", "ly"])]
    assert_stems_equal_nltks(made + irregular.split())


def test_stems_equal_nltks_on_the_training_vocabulary(data):
    words = set()
    for path in data("train").iterdir():
        words.update(re.findall("[a-z0-9α-ω]+", fastsumm.read(path).text.lower()))
    assert len(words) > 50_000
    assert_stems_equal_nltks(sorted(words))


@given(st.lists(st.text("abcesdingy AB19.,-(\n", max_size=60), max_size=6))
def test_the_scanner_equals_its_twin(sentences):
    terms, stems = terms_of_each(sentences), [naive.stems(s) for s in sentences]
    assert terms.indptr.tolist() == [0, *itertools.accumulate(map(len, stems))]
    assert terms.stems.tolist() == naive.numbered(itertools.chain(*stems))
    pairs = [pair for row in stems for pair in itertools.pairwise(row)]
    assert terms.bigrams[terms.bigrams >= 0].tolist() == naive.numbered(pairs)


PIECES = st.sampled_from([*" a-‐αΩÉﬃ土𝑥²\xad\u0301\n\0", "b" * 15, "Ab9" * 11, ". " * 16])


@given(st.lists(st.lists(PIECES | st.characters(), max_size=20).map("".join), max_size=4))
def test_words_of_any_script_and_length_equal_the_twins(sentences):
    terms = terms_of_each(sentences, stem_from=2**31)
    words = [naive.folded_words(sentence) for sentence in sentences]
    assert terms.indptr.tolist() == [0, *itertools.accumulate(map(len, words))]
    assert terms.stems.tolist() == naive.numbered(itertools.chain(*words))


@given(st.lists(st.lists(PIECES | st.characters(), max_size=6).map("".join), max_size=4))
def test_texts_are_as_readable_together_as_alone(texts):
    assert all_readable(texts) == list(map(readable, texts))


def test_a_text_too_long_for_the_kernels_counts_is_refused(monkeypatch):
    monkeypatch.setattr(alphabet, "_LONGEST", 20)
    with pytest.raises(fastsumm.FastsummError, match="limit of 20 characters"):
        fastsumm.summarize("The snails grew fastest in hard water.")


@given(st.lists(st.text(st.characters() | st.sampled_from(" \xad\u0301\u200b土ﬃ-α"), max_size=30)))
def test_lengths_are_the_words_of_the_readable_text(sentences):
    assert terms_of_each(sentences).word_counts.tolist() == [
        len(BUDGET_WORD.findall(readable(s))) for s in sentences
    ]


def test_gene_names_are_words():
    assert keys("BRCA1, p53 and TNF-α") == [word_key(w) for w in ("brca1", "p53", "and", "tnfα")]


@pytest.mark.parametrize(
    "variant",
    [
        "NAÏVE FIBRE",
        unicodedata.normalize("NFD", "naïve fibre"),
        "naïve\xa0ﬁbre",
        "naïve fi\xadbre",
    ],
)
def test_spelling_variants_give_the_same_terms(variant):
    assert keys(variant) == keys("naïve fibre")


def test_each_ideograph_is_a_word():
    assert keys("pH土壤x") == [word_key(w) for w in ("ph", "土", "壤", "x")]


def test_repeats_are_found_by_words_and_signs_not_by_spacing():
    sentences = ["p < 0.05 here", "p > 0.05 here", "P<0.05\nhere", "p < 0.05 heres"]
    assert terms_of_each(sentences).originals.tolist() == [0, 1, 0, 3]
