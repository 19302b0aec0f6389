"""The classic methods beside sumy's own, in speed and in ROUGE-2, at 250 words."""

import numpy as np
import pytest

import fastsumm
from benchmarks import peers


@pytest.mark.parametrize("method", peers.SUMY)
def test_against_sumy(race, record, needs, documents, method):
    needs("sumy")
    documents = [document for document in documents if document.body and document.abstract]
    if method == "kl":  # sumy's takes several seconds for each paper
        documents = documents[::18]
    texts, summarizer = [document.body for document in documents], fastsumm.Summarizer(method)
    sample = texts[:: -(-len(texts) // 12)]
    summarizer.warmup()

    def rouge_2(summarize):
        pairs = zip(map(summarize, texts), documents, strict=True)
        return 100 * np.mean([fastsumm.rouge(s, d.abstract)["rouge2"].f1 for s, d in pairs])

    lead = rouge_2(summarizer.summarize) - rouge_2(lambda text: peers.sumy(method, text))
    record(f"sumy-rouge-{method}", lead)
    ours, peer = race(
        lambda: [summarizer.summarize(text) for text in sample],
        lambda: [peers.sumy(method, text) for text in sample],
        rounds=1 if method == "kl" else 3,
    )
    record(f"sumy-{method}", peer / ours, ours / len(sample), peer / len(sample))
