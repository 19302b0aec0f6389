"""Check the CUDA path: parity with the CPU, every node's placement, and speed beside PyTorch.

python -m benchmarks.cuda_check ARTICLES [--model M] [--device cuda:N]

With --device cpu the same steps run on the fp16 graph without a GPU. That checks this script and
the graph's structure, and says nothing of CUDA.
"""

import argparse
import collections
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
from fastsumm.encoder import batches, runtime
from fastsumm.encoder.base import DEFAULT_MODEL

LEAST_COSINE = 0.999


def seconds(encode, inputs):
    """The time for each input, met once: a shape that was seen before can be far quicker."""
    taken = []
    for sentences in inputs:
        started = time.perf_counter()
        encode(sentences)
        taken.append(time.perf_counter() - started)
    return np.array(taken)


def placement(encoder, sentences):
    with tempfile.TemporaryDirectory() as folder:
        session = runtime.open_session(
            encoder._loaded._graph, encoder.device, Path(folder, "profile")
        )
        session.run(
            None,
            batches.feed(
                encoder._loaded._tokenize(sentences, False)[0], encoder._loaded._spec.pooling
            ),
        )
        events = json.loads(Path(session.end_profiling()).read_bytes())
    nodes = (e["args"] for e in events if e["cat"] == "Node" and "provider" in e["args"])
    return collections.Counter((node["provider"], node["op_name"]) for node in nodes)


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--rounds", type=int, default=5)
    a = parser.parse_args(argv)
    bodies = sorted((fastsumm.read(path).body for path in files([a.articles])), key=len)
    papers = [[body[i:j] for i, j in fastsumm.split_sentences(body)] for body in bodies]
    one, every = papers[len(papers) // 2], list(dict.fromkeys(s for p in papers for s in p))
    try:
        encoder = fastsumm.Encoder(a.model, device=a.device, precision="fp16")
    except fastsumm.FastsummError as error:
        return str(error)
    print(encoder.signature)

    found, exact = encoder.encode(one), fastsumm.Encoder(a.model, device="cpu").encode(one)
    cosines = (found * exact).sum(1) / np.linalg.norm(found, axis=1) / np.linalg.norm(exact, axis=1)
    print(f"cosine to CPU fp32: mean {cosines.mean():.6f}, least {cosines.min():.6f}")
    moved = np.abs(encoder.encode(one + every)[: len(one)] - found).max()
    print(f"largest change with other neighbours in the batch: {moved:.2g}")

    nodes = placement(encoder, one[:8])
    for (provider, operator), count in sorted(nodes.items()):
        print(f"{provider:<24}{operator:<26}{count}")
    wanted = "CPUExecutionProvider" if a.device == "cpu" else runtime.CUDA
    misplaced = not nodes or any(p != wanted or op.startswith("Memcpy") for p, op in nodes)

    rivals = {"fastsumm fp16": encoder.encode}
    if importlib.util.find_spec("sentence_transformers"):
        import torch

        torch.backends.cuda.enable_cudnn_sdp(False)  # as in fastsumm: it plans anew for each shape
        peer = peers.sentence_transformer(a.model, encoder.device).half()
        for size in (32, 256):
            rivals[f"PyTorch fp16, batches of {size}"] = lambda s, n=size: peer.encode(
                s, batch_size=n
            )
    else:
        print("sentence-transformers is not installed, so PyTorch is not timed")
    random, size = np.random.default_rng(0), len(every) * 4 // 5
    draws = [[every[i] for i in random.permutation(len(every))[:size]] for _ in range(a.rounds)]
    print(f"{len(papers)} papers, one a call; then {a.rounds} draws of {size:,} of their sentences")
    for name, encode in rivals.items():
        encode(every)
        paper, corpus = 1e3 * seconds(encode, papers), seconds(encode, draws)
        print(
            f"{name:<30}a paper: median {np.median(paper):.1f} ms, worst {paper.max():.1f} ms; "
            f"{size / np.median(corpus):,.0f} sentences a second"
        )
    failed = misplaced or not cosines.min() >= LEAST_COSINE
    print("FAILED" if failed else f"passed on {encoder.device}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
