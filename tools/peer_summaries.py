"""Write a peer's summaries of a corpus as JSON Lines, for `fastsumm evaluate --summaries`.

python -m tools.peer_summaries sumy-lexrank|sumy-kl|...|bert-extractive OUTPUT INPUT...
"""

import functools
import importlib.metadata
import json
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks import peers
from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.examples import examples
from fastsumm.encoder.base import DEFAULT_MODEL

PEERS = {
    **{f"sumy-{name}": ("sumy", functools.partial(peers.sumy, name)) for name in peers.SUMY},
    "bert-extractive": (
        "bert-extractive-summarizer",
        lambda text: peers.bert_extractive(text, DEFAULT_MODEL),
    ),
}


def write_summaries(peer: str, output: Path, inputs: Sequence[str | Path]) -> None:
    package, summarize = PEERS[peer]
    signature = f"{package}={importlib.metadata.version(package)} {peer} words=250"
    lines = []
    for example in examples(inputs, ReadOptions()):
        if example.document:
            started = time.perf_counter()
            record = {"id": example.id, "summary": summarize(example.document.body)}
            record |= {"seconds": time.perf_counter() - started, "signature": signature}
            lines.append(json.dumps(record) + "\n")
    output.write_text("".join(lines))


if __name__ == "__main__":
    write_summaries(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
