import autograd
import numpy as np
import pytest
from scipy.special import expit

import fastsumm
from fastsumm.kernels.hashing import look_up_all
from fastsumm.languages import ENGLISH
from fastsumm.learned import features, training
from fastsumm.learned.differentiable import Steps
from fastsumm.learned.examples import shown, training_example
from fastsumm.learned.lexicon import Usage, lexicons
from fastsumm.learned.network import Sizes, network
from fastsumm.learned.scoring import score_terms
from fastsumm.learned.signals import signal_table
from fastsumm.learned.weights_file import Model, load_model, save_model, shipped_model
from fastsumm.text.tokenized import TextOptions, tokenize
from tests.samples import SENTENCES, write_records

VOCABULARY = features.Vocabulary(shipped_model().lexicon, signal_table(ENGLISH))


@pytest.fixture(scope="module", params=[False, True])
def document(paper, request):
    return tokenize(paper, TextOptions(use_abstract=request.param))


@pytest.fixture(scope="module")
def inputs(document):
    roles = features.model_roles(document)
    found = features.describe(document.codes, document.spans, roles, document.terms, VOCABULARY)
    return found, roles, document.terms


def random_model(sizes, path):
    layers = training.layers_of(training.initial_weights(sizes, np.random.default_rng(0)))
    save_model(path, Model(shipped_model().lexicon, layers), {})
    return load_model(path)


@pytest.mark.parametrize("sizes", [training.SIZES, Sizes(9000, 32, 48)])
def test_compiled_steps_equal_numpys_at_the_sizes_of_the_file(document, inputs, sizes, tmp_path):
    (found, roles, terms), layers = inputs, random_model(sizes, tmp_path / "w").layers
    expected = network(Steps())(layers, found, terms, roles)
    predicted = score_terms(document.codes, document.spans, roles, terms, VOCABULARY, layers)
    chances = expit(expected.bigram_logits) * (found.bigram_mentions.total > 0)
    np.testing.assert_allclose(predicted.weights, chances, rtol=1e-4)
    np.testing.assert_allclose(predicted.shares, expit(expected.sentence_logits), rtol=1e-4)
    np.testing.assert_allclose(predicted.finding_logits, expected.finding_logits, atol=1e-4)
    assert Sizes.of(layers) == sizes


@pytest.mark.parametrize("sizes", [Sizes(8192, 12, 32), Sizes(8192, 16, 40), Sizes(100, 16, 32)])
def test_layers_that_kernels_would_overrun_are_refused(sizes, tmp_path):
    with pytest.raises(fastsumm.FastsummError, match="wrong shapes"):
        random_model(sizes, tmp_path / "w")


def test_term_features_equal_plain_counts(inputs):
    found, roles, terms = inputs
    words, mentions = found.words, found.word_mentions
    role_of_word = np.repeat(roles, np.diff(terms.indptr))
    for stem in range(len(words)):
        places = np.flatnonzero((terms.stems == stem) & (role_of_word > 0))
        assert mentions.total[stem] == len(places)
        assert words[stem, features.IN_TITLE] == (stem in terms.stems[role_of_word == 0])
        assert words[stem, features.KIND_COUNT] == len(set(role_of_word[places])) / 2
        if len(places):
            assert [mentions.first[stem], mentions.last[stem]] == [places[0], places[-1]]


def test_position_features_follow_the_paragraphs(inputs):
    (sentences, *_), roles, _ = inputs
    introduction = sentences[roles == 1]  # paragraphs of 3, 4 and 2 sentences
    assert (1 / introduction[:, features.NEAR_PARAGRAPH_EDGE]).round().tolist() == [
        1,
        2,
        3,
        1,
        2,
        3,
        4,
        1,
        2,
    ]
    assert introduction[:, features.IN_OUTER_PARAGRAPH + 1].tolist() == [0] * 7 + [1] * 2
    assert introduction[:, features.CITES].nonzero()[0].tolist() == [0, 4]


def test_gradients_equal_finite_differences(paper):
    random = np.random.default_rng(1)
    weights = [layer.astype(float) for layer in training.initial_weights(training.SIZES, random)]
    example = training_example(paper, [paper.abstract], TextOptions())
    example, found = shown(example, shipped_model().lexicon, np.random.default_rng(3))
    rest = (example, found, Steps())
    before, gradients = autograd.value_and_grad(training.loss)(weights, *rest)
    for layer, gradient in zip(weights, gradients, strict=True):
        step = 1e-8 * random.normal(size=layer.shape)
        layer += step
        change = training.loss(weights, *rest) - before
        assert change == pytest.approx((gradient * step).sum(), rel=2e-3)
        layer -= step


def test_a_document_trains_with_a_lexicon_that_has_not_seen_its_summary():
    keys = np.random.default_rng(0).integers(
        2**62, size=999
    )  # the others keep the mean rate steady

    def values(first_taken):
        usages = [Usage(keys, np.ones(999), np.arange(999) % 2 * 1.0) for _ in range(12)]
        usages[0].taken[0] = first_taken
        whole, without = lexicons(lambda: usages, 3, 8)
        return [look_up_all(table, keys)[0] for table in (whole, *without)]

    assert [a == b for a, b in zip(values(True), values(False), strict=True)] == [
        False,
        True,
        False,
        False,
    ]


def test_fitting_learns_a_corpus_own_habit_and_is_seeded(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_LEAST_STEPS", 500)
    random = np.random.default_rng(0)
    texts = [" ".join(random.permutation(SENTENCES)) for _ in range(30)]
    corpus = write_records(
        tmp_path / "a.jsonl", [{"text": t, "summary": SENTENCES[3]} for t in texts]
    )
    for name, seed in (("a", 0), ("b", 0), ("c", 1)):
        assert cli("fit", corpus, "-o", tmp_path / name, "--seed", seed)[0] == 0
    a, b, c = ((tmp_path / name).read_bytes() for name in "abc")
    assert a == b != c
    assert fastsumm.summarize(texts[0], sentences=1).text != SENTENCES[3]
    assert fastsumm.summarize(texts[0], sentences=1, weights=tmp_path / "a").text == SENTENCES[3]


def test_the_finding_is_rouge_1_against_the_last_two_sentences():
    document, reference = fastsumm.Document.from_sentences(SENTENCES), " ".join(SENTENCES[2:])
    expected = [fastsumm.rouge(s, [SENTENCES[-2:]], unicode=True)["rouge1"].f1 for s in SENTENCES]
    found = training_example(document, [reference], TextOptions()).findings
    np.testing.assert_allclose(found, expected, rtol=1e-6)


def test_a_paper_is_shown_in_each_way_that_papers_arrive(paper):
    example, random = (
        training_example(paper, [paper.abstract], TextOptions()),
        np.random.default_rng(0),
    )
    columns = [
        features.HAS_TITLE,
        features.HAS_HEADINGS,
        features.HAS_PARAGRAPHS,
        features.CAPITALS,
    ]
    columns += [features.WORD_COMMONNESS, features.STOP_WORDS]
    views = (shown(example, shipped_model().lexicon, random)[1].sentences for _ in range(300))
    seen = {"".join(str(int(view[:, c].any())) for c in columns) for view in views}
    assert seen >= {"111111", "011111", "001111", "000111", "000011", "111101", "111100"}


def test_one_step_of_adam():
    layer, gradient, moments = np.ones(2, "f4"), np.array([2, 0], "f4"), np.zeros(4, "f4")
    training._adam(layer, gradient, moments, 0.1, 0.5)
    np.testing.assert_allclose(layer, [1 - 0.1 * (0.2 / 0.2 + 0.5), 1 - 0.1 * 0.5], rtol=1e-5)


def test_too_few_documents_are_refused(cli, tmp_path):
    corpus = write_records(tmp_path / "a.jsonl", [{"text": SENTENCES[0], "summary": SENTENCES[0]}])
    status, _, (line,) = cli("fit", corpus, "-o", tmp_path / "w")
    assert status == 1 and "at least 20" in line
