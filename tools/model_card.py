"""Regenerate the tables of models/learned.md.

python -m tools.model_card DATA

DATA holds dev/, wide/, benchmarks/, languages/, bmc100/ and scisumm/.
"""

import dataclasses
import json
import sys
from pathlib import Path

import numpy as np

import fastsumm
from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.examples import examples
from fastsumm.evaluation.oracle import Oracle
from fastsumm.options import Options
from fastsumm.pipeline import Pipeline
from tools.experiments import evaluate, means
from tools.pages import replace_block, table

CARD = "models/learned.md"
SYSTEMS = {
    "`learned`": {},
    "`learned-1`": {"weights": "learned-1"},
    "`lead`": {"method": "lead"},
    "`lexrank`": {"method": "lexrank"},
}


def row(label, pairs, length, metric="rouge2", **protocol):
    """``pairs`` are documents with their references."""

    def f1(summary, references):
        return fastsumm.rouge(summary, references, metrics=[metric], **protocol)[metric].f1

    def best(document, references):
        """For one sentence, the very best. Otherwise the greedy oracle, which seeks ROUGE-2."""
        if length == {"sentences": 1}:
            every = fastsumm.summarize(document, method="lead", ratio=1).sentences
            return max(f1(sentence.text, references) for sentence in every)
        oracle = Pipeline(Options.resolve(**length), method=("oracle", Oracle(tuple(references))))
        return f1(oracle.summarize(document), references)

    summarizers = [fastsumm.Summarizer(**options, **length) for options in SYSTEMS.values()]
    scores = [[f1(s.summarize(d), r) for s in summarizers] + [best(d, r)] for d, r in pairs]
    return [label, len(pairs), *(f"{100 * mean:.1f}" for mean in np.mean(scores, axis=0))]


def scores(data):
    def read(name):
        return [(e.document, e.references) for e in examples([data / name], ReadOptions())]

    def last_two(abstract):
        return abstract[fastsumm.split_sentences(abstract)[-2:][0][0] :]

    dev, wide, long, one = read("dev"), read("wide/dev.jsonl"), {"words": 250}, {"sentences": 1}
    fields = [
        json.loads(line)["field"] for line in (data / "wide/dev.jsonl").read_bytes().splitlines()
    ]
    nlp, other = (
        [pair for pair, f in zip(wide, fields, strict=True) if f == field]
        for field in ("nlp", "other")
    )
    blocks = [(fastsumm.Document(" ".join(d.body.split())), r) for d, r in dev]
    findings = [(d, [last_two(r[0])]) for d, r in dev]
    untitled = [(dataclasses.replace(d, title=""), r) for d, r in read("benchmarks/tldr-dev.jsonl")]
    portuguese = read("languages/papers-pt.jsonl")
    rows = [
        row("`dev`: biomedical JATS, 250 words", dev, long),
        row("`dev` as one block of text", blocks, long),
        row("`bmc100`: plain text", read("bmc100"), long),
        row("`wide`: computational linguistics", nlp, long),
        row("`wide`: other fields", other, long),
        row(
            "`tokenized`: lower-cased, 200 tokens",
            read("benchmarks/tokenized-dev.jsonl"),
            {"words": 200},
        ),
        row(
            "Portuguese, 150 words, unstemmed", portuguese, {"words": 150}, stem=False, unicode=True
        ),
        row(
            "`dev`, one sentence: ROUGE-1 against the abstract's last two", findings, one, "rouge1"
        ),
        row("`tldr`, one sentence, no title: ROUGE-1, best reference", untitled, one, "rouge1"),
    ]
    replace_block(CARD, "scores", table(["Data", "Papers", *SYSTEMS, "Oracle"], rows))


def published_protocol(data):
    names = ("learned", "learned-1", "lead", "lexrank", "oracle")
    flags = [f"--method={name}" for name in names]
    found = evaluate(data / "benchmarks/tokenized-dev.jsonl", "--sentences=7", *flags)
    rows = [[f"`{name}`", means(found[name], ["1", "2", "Lsum"])] for name in names]
    replace_block(CARD, "protocol", table(["7 sentences", "ROUGE-1 / 2 / Lsum"], rows))


def citances(data):
    rows, names = [], ("learned", "learned-1", "tf", "sections")
    for label, flags in (("body and citances", []), ("with the abstract", ["--use-abstract"])):
        flags += ["--split=test", "--combine=pooled", *(f"--method={name}" for name in names)]
        found = evaluate(data / "scisumm/clscisumm.jsonl", *flags)
        rows.append([label, *(means(found[name]) for name in names)])
    replace_block(CARD, "citances", table(["CL-SciSumm test", *(f"`{n}`" for n in names)], rows))


if __name__ == "__main__":
    for regenerate in (scores, published_protocol, citances):
        regenerate(Path(sys.argv[1]))
