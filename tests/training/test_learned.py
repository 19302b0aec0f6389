import numpy as np
import pytest
from scipy.special import expit

import fastsumm
from fastsumm.kernels import features
from fastsumm.kernels.hashing import look_up_all
from fastsumm.kernels.network import SHAPES, predict
from fastsumm.methods.learned import roles_of, shipped_model
from fastsumm.options import Options
from fastsumm.text.passages import lay_out
from fastsumm.training import learned
from fastsumm.training.lexicon import Usage, lexicons
from fastsumm.training.network import forward, initial_layers
from fastsumm.training.tape import Tape
from tests.samples import SENTENCES, write_records


@pytest.fixture(scope="module", params=[False, True])
def inputs(paper, request):
    passages = lay_out(paper, Options(use_abstract=request.param))
    roles, terms = roles_of(passages), passages.terms
    lexicon = shipped_model().lexicon
    return (
        features.describe(passages.codes, passages.rows, roles, tuple(terms), lexicon),
        roles,
        terms,
    )


def test_compiled_inference_equals_the_network_that_is_trained(inputs):
    described, roles, terms = inputs
    layers = initial_layers(np.random.default_rng(0))
    expected = forward(Tape(), layers, described, roles, terms)
    arrays = tuple(
        np.frombuffer(layers[n].data.tobytes(), "f4").reshape(s) for n, s in SHAPES.items()
    )
    chances, shares = predict(described, roles, tuple(terms), arrays)
    in_body = described[4][:, 1] > 0
    np.testing.assert_allclose(chances, expit(expected.bigrams.data[:, 0]) * in_body, rtol=1e-4)
    np.testing.assert_allclose(shares, expit(expected.sentences.data[:, 0]), rtol=1e-4)


def test_term_features_equal_plain_counts(inputs):
    (_, words, _, tally, _), roles, terms = inputs
    role_of_word = np.repeat(roles, np.diff(terms.indptr))
    for stem in range(len(words)):
        places = np.flatnonzero((terms.stems == stem) & (role_of_word > 0))
        assert tally[stem, 1] == len(places)
        assert words[stem, features.IN_TITLE] == (stem in terms.stems[role_of_word == 0])
        assert words[stem, features.KIND_COUNT] == len(set(role_of_word[places])) / 2
        if len(places):
            assert tally[stem, 2:4].tolist() == [places[0], places[-1]]


def test_position_features_follow_the_paragraphs(inputs):
    (sentences, *_), roles, _ = inputs
    introduction = sentences[roles == 1]  # paragraphs of 3, 4 and 2 sentences
    assert (1 / introduction[:, features.PARAGRAPH]).round().tolist() == [1, 2, 3, 1, 2, 3, 4, 1, 2]
    assert introduction[:, features.PARAGRAPH + 3].tolist() == [0] * 7 + [1] * 2
    assert introduction[:, features.SURFACE + 2].nonzero()[0].tolist() == [0, 4]


def test_gradients_equal_finite_differences(inputs):
    random = np.random.default_rng(1)
    layers = initial_layers(random)
    for layer in layers.values():
        layer.data = layer.data.astype(float)

    def loss(tape):
        outputs = forward(tape, layers, *inputs)[:3]
        for logits in outputs:
            tape.log_loss(logits, 0.3, 1)
        return sum((np.logaddexp(0, o.data) - 0.3 * o.data).sum() for o in outputs)

    before = loss(tape := Tape())
    tape.backward()
    for layer in layers.values():
        step = 1e-8 * random.normal(size=layer.data.shape)
        layer.data += step
        assert loss(Tape()) - before == pytest.approx((layer.gradient * step).sum(), rel=2e-3)
        layer.data -= step


def test_a_document_trains_with_a_lexicon_that_has_not_seen_its_summary():
    keys = np.array([12345678901234567])

    def values(first_taken):
        usages = [
            Usage(keys, np.ones(1), np.array([float(first_taken and not n)])) for n in range(12)
        ]
        whole, without = lexicons(usages, 3)
        return [look_up_all(table, keys)[0] for table in (whole, *without)]

    assert [a == b for a, b in zip(values(True), values(False), strict=True)] == [
        False,
        True,
        False,
        False,
    ]


def test_fitting_learns_a_corpus_own_habit_and_is_seeded(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(learned, "_LEAST_STEPS", 500)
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
