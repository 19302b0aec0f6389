"""Options that several commands share."""

import argparse
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Any

from fastsumm.cli.output import say

if TYPE_CHECKING:
    from fastsumm.corpus.containers import ReadOptions
    from fastsumm.corpus.examples import Example


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_summary_options(
    parser: argparse.ArgumentParser, without: Collection[str] = (), only: Collection[str] = ()
) -> None:
    from fastsumm.options import option_groups

    for title, members in option_groups().items():
        group = parser.add_argument_group(title)
        for name, option in members.items():
            if option.parse is None or name in without or (only and name not in only):
                continue
            if option.parse is bool:
                group.add_argument(
                    flag(name), help=option.about, action=argparse.BooleanOptionalAction
                )
                continue
            group.add_argument(
                flag(name),
                help=option.about + f" (default: {option.default})" * (option.default is not None),
                type=option.parse,
                metavar=option.metavar,
                choices=None if option.is_path or not option.choices else list(option.choices),
            )


def summary_options(arguments: argparse.Namespace) -> dict[str, Any]:
    from fastsumm.options import all_options

    return {n: value for n in all_options() if (value := getattr(arguments, n, None)) is not None}


def note_unused(given: dict[str, Any]) -> None:
    """Say so when a flag belongs to another method than the chosen one."""
    from fastsumm.options import Options

    options = Options.resolve(**given)
    if flags := [flag(name) for name in given if not options.uses(name)]:
        weights = getattr(options.build_method(), "weights", None)
        used = f"weights {weights}" if weights else options.method
        say(f"warning: {', '.join(flags)} has no effect with {used}")


def add_encoding(parser: Any) -> None:
    parser.add_argument("--encoding", help="of the text (default: detected)")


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


def reading(arguments: argparse.Namespace) -> "ReadOptions":
    from fastsumm.corpus.containers import ReadOptions
    from fastsumm.readers.decoding import check_encoding

    check_encoding(arguments.encoding)
    return ReadOptions(arguments.text_key, arguments.id_key, arguments.encoding)
