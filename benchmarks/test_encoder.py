"""The encoder and the cluster method on the CPU."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import fastsumm
from benchmarks import peers
from fastsumm.encoder.base import DEFAULT_MODEL
from fastsumm.encoder.export import export
from tests.checkpoints import write_checkpoint

MODELS = {"minilm": DEFAULT_MODEL, "base": "google-bert/bert-base-uncased"}
ROUNDS = {"minilm": 5, "base": 3}
EACH_MODEL = pytest.mark.parametrize("name", MODELS)


def cosines(a, b):
    return (a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)


def sgemm_rate(threads, size=2048, tries=10):
    """The CPU's best operations a second, with a product on each core as the encoder works."""
    square, seconds = np.random.default_rng(0).random((size, size), np.float32), []
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        for _ in range(tries):
            started = time.perf_counter()
            list(pool.map(lambda _: square @ square, range(threads)))
            seconds.append(time.perf_counter() - started)
    return threads * 2 * size**3 / min(seconds)


@pytest.mark.parametrize("precision", ["fp32", "int8"])
def test_cluster_with_a_tiny_model(race, usual, tmp_path, precision):
    model = write_checkpoint(tmp_path)
    export(str(model), [precision], tmp_path / "onnx")
    summarizer = fastsumm.Summarizer("cluster", model=tmp_path / "onnx", device="cpu")
    summarizer.warmup()
    race(lambda: summarizer.summarize(usual))


@pytest.fixture(scope="module")
def sentences(usual):
    return [usual[start:end] for start, end in fastsumm.split_sentences(usual)]


@pytest.fixture
def reference(needs, threads, name):
    needs("sentence_transformers"), needs("ctranslate2"), needs("torch").set_num_threads(threads)
    return peers.sentence_transformer(MODELS[name])


def encoding(name, precision, threads):
    return fastsumm.Encoder(MODELS[name], device="cpu", precision=precision, threads=threads).encode


def operations(reference, sentences):
    """In the products with the layers' weights. Attention's own products are not counted."""
    config = reference[0].auto_model.config
    a_layer = config.hidden_size * (8 * config.hidden_size + 4 * config.intermediate_size)
    return config.num_hidden_layers * a_layer * sum(map(len, peers.token_ids(reference, sentences)))


@EACH_MODEL
def test_encoder(race, record, reference, sentences, threads, tmp_path, name):
    work = [
        encoding(name, "fp32", threads),
        encoding(name, "int8", threads),
        reference.encode,
        peers.ctranslate(reference, MODELS[name], "float32", threads, tmp_path),
    ]
    vectors = {}
    for encode in work:
        encode(sentences[:8])
    turns = [lambda at=at, f=f: vectors.update({at: f(sentences)}) for at, f in enumerate(work)]
    rate = sgemm_rate(threads)
    fp32, int8, torch, ctranslate = race(*turns, rounds=ROUNDS[name])
    rate = max(rate, sgemm_rate(threads))
    record(f"fp32-{name}", torch / fp32, fp32, torch)
    record(f"int8-{name}", torch / int8, int8, torch)
    record(f"ctranslate-fp32-{name}", ctranslate / fp32, fp32, ctranslate)
    record(f"int8-cosine-{name}", cosines(vectors[0], vectors[1]).mean())
    assert cosines(vectors[2], vectors[3]).min() > 0.999  # the peers do the same work
    expected = (
        vectors[2][:40] if name == "minilm" else peers.word_piece_means(reference, sentences[:40])
    )
    record(f"fp32-cosine-{name}", cosines(vectors[0][:40], expected).min())
    record(f"sgemm-{name}", operations(reference, sentences) / fp32 / rate)


@EACH_MODEL
def test_int8(race, record, reference, sentences, threads, tmp_path, name):
    encode = encoding(name, "int8", threads)
    peer = peers.ctranslate(reference, MODELS[name], "int8", threads, tmp_path)
    squares, their_operations = peers.int8_products()
    encode(sentences[:8]), peer(sentences[:8]), squares()
    turns = [lambda: encode(sentences), lambda: peer(sentences), squares]
    int8, ctranslate, onednn = race(*turns, rounds=ROUNDS[name] + 2)
    record(f"ctranslate-int8-{name}", ctranslate / int8, int8, ctranslate)
    at_full_rate = onednn * operations(reference, sentences) / their_operations
    record(f"int8-rate-{name}", at_full_rate / int8, int8, at_full_rate)


@EACH_MODEL
def test_cluster_end_to_end(race, record, needs, usual, threads, name):
    needs("summarizer"), needs("torch").set_num_threads(threads)
    model = MODELS[name]
    summarizer = fastsumm.Summarizer(
        "cluster", model=model, device="cpu", precision="int8", threads=threads
    )
    summarizer.warmup()
    peers.bert_extractive(usual[:1500], model, words=30)
    ours, peer = race(
        lambda: summarizer.summarize(usual),
        lambda: peers.bert_extractive(usual, model),
        rounds=ROUNDS[name] // 2 + 1,
    )
    record(f"cluster-{name}", peer / ours, ours, peer)
