"""Rebuild the shipped query ranker.

python -m tools.build_ranker DATA [--hold-out]

DATA holds queries/. With --hold-out, a fifth of the training papers is scored instead of fitted
on, and nothing is written.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.examples import Example, examples
from fastsumm.evaluation.evidence import evidence_recall
from fastsumm.methods.budget import Length
from fastsumm.methods.candidates import find_candidates
from fastsumm.methods.ranking import ranked
from fastsumm.ranker.examples import RankingExample, ranking_examples
from fastsumm.ranker.network import SHIPPED, Ranker, save_ranker
from fastsumm.ranker.training import fit_ranker
from fastsumm.text.tokenized import TextOptions, tokenize

SETS = {"qasper": 1, "trials": 2}  # how often each is shown, since the second is much smaller


def shown(papers: list[Example]) -> Iterator[RankingExample]:
    random = np.random.default_rng(0)
    for paper in papers:
        yield from ranking_examples(paper.whole, paper.questions, random)


def recall(ranker: Ranker, papers: list[Example]) -> float:
    recalls = []
    for paper in papers:
        document = tokenize(paper.whole, TextOptions())
        for query, evidence in paper.questions:
            candidates = find_candidates(document, Length("words", 200), 1, query)
            picks = selection.picks if (selection := ranked(candidates, ranker)) else []
            summary = "\n".join(document.texts(candidates.rows[picks]))
            recalls.append(evidence_recall(summary, evidence) or 0)
    return 100 * float(np.mean(recalls))


def main(data: Path, hold_out: bool) -> None:
    sets = {
        name: [
            e for e in examples([data / f"queries/{name}-train.jsonl"], ReadOptions()) if e.whole
        ]
        for name in SETS
    }
    kept = {n: [p for at, p in enumerate(sets[n]) if at % 5 or not hold_out] for n in SETS}
    ranker = fit_ranker(list(shown([p for n, times in SETS.items() for p in kept[n] * times])))
    if hold_out:
        print({name: round(recall(ranker, each[::5]), 1) for name, each in sets.items()})
    else:
        counts = {name: sum(len(p.questions) for p in each) for name, each in kept.items()}
        save_ranker(SHIPPED, ranker, {"questions": counts})


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--hold-out" in sys.argv)
