"""Check the CUDA path for MiniLM and BERT-base, on a GPU that nothing else is using.

python -m benchmarks.cuda_check ARTICLES [--model M]... [--device cuda:N]

It checks parity with the CPU, every node's placement, speed beside sentence-transformers in fp16,
and recovery when the GPU's memory runs out. It fails if any of these is missed or not measured.

With --device cpu the fp16 graph runs without a GPU, and only parity and placement are judged. That
checks this script and the graph's structure, and says nothing of CUDA.
"""

import argparse
import collections
import contextlib
import importlib.util
import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import fastsumm
from benchmarks import peers
from fastsumm.corpus.listing import files
from fastsumm.encoder import runtime
from fastsumm.encoder.base import DEFAULT_MODEL

MODELS = (DEFAULT_MODEL, "google-bert/bert-base-uncased")
LEAST_COSINE, LEAST_GAIN = 0.999, 3
MOST_MILLISECONDS = {DEFAULT_MODEL: 8}  # for one paper
SPARE_BYTES = 64 * 2**20  # a full batch's widest array takes 96 MB in MiniLM
OURS = "fastsumm"


def least_cosine(a, b):
    return ((a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)).min()


def seconds(encode, inputs):
    """The time for each input, met once: a shape that was seen before can be far quicker."""
    taken = []
    for sentences in inputs:
        started = time.perf_counter()
        encode(sentences)
        taken.append(time.perf_counter() - started)
    return np.array(taken)


def parity(model, encoder, paper, corpus):
    found = encoder.encode(paper)
    moved = np.abs(encoder.encode(paper + corpus)[: len(paper)] - found).max()
    print(f"largest change with other neighbours in the batch: {moved:.2g}")
    cosine = least_cosine(found, fastsumm.Encoder(model, device="cpu").encode(paper))
    yield cosine >= LEAST_COSINE, f"least cosine to CPU fp32: {cosine:.6f} (≥ {LEAST_COSINE})"


def placement(encoder, sentences):
    loaded = encoder._loaded
    with tempfile.TemporaryDirectory() as folder:
        session = runtime.open_session(loaded._graph, encoder.device, Path(folder, "profile"))
        session.run(None, loaded._inputs(loaded._tokenize(sentences, False)[0]))
        events = json.loads(Path(session.end_profiling()).read_bytes())
    ran = (e["args"] for e in events if e["cat"] == "Node" and "provider" in e["args"])
    nodes = collections.Counter((node["provider"], node["op_name"]) for node in ran)
    for (provider, operator), count in sorted(nodes.items()):
        print(f"{provider:<24}{operator:<26}{count}")
    wanted = "CPUExecutionProvider" if encoder.device == "cpu" else runtime.CUDA
    placed = all(p == wanted and not operator.startswith("Memcpy") for p, operator in nodes)
    yield bool(nodes) and placed, f"every node runs on {wanted}, with no copy between"


def rivals(model, device):
    import torch

    torch.backends.cuda.enable_cudnn_sdp(False)  # as in fastsumm: it plans anew for each shape
    peer = peers.sentence_transformer(model, device).half()
    return {
        f"sentence-transformers, batches of {size}": lambda s, n=size: peer.encode(s, batch_size=n)
        for size in (32, 256)
    }


def speed(model, encoders, papers, corpus, rounds):
    """The gain is over the peer's better batch size."""
    random, size = np.random.default_rng(0), len(corpus) * 4 // 5
    draws = [[corpus[i] for i in random.permutation(len(corpus))[:size]] for _ in range(rounds)]
    print(f"{len(papers)} papers, one a call; then {rounds} draws of {size:,} of their sentences")
    medians, rates = {}, {}
    for name, encode in encoders.items():
        encode(corpus)
        each = 1e3 * seconds(encode, papers)
        medians[name], rates[name] = np.median(each), size / np.median(seconds(encode, draws))
        print(
            f"{name:<40}a paper: median {medians[name]:.1f} ms, worst {each.max():.1f} ms; "
            f"{rates[name]:,.0f} sentences a second"
        )
    gain = rates.pop(OURS) / max(rates.values())
    yield gain >= LEAST_GAIN, f"on a corpus: {gain:.2f} times the peer (≥ {LEAST_GAIN})"
    if most := MOST_MILLISECONDS.get(model):
        yield medians[OURS] <= most, f"one paper: {medians[OURS]:.1f} ms (≤ {most})"


@contextlib.contextmanager
def crowded(device):
    """Holds nearly all of the GPU's free memory, as another program might."""
    import torch

    torch.cuda.empty_cache()
    free = torch.cuda.mem_get_info(device)[0]
    held = torch.empty(free - SPARE_BYTES, dtype=torch.uint8, device=device)
    try:
        yield
    finally:
        del held
        torch.cuda.empty_cache()


def recovery(encoder, corpus, expected):
    """``encoder`` is new: one that has run a full batch keeps the memory for it."""
    encoder.encode(corpus[:8])
    before = encoder._loaded._capacity
    try:
        with crowded(encoder.device):
            cosine = least_cosine(encoder.encode(corpus), expected)
    except fastsumm.FastsummError as error:
        yield False, f"out of memory: {error}"
        return
    after = encoder._loaded._capacity
    yield after < before, f"out of memory: batches went from {before:,} to {after:,} tokens"
    yield cosine >= LEAST_COSINE, f"least cosine to the vectors with room: {cosine:.6f}"


def checks(model, device, papers, rounds):
    """Whether each check passed, and what it found."""
    paper, corpus = papers[len(papers) // 2], list(dict.fromkeys(s for p in papers for s in p))
    encoder = fastsumm.Encoder(model, device=device, precision="fp16")
    print(encoder.signature)
    yield from parity(model, encoder, paper, corpus)
    yield from placement(encoder, paper[:8])
    if encoder.device == "cpu":
        return
    if not importlib.util.find_spec("sentence_transformers"):
        yield False, "speed and recovery are not measured; install the peers extra"
        return
    encoders = {OURS: encoder.encode, **rivals(model, encoder.device)}
    yield from speed(model, encoders, papers, corpus, rounds)
    new = fastsumm.Encoder(model, device=device, precision="fp16")
    yield from recovery(new, corpus, encoder.encode(corpus))


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles")
    parser.add_argument("--model", action="append")
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--rounds", type=int, default=5)
    a = parser.parse_args(argv)
    bodies = sorted((fastsumm.read(path).body for path in files([a.articles])), key=len)
    papers = [[body[i:j] for i, j in fastsumm.split_sentences(body)] for body in bodies if body]
    failed = False
    try:
        for model in a.model or MODELS:
            for passed, found in checks(model, a.device, papers, a.rounds):
                print("passed" if passed else "FAILED", found)
                failed |= not passed
    except fastsumm.FastsummError as error:
        return str(error)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
