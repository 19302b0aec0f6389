"""Regenerate a table of models/learned.md.

python -m tools.model_card scores|ablations DATA

DATA holds train/, dev/, bmc100/ and scisumm/.
"""

import contextlib
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
from threadpoolctl import threadpool_limits

import fastsumm
from fastsumm import storage
from fastsumm.corpus.examples import Example, examples
from fastsumm.corpus.items import Reading
from fastsumm.kernels import features as f
from fastsumm.kernels.editing import edit
from fastsumm.kernels.network import predict
from fastsumm.methods import learned as method
from fastsumm.options import Options
from fastsumm.training import learned as training
from tools.experiments import evaluate, means, peer_file
from tools.pages import replace_block, table

CARD = "models/learned.md"
_LEXICON = [f.COMMONNESS, f.LIFT, f.IN_SUMMARIES]
# Columns to blank: of sentences, of words and bigrams, of tallies.
ABLATIONS: dict[str, tuple[Iterable[int], list[int], list[int]]] = {
    "Nothing": ([], [], []),
    "Section kinds and positions": (range(f.KIND, f.SURFACE), [f.KIND_COUNT, f.SPREAD], []),
    "Lexicon statistics": ([f.CONTENT + k for k in (1, 2, 7, 8)], _LEXICON, []),
    "Cue vectors": ([], [], [0]),
    "Digits and punctuation": (range(f.SURFACE, f.CONTENT - 1), [], []),
    "Title": ([f.CONTENT + 5, f.CONTENT + 9], [f.IN_TITLE], []),
}


def _score(held: list[Example], form: Any = lambda document: document, **options: Any) -> str:
    summarizer = fastsumm.Summarizer(**options)
    found = [fastsumm.rouge(summarizer.summarize(form(e.document)), e.references) for e in held]
    return " / ".join(
        f"{100 * np.mean([s[m].f1 for s in found]):.1f}" for m in ("rouge1", "rouge2")
    )


def _with_headings(document: fastsumm.Document) -> str:
    parts = (
        f"{s.kind.title().replace('Other', 'Related work')}\n\n{document.text[s.start : s.end]}"
        for s in document.sections
    )
    return "\n\n".join(parts)


def scores(data: Path) -> None:
    dev, rows = list(examples([data / "dev"], Reading())), []
    for label, form in (
        ("JATS", lambda document: document),
        ("text with headings", _with_headings),
        ("one block of text", lambda document: " ".join(document.body.split())),
    ):
        rows.append([f"`dev`, {label}", _score(dev, form), _score(dev, form, weights="tf"), ""])
    lexrank = peer_file("lexrank", data, "bmc100", [data / "bmc100"])
    acl, cited = data / "scisumm" / "scisummnet.jsonl", data / "scisumm" / "clscisumm.jsonl"
    for label, other, name, flags in (
        ("`bmc100`", "LexRank", "lexrank", [data / "bmc100", f"--summaries={lexrank}"]),
        ("ScisummNet, body and citances", "equal mixture", "sections", [acl]),
        ("ScisummNet, with the abstract", "equal mixture", "sections", [acl, "--use-abstract"]),
        (
            "CL-SciSumm test, body and citances",
            "equal mixture",
            "sections",
            [cited, "--split=test"],
        ),
        (
            "CL-SciSumm test, with the abstract",
            "`conroy2015`",
            "conroy2015",
            [cited, "--split=test", "--use-abstract"],
        ),
    ):
        methods = ["learned", "tf", *([] if name == "lexrank" else [name])]
        found = evaluate(
            *flags, *(f"--method={m}" for m in methods), "--combine=pooled", "--rouge=1,2"
        )
        rows.append(
            [label, means(found["learned"]), means(found["tf"]), f"{other}: {means(found[name])}"]
        )
    replace_block(CARD, "scores", table(["Data", "`learned`", "`tf`", "Also"], rows))


def ablations(data: Path) -> None:
    every = list(examples([data / "train"], Reading()))
    held = every[::5]
    lessons = [training.lesson(e, Options()) for at, e in enumerate(every) if at % 5]
    rows = []
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        for number, (label, columns) in enumerate(ABLATIONS.items()):
            path = Path(folder, str(number))
            with _blanked(*columns):
                storage.save(
                    path, "learned", {}, training.fit_learned([*filter(None, lessons)], 0, 5)
                )
                rows.append([label, _score(held, weights=path)])
        whole, real = Path(folder, "0"), method.judge
        for label, name, value in (
            ("Second mentions", "_AGAIN", 0.0),
            ("The bar on near-repeats", "_NOVELTY", 0.0),
            ("Sentence bonuses and penalties", "judge", lambda *a: (real(*a)[0], np.empty(0), 1)),
        ):
            with mock.patch.object(method, name, value):
                rows.append([label, _score(held, weights=whole)])
    replace_block(CARD, "ablations", table(["Left out", "ROUGE-1 / 2"], rows))


@contextlib.contextmanager
def _blanked(sentences: Iterable[int], terms: list[int], tallies: list[int]) -> Any:
    def describe(*arguments: Any) -> tuple[np.ndarray, ...]:
        described = f.describe(*arguments)
        for array, columns in zip(
            described, (sentences, terms, terms, tallies, tallies), strict=True
        ):
            array[:, list(columns)] = 0
        return described

    def judge(
        codes: Any, rows: Any, roles: Any, words: Any, tables: Any, layers: Any, _: Any
    ) -> Any:
        described = describe(codes, rows, roles, words, tables[0])
        predicted = predict(described, roles, words, layers)
        return predicted[0], edit(codes, rows, roles, words, described, predicted, tables[1])[0], 1

    with (
        mock.patch.object(training, "describe", describe),
        mock.patch.object(method, "judge", judge),
    ):
        yield


if __name__ == "__main__":
    {"scores": scores, "ablations": ablations}[sys.argv[1]](Path(sys.argv[2]))
