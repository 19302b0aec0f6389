"""The encoder and the cluster method on the CPU."""

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import fastsumm
from benchmarks import peers
from fastsumm.encoder.export import export
from fastsumm.options import DEFAULT_MODEL
from tests.checkpoints import write_checkpoint

MODELS = {"minilm": DEFAULT_MODEL, "base": "google-bert/bert-base-uncased"}
ROUNDS = {"minilm": 5, "base": 2}
EACH_MODEL = pytest.mark.parametrize("name", MODELS)


def cosines(a, b):
    return (a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)


def sgemm(square, threads):
    with threadpool_limits(threads):
        return square @ square


@pytest.mark.parametrize("precision", ["fp32", "int8"])
def test_cluster_with_a_tiny_model(race, usual, tmp_path, precision):
    model = write_checkpoint(tmp_path)
    export(str(model), [precision], tmp_path / "onnx")
    summarizer = fastsumm.Summarizer("cluster", model=tmp_path / "onnx", device="cpu")
    summarizer.warmup()
    race(lambda: summarizer.summarize(usual))


@EACH_MODEL
def test_encoder(race, record, needs, usual, threads, tmp_path, name):
    needs("sentence_transformers"), needs("ctranslate2"), needs("torch").set_num_threads(threads)
    sentences = [usual[start:end] for start, end in fastsumm.split_sentences(usual)]
    reference = peers.sentence_transformer(MODELS[name])
    work = [
        *(
            fastsumm.Encoder(MODELS[name], device="cpu", precision=p, threads=threads).encode
            for p in ("fp32", "int8")
        ),
        reference.encode,
        *(
            peers.ctranslate(reference, MODELS[name], p, threads, tmp_path)
            for p in ("float32", "int8")
        ),
    ]
    vectors = {}
    for encode in work:
        encode(sentences[:8])
    turns = [lambda at=at, f=f: vectors.update({at: f(sentences)}) for at, f in enumerate(work)]
    square = np.random.default_rng(0).random((4096, 4096), np.float32)
    fp32, int8, product, torch, ct_fp32, ct_int8 = race(
        *turns[:2],
        lambda: sgemm(square, threads),
        *turns[2:],
        rounds=ROUNDS[name],
    )
    record(f"fp32-{name}", torch / fp32, fp32, torch)
    record(f"int8-{name}", torch / int8, int8, torch)
    record(f"ctranslate-fp32-{name}", ct_fp32 / fp32, fp32, ct_fp32)
    record(f"ctranslate-int8-{name}", ct_int8 / int8, int8, ct_int8)
    record(f"int8-cosine-{name}", cosines(vectors[0], vectors[1]).mean())
    assert cosines(vectors[2], vectors[3]).min() > 0.999  # the peers do the same work
    expected = (
        vectors[2][:40] if name == "minilm" else peers.word_piece_means(reference, sentences[:40])
    )
    record(f"fp32-cosine-{name}", cosines(vectors[0][:40], expected).min())

    config = reference[0].auto_model.config
    tokens = sum(len(ids) for ids in peers.token_ids(reference, sentences))
    a_token = (
        config.num_hidden_layers
        * config.hidden_size
        * (8 * config.hidden_size + 4 * config.intermediate_size)
    )
    record(f"sgemm-{name}", tokens * a_token / fp32 / (2 * len(square) ** 3 / product))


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
        rounds=ROUNDS[name] // 2,
    )
    record(f"cluster-{name}", peer / ours, ours, peer)
