import json
import pickle

import numpy as np
import pytest
from safetensors.numpy import save_file

from fastsumm import Encoder, FastsummError
from fastsumm.encoder.batches import padded_width, plan
from tests.checkpoints import CONFIG, tiny_weights, token_ids, write_checkpoint
from tests.naive.bert import hidden_states

WORDS = ["a", "moss holds water", "pine seedlings died in the long dry summer", "roots", "a b c d"]
STATES = [hidden_states(tiny_weights(), CONFIG, token_ids(sentence)) for sentence in WORDS]
EXPECTED = np.array([states[1:-1].mean(axis=0) for states in STATES])


def cosines(a, b):
    return (a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)


def test_plain_bert_is_the_mean_of_its_word_pieces_as_in_the_twin(tiny):
    vectors = Encoder(tiny, device="cpu").encode(WORDS)
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(vectors, EXPECTED, atol=1e-5)


@pytest.mark.parametrize(("precision", "least"), [("fp16", 0.99999), ("int8", 0.999)])
def test_lower_precisions_stay_close_to_the_twin(tiny, precision, least):
    vectors = Encoder(tiny, device="cpu", precision=precision).encode(WORDS)
    assert vectors.dtype == np.float32 and cosines(vectors, EXPECTED).min() > least
    assert np.abs(vectors - EXPECTED).max() > 1e-5  # it is not the fp32 graph


@pytest.mark.parametrize(
    ("pooling", "pool"),
    [
        ("mean_tokens", lambda s: s.mean(axis=0)),
        ("cls_token", lambda s: s[0]),
        ("max_tokens", lambda s: s.max(axis=0)),
        ("mean_sqrt_len_tokens", lambda s: s.sum(axis=0) / np.sqrt(len(s))),
        ("lasttoken", lambda s: s[-1]),
        ("weightedmean_tokens", lambda s: np.average(s, 0, np.arange(len(s)) + 1)),
        ("mean_tokens+max_tokens+cls_token", lambda s: np.r_[s[0], s.max(axis=0), s.mean(axis=0)]),
    ],
)
def test_a_sentence_transformer_is_pooled_as_it_says(tmp_path, pooling, pool):
    vectors = Encoder(write_checkpoint(tmp_path, pooling=pooling), device="cpu").encode(WORDS)
    np.testing.assert_allclose(vectors, [pool(states) for states in STATES], atol=1e-4)


def test_dense_and_normalize_modules_are_applied(tmp_path):
    write_checkpoint(tmp_path, pooling="cls_token", head=["Dense", "Normalize"])
    weight = np.random.default_rng(0).normal(0, 0.1, (8, 64)).astype(np.float32)
    (tmp_path / "2_Dense").mkdir()
    save_file({"linear.weight": weight}, tmp_path / "2_Dense/model.safetensors")
    (tmp_path / "2_Dense/config.json").write_text(json.dumps({"activation_function": "nn.Tanh"}))
    expected = np.tanh([weight @ states[0] for states in STATES])
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    np.testing.assert_allclose(Encoder(tmp_path, device="cpu").encode(WORDS), expected, atol=1e-5)


@pytest.mark.parametrize("precision", ["fp32", "int8"])
def test_a_vector_does_not_depend_on_neighbours_or_threads(tiny, precision):
    sentences = [f"plot {n} " + "moss " * (n % 23) for n in range(90)]
    together = Encoder(tiny, device="cpu", precision=precision, threads=2).encode(sentences)
    encoder = Encoder(tiny, device="cpu", precision=precision, threads=1)
    assert (np.vstack([encoder.encode([s]) for s in sentences]) == together).all()


def test_a_sentence_is_cut_at_128_tokens(tiny):
    long, at_limit, shorter = Encoder(tiny, device="cpu").encode(
        ["a " * n for n in (999, 126, 125)]
    )
    assert (long == at_limit).all() and (long != shorter).any()


def test_odd_input(tiny):
    encoder = pickle.loads(pickle.dumps(Encoder(tiny, device="cpu")))
    assert encoder.encode([]).shape == (0, 64)
    assert np.isfinite(encoder.encode(["", " ", "\ud800", "土"])).all()
    with pytest.raises(FastsummError, match="list of strings"):
        encoder.encode("one sentence")


@pytest.mark.parametrize("same_width", [True, False])
def test_batches_are_sorted_by_length_and_capped_by_tokens(same_width):
    lengths = np.random.default_rng(0).integers(2, 129, 300)
    batches = plan(lengths, 512, same_width)
    order = [row for batch in batches for row in batch]
    assert sorted(order) == list(range(300))
    assert [lengths[row] for row in order] == sorted(lengths, reverse=True)
    assert max(len(batch) * padded_width(lengths[batch[0]]) for batch in batches) <= 512


def test_real_minilm_puts_paraphrases_together():
    try:
        encoder = Encoder(device="cpu")
    except FastsummError as error:
        if "could not be downloaded" not in str(error):
            raise
        pytest.skip("MiniLM cannot be downloaded here")
    a, b, c = encoder.encode(
        ["The drug cut deaths.", "Treatment lowered mortality.", "Moss is green."]
    )
    assert np.linalg.norm(a) == pytest.approx(1, abs=1e-5)
    assert a @ b > a @ c + 0.3
