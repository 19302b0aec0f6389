import autograd
import numpy as np
import pytest
from scipy.special import expit

import fastsumm
from fastsumm.kernels.hashing import look_up_all
from fastsumm.learned import features, training
from fastsumm.learned.differentiable import Steps
from fastsumm.learned.lexicon import Usage, lexicons
from fastsumm.learned.network import Layers, Sizes, network
from fastsumm.learned.scoring import score_terms, signal_table
from fastsumm.learned.weights_file import Model, load_model, save_model, shipped_model
from fastsumm.text.tokenized import TextOptions, tokenize
from tests.samples import SENTENCES, write_records


@pytest.fixture(scope="module", params=[False, True])
def document(paper, request):
    return tokenize(paper, TextOptions(use_abstract=request.param))


@pytest.fixture(scope="module")
def inputs(document):
    roles, lexicon = features.model_roles(document), shipped_model().lexicon
    found = features.describe(document.codes, document.spans, roles, document.terms, lexicon)
    return found, roles, document.terms


def random_model(sizes, path):
    layers = training.initial_weights(sizes, np.random.default_rng(0))[:-1]
    save_model(path, Model(shipped_model().lexicon, Layers(*layers)), {})
    return load_model(path)


@pytest.mark.parametrize("sizes", [training.SIZES, Sizes(1500, 32, 48)])
def test_compiled_steps_equal_numpys_at_the_sizes_of_the_file(document, inputs, sizes, tmp_path):
    (found, roles, terms), (lexicon, layers, _) = inputs, random_model(sizes, tmp_path / "w")
    expected = expit(network(Steps())(layers, found, terms, roles).bigram_logits)
    signals, added = signal_table(document.language), np.empty(0)
    weights, _, _ = score_terms(
        document.codes, document.spans, roles, terms, lexicon, layers, signals, added
    )
    np.testing.assert_allclose(weights, expected * (found.bigram_mentions.total > 0), rtol=1e-4)
    assert Sizes.of(layers) == sizes


@pytest.mark.parametrize("sizes", [Sizes(1024, 12, 32), Sizes(1024, 16, 40), Sizes(100, 16, 32)])
def test_layers_that_kernels_would_overrun_are_refused(sizes, tmp_path):
    with pytest.raises(fastsumm.FastsummError, match="wrong shapes"):
        random_model(sizes, tmp_path / "w")


def test_term_features_equal_plain_counts(inputs):
    (_, words, _, mentions, _), roles, terms = inputs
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


def test_gradients_equal_finite_differences(document, inputs):
    random = np.random.default_rng(1)
    weights = [layer.astype(float) for layer in training.initial_weights(training.SIZES, random)]
    rest = (training.training_example(document, [document.source.abstract]), inputs[0], Steps())
    before, gradients = autograd.value_and_grad(training.loss)(weights, *rest)
    for layer, gradient in zip(weights, gradients, strict=True):
        step = 1e-8 * random.normal(size=layer.shape)
        layer += step
        change = training.loss(weights, *rest) - before
        assert change == pytest.approx((gradient * step).sum(), rel=2e-3)
        layer -= step


def test_a_document_trains_with_a_lexicon_that_has_not_seen_its_summary():
    keys = np.array([12345678901234567])

    def values(first_taken):
        usages = [
            Usage(keys, np.ones(1), np.array([float(first_taken and not n)])) for n in range(12)
        ]
        whole, without = lexicons(usages, 3, 8)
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


def test_too_few_documents_are_refused(cli, tmp_path):
    corpus = write_records(tmp_path / "a.jsonl", [{"text": SENTENCES[0], "summary": SENTENCES[0]}])
    status, _, (line,) = cli("fit", corpus, "-o", tmp_path / "w")
    assert status == 1 and "at least 20" in line
