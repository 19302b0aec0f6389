"""Options that several commands share."""

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from fastsumm import options
from fastsumm.cli.output import say

if TYPE_CHECKING:
    from fastsumm.corpus.examples import Example
    from fastsumm.corpus.items import Reading

_DEFAULT = options.Options()
_FLAG: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
_NUMBER: dict[str, Any] = {"type": int, "metavar": "N"}
GROUPS: dict[str, dict[str, tuple[str, dict[str, Any]]]] = {
    "method": {
        "method": ("how sentences are chosen", {"choices": options.METHODS}),
        "preset": ("a paper's own settings", {"choices": list(options.PRESETS)}),
    },
    "length (one of these)": {
        "words": ("at most this many words (default: 250)", _NUMBER),
        "sentences": ("this many sentences", _NUMBER),
        "ratio": ("this share of the sentences, rounded up", {"type": float, "metavar": "R"}),
    },
    "text": {
        "use_abstract": ("summarize the abstract together with the body", _FLAG),
        "trim": ("leave out parenthetical, quoted and citation text", _FLAG),
        "splitter": ("sentence splitter", {"choices": options.SPLITTERS}),
        "min_words": ("pass over shorter sentences", _NUMBER),
        "query": ("focus the summary on a question or topic", {"metavar": "TEXT"}),
        "explain": ("give every sentence's score, and the reason for each choice", _FLAG),
        "seed": ("of every random choice", _NUMBER),
    },
    "occams": {
        "weights": (f"{', '.join(options.WEIGHTS)} or a fitted model's file", {"metavar": "W"}),
        "background": ("a file made by `fastsumm background`", {"metavar": "FILE"}),
        "rank": ("for nnmf", _NUMBER),
        "solver": ("for nnmf", {"choices": options.SOLVERS}),
        "restarts": ("for nnmf (default: 1 for mu, 100 for als)", _NUMBER),
    },
    "cluster": {
        "model": ("hub name or folder of a BERT checkpoint", {"metavar": "M"}),
        "metric": ("distance between sentences", {"choices": options.METRICS}),
        "clusters": ("number of clusters", _NUMBER),
        "device": ("auto, cpu, cuda or cuda:N", {"metavar": "D"}),
        "precision": ("default: fp32 on cpu, fp16 on cuda", {"choices": options.PRECISIONS}),
        "threads": ("encoder threads (default: the available cores)", _NUMBER),
    },
}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_summary_options(parser: argparse.ArgumentParser, without: tuple[str, ...] = ()) -> None:
    for title, members in GROUPS.items():
        group = parser.add_argument_group(title)
        for name, (about, settings) in members.items():
            default = getattr(_DEFAULT, name, None)
            if default is not None and settings is not _FLAG:
                about += f" (default: {default})"
            if name not in without:
                group.add_argument(flag(name), help=about, **settings)


def summary_options(arguments: argparse.Namespace) -> dict[str, Any]:
    return {n: value for n in options.NAMES if (value := getattr(arguments, n, None)) is not None}


def note_unused(given: dict[str, Any]) -> None:
    """Say so when a flag belongs to another method than the chosen one."""
    chosen = options.Options.resolve(**given)
    if flags := [flag(name) for name in given if not chosen.uses(name)]:
        used = f"weights {chosen.weights}" if chosen.method == "occams" else chosen.method
        say(f"warning: {', '.join(flags)} has no effect with {used}")


def add_encoding(parser: Any) -> None:
    parser.add_argument("--encoding", help="of text without a mark (default: UTF-8, then cp1252)")


def add_corpus(parser: argparse.ArgumentParser, references: bool = False) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="files, folders, globs or -")
    group = parser.add_argument_group("input")
    group.add_argument("--text-key", metavar="K", help="a record's text (default: text)")
    group.add_argument("--id-key", metavar="K", help="a record's id (default: id)")
    if references:
        about = "a record's human summaries (default: summaries, summary, or else the abstract)"
        group.add_argument("--reference-key", metavar="K", help=about)
        group.add_argument("--split", metavar="S", help="only records whose split starts with S")
    add_encoding(group)


def examples(arguments: argparse.Namespace) -> Iterator["Example"]:
    from fastsumm.corpus.examples import examples
    from fastsumm.corpus.listing import check_exist

    check_exist(arguments.inputs)
    return examples(arguments.inputs, reading(arguments), arguments.reference_key, arguments.split)


def reading(arguments: argparse.Namespace) -> "Reading":
    from fastsumm.corpus.items import Reading
    from fastsumm.readers.decoding import check_encoding

    check_encoding(arguments.encoding)
    return Reading(arguments.text_key, arguments.id_key, arguments.encoding)
