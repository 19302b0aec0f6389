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
from scipy.special import expit
from threadpoolctl import threadpool_limits

import fastsumm
from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.examples import Example, examples
from fastsumm.learned import features as f
from fastsumm.learned import training
from fastsumm.learned.bonuses import sentence_bonuses
from fastsumm.learned.differentiable import Steps
from fastsumm.learned.network import network
from fastsumm.learned.weights_file import save_model
from fastsumm.methods.coverage import learned as method
from fastsumm.text.tokenized import TextOptions, tokenize
from tools.experiments import evaluate, means, peer_file
from tools.pages import replace_block, table

CARD = "models/learned.md"
_LEXICON = [f.COMMONNESS, f.LIFT, f.IN_SUMMARIES]
# Columns to blank, of sentences and of terms; and whether to blank the cues.
ABLATIONS: dict[str, tuple[Iterable[int], list[int], bool]] = {
    "Nothing": ([], [], False),
    "Section kinds and positions": (range(f.KIND, f.DIGITS), [f.KIND_COUNT, f.SPREAD], False),
    "Lexicon statistics": (
        [f.WORD_LIFT, f.WORD_COMMONNESS, f.BIGRAM_LIFT, f.BIGRAM_IN_SUMMARIES],
        _LEXICON,
        False,
    ),
    "Cue vectors": ([], [], True),
    "Digits and punctuation": (range(f.DIGITS, f.LENGTH), [], False),
    "Title": ([f.TITLE_WORDS, f.BIGRAM_IN_TITLE], [f.IN_TITLE], False),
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
    dev, rows = list(examples([data / "dev"], ReadOptions())), []
    for label, form in (
        ("JATS", lambda document: document),
        ("text with headings", _with_headings),
        ("one block of text", lambda document: " ".join(document.body.split())),
    ):
        rows.append([f"`dev`, {label}", _score(dev, form), _score(dev, form, weights="tf"), ""])
    lexrank = peer_file("sumy-lexrank", data, "bmc100", [data / "bmc100"])
    acl, cited = data / "scisumm" / "scisummnet.jsonl", data / "scisumm" / "clscisumm.jsonl"
    for label, other, name, flags in (
        ("`bmc100`", "LexRank", "sumy-lexrank", [data / "bmc100", f"--summaries={lexrank}"]),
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
        methods = ["learned", "tf", *([] if name == "sumy-lexrank" else [name])]
        found = evaluate(
            *flags, *(f"--method={m}" for m in methods), "--combine=pooled", "--rouge=1,2"
        )
        rows.append(
            [label, means(found["learned"]), means(found["tf"]), f"{other}: {means(found[name])}"]
        )
    replace_block(CARD, "scores", table(["Data", "`learned`", "`tf`", "Also"], rows))


def ablations(data: Path) -> None:
    every = list(examples([data / "train"], ReadOptions()))
    held = every[::5]
    fitted = [
        training.training_example(tokenize(e.document, TextOptions()), e.references)
        for at, e in enumerate(every)
        if at % 5
    ]
    rows = []
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        for number, (label, columns) in enumerate(ABLATIONS.items()):
            path = Path(folder, str(number))
            with _blanked(*columns):
                save_model(path, training.fit_learned([*filter(None, fitted)], 0, 5), {})
                rows.append([label, _score(held, weights=path)])
        whole, real = Path(folder, "0"), method.score_terms
        for label, name, value in (
            ("Second mentions", "_REPEAT_WEIGHT", 0.0),
            ("The bar on near-repeats", "_NOVELTY", 0.0),
            (
                "Sentence bonuses and penalties",
                "score_terms",
                lambda *a: (real(*a)[0], np.empty(0), 1),
            ),
        ):
            with mock.patch.object(method, name, value):
                rows.append([label, _score(held, weights=whole)])
    replace_block(CARD, "ablations", table(["Left out", "ROUGE-1 / 2"], rows))


@contextlib.contextmanager
def _blanked(sentences: Iterable[int], terms: list[int], cues: bool) -> Any:
    def describe(*arguments: Any) -> f.Features:
        found = f.describe(*arguments)
        found.sentences[:, list(sentences)] = found.words[:, terms] = found.bigrams[:, terms] = 0
        if cues:
            found.word_mentions.cue[:] = found.bigram_mentions.cue[:] = 0
        return found

    def score_terms(*arguments: Any) -> Any:
        codes, spans, roles, words, lexicon, layers, signals, _ = arguments
        found = describe(codes, spans, roles, words, lexicon)
        logits = network(Steps())(layers, found, words, roles)
        weights = expit(logits.bigram_logits, dtype=float) * (found.bigram_mentions.total > 0)
        rest = (found.word_mentions, weights, expit(logits.sentence_logits, dtype=float), signals)
        return weights, sentence_bonuses(codes, spans, roles, words, *rest), 1

    with (
        mock.patch.object(training, "describe", describe),
        mock.patch.object(method, "score_terms", score_terms),
    ):
        yield


if __name__ == "__main__":
    {"scores": scores, "ablations": ablations}[sys.argv[1]](Path(sys.argv[2]))
