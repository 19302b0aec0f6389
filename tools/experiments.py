"""Regenerate a section of docs/experiments.md.

python -m tools.experiments moradi|conroy|dev|query DATA

DATA holds bmc100/, scisumm/, queries/ and dev/. Peers' summaries are kept in DATA/peers and made if
absent.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.peers import SUMY
from fastsumm.encoder.base import DEFAULT_MODEL
from tools.pages import ROOT, replace_block, table
from tools.peer_summaries import write_summaries

PAGE = "docs/experiments.md"
MODELS = {
    "BERT-large": "google-bert/bert-large-uncased",
    "BERT-base": "google-bert/bert-base-uncased",
    "MiniLM": DEFAULT_MODEL,
}
# Moradi and Samwald's Table 1, K = 2..12: ROUGE-1 and ROUGE-2 recall with BERT-large.
MORADI = {
    "cosine": "74.4/33.3 74.8/33.6 75.0/33.9 74.7/33.6 74.3/33.2 73.8/32.8 73.5/32.5 73.1/32.0 "
    "72.8/31.8 72.8/31.7 72.6/31.4",
    "euclidean": "75.5/33.7 75.8/34.0 76.1/34.6 75.7/34.0 75.3/33.7 74.9/33.3 74.6/33.0 74.2/32.8 "
    "74.0/32.6 73.7/32.2 73.2/32.0",
}
# Conroy and Davis's Tables 1 and 2, ROUGE-1 to 4, on TAC 2014 BiomedSumm.
CONROY = {
    "tf": ("TF", "51.1 / 16.6 / 6.5 / 3.0"),
    "nnmf:solver=als,rank=2": ("NNMF, rank 2", "50.9 / 17.2 / 7.3 / 3.6"),
    "nnmf:solver=als,rank=4": ("NNMF, rank 4", "50.4 / 17.1 / 7.4 / 3.6"),
    "nnmf:solver=als,rank=35": ("NNMF, rank 35", "51.8 / 17.6 / 7.0 / 3.3"),
    "nnmf": ("NNMF, rank 35, multiplicative", ""),
    "occams:weights=tf": ("LM1", "51.1 / 16.9 / 6.7 / 3.1"),
    "sections": ("Equal mixture", "55.9 / 21.0 / 9.5 / 5.2"),
    "fitted": ("Fitted mixture", "56.2 / 21.6 / 10.0 / 5.5"),
    "humans": ("Humans, on average", "52.8 / 17.9 / 7.5 / 3.6"),
}


def fastsumm(*arguments: object, check: bool = True) -> str:
    command = [sys.executable, "-m", "fastsumm", *map(str, arguments)]
    return subprocess.run(command, check=check, stdout=subprocess.PIPE, encoding="utf-8").stdout


def evaluate(*arguments: object) -> dict[str, Any]:
    report = json.loads(fastsumm("evaluate", *arguments, "--format=json", check=False))
    for failure in report["failed"]:
        print("left out:", failure["error"], file=sys.stderr)
    return {system["name"]: system for system in report["systems"]}


def means(system: dict[str, Any], orders: str = "12", statistic: str = "f1") -> str:
    return " / ".join(f"{100 * system[f'rouge{n}'][statistic]['mean']:.1f}" for n in orders)


def peer_file(peer: str, data: Path, name: str, inputs: list[Path]) -> Path:
    path = data / "peers" / name / f"{peer}.jsonl"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_summaries(peer, path, inputs)
    return path


def moradi(data: Path) -> None:
    specs = {name: f"cluster:model={model}" for name, model in MODELS.items()}
    found = evaluate(
        data / "bmc100",
        *(f"--method={spec}" for spec in ("random", "lead", *specs.values())),
        *("--preset=moradi2019", "--sweep=clusters=2..12", "--sweep=metric=cosine,euclidean"),
        *("--statistic=recall", "--rouge=1,2", "--no-stem", "--device=cpu"),
    )
    blocks = []
    for metric, published in MORADI.items():
        rows = []
        for k, figures in enumerate(published.split(), 2):
            ours = (found[f"{spec} clusters={k} metric={metric}"] for spec in specs.values())
            rows.append([k, figures.replace("/", " / "), *(means(s, "12", "recall") for s in ours)])
        blocks.append(table([f"K, {metric}", "Published", *MODELS], rows))
    compared = {"Random": "random", "Lead": "lead"}
    compared |= {
        f"{n}, K = 4, Euclidean": f"{s} clusters=4 metric=euclidean" for n, s in specs.items()
    }
    rows = [
        [
            label,
            means(s := found[name], "12", "recall"),
            f"{s['words']:,.0f}",
            f"{s['p']:.2g}" if s["p"] else "",
        ]
        for label, name in compared.items()
    ]
    blocks.append(table(["System", "Recall", "Words", "p against random"], rows))
    replace_block(PAGE, "moradi", "\n\n".join(blocks))


def conroy(data: Path) -> None:
    corpus = [data / "scisumm" / "clscisumm.jsonl", "--preset=conroy2015"]
    protocol = ["--rouge=1,2,3,4", "--combine=pooled", "--rouge-words=250", "--jackknife"]
    with tempfile.TemporaryDirectory() as folder:
        fitted = Path(folder, "fitted")
        plot = ROOT / "docs" / "mixture.png"
        fastsumm(
            "fit", *corpus, "--weights=sections", "--split=train", "-o", fitted, "--plot", plot
        )
        specs = {str(fitted) if spec == "fitted" else spec: row for spec, row in CONROY.items()}
        test = evaluate(*corpus, *protocol, "--split=test", *(f"--method={s}" for s in specs))
        unfitted = [spec for spec in specs if spec in CONROY and spec != "humans"]
        whole = evaluate(*corpus, *protocol, *(f"--method={spec}" for spec in unfitted))
    rows = [
        [
            label,
            published,
            means(test[spec], "1234"),
            means(whole[spec], "1234") if spec in whole else "",
        ]
        for spec, (label, published) in specs.items()
    ]
    header = ["System", "Published (BiomedSumm)", "20 test papers", "All 60 papers"]
    replace_block(PAGE, "conroy", table(header, rows))


def dev(data: Path) -> None:
    articles = sorted((data / "dev").iterdir())
    sample = articles[::5]
    quick = ["learned", "tf", "nnmf", "sections", *SUMY, "pacsum", "lead", "random", "oracle"]
    lexrank = peer_file("sumy-lexrank", data, "dev", articles)
    bert = peer_file("bert-extractive", data, "dev", sample)
    blocks = []
    for inputs, methods, files in (
        (
            articles,
            [*quick, "cluster", "cluster:precision=int8", f"pacsum:model={DEFAULT_MODEL}"],
            [lexrank],
        ),
        (
            sample,
            ["learned", "cluster"],
            [lexrank, bert],
        ),
    ):
        flags = [f"--method={m}" for m in methods] + [f"--summaries={path}" for path in files]
        rows = []
        for name, s in evaluate(*inputs, *flags, "--baseline=sumy-lexrank", "--device=cpu").items():
            low, high = (100 * s["rouge2"]["f1"][end] for end in ("low", "high"))
            p = f"{s['p']:.1g}" if s["p"] else ""
            scores = means(s, ["1", "2", "Lsum"])
            rows.append([f"`{name}`", scores, f"{low:.1f} to {high:.1f}", p, f"{s['words']:.0f}"])
        header = ["ROUGE-1 / 2 / Lsum", "ROUGE-2, 95% interval", "p against LexRank", "Words"]
        blocks.append(table([f"{len(inputs)} articles", *header], rows))
    replace_block(PAGE, "dev", "\n\n".join(blocks))


def query(data: Path) -> None:
    methods = ("learned", "learned-1", "tf", "lead", "random")
    columns = []
    for name in ("qasper", "trials"):
        path, flags = data / "queries" / f"{name}-dev.jsonl", [f"--method={m}" for m in methods]
        report = json.loads(fastsumm("evaluate", path, *flags, "--words=200", "--format=json"))
        found = {s["name"]: s["evidence_recall"] for s in report["queries"]["systems"]}
        columns.append(
            {name: [100 * each[k] for k in ("mean", "low", "high")] for name, each in found.items()}
        )
    rows = [
        [f"`{name}`", *("{:.1f} ({:.1f} to {:.1f})".format(*column[name]) for column in columns)]
        for name in columns[0]
    ]
    replace_block(PAGE, "query", table(["System", "`qasper-dev`", "`trials-dev`"], rows))


if __name__ == "__main__":
    {"moradi": moradi, "conroy": conroy, "dev": dev, "query": query}[sys.argv[1]](Path(sys.argv[2]))
