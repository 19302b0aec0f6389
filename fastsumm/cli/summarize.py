"""Summarize one paper.

examples:
  fastsumm summarize paper.xml
  fastsumm summarize paper.xml --weights nnmf --rank 35 --format json
  fastsumm summarize paper.xml --method cluster --sentences 5
  fastsumm summarize paper.pdf --query "side effects" --format html > page.html
  fastsumm summarize one.xml two.xml --merge
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fastsumm.cli import arguments as shared
from fastsumm.cli.output import say
from fastsumm.document import Document
from fastsumm.errors import InputError, OptionError
from fastsumm.render.controls import printable, printable_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a paper, or - for standard input")
    parser.add_argument("--merge", action="store_true", help="one summary of several papers")
    parser.add_argument("--format", choices=("text", "json", "html"), default="text")
    parser.add_argument("--citances", metavar="FILE", help="citing sentences, one a line")
    parser.add_argument(
        "--cited-by", nargs="+", default=[], metavar="PATH", help="JATS papers that cite this one"
    )
    shared.add_encoding(parser)
    shared.add_summary_options(parser)


def run(arguments: argparse.Namespace) -> int:
    options = shared.summary_options(arguments)
    shared.note_unused(options)
    if options.keys() & {"method", "preset", "weights", "query"}:
        return _summarize(arguments, options)
    from fastsumm.cli.first_run import with_a_second_core

    with with_a_second_core():
        return _summarize(arguments, options)


def _summarize(arguments: argparse.Namespace, options: dict[str, Any]) -> int:
    from fastsumm.corpus.listing import files
    from fastsumm.corpus.single import read
    from fastsumm.summarizer import Summarizer

    if len(arguments.files) > 1 and not arguments.merge:
        raise OptionError("for several files add --merge, or use `fastsumm batch`")
    if arguments.merge and arguments.cited_by:
        raise OptionError("--cited-by belongs to one paper, so it does not go with --merge")
    name = "+".join(arguments.files)
    try:
        if arguments.merge:
            document = Document.merge(_documents(arguments.files, arguments.encoding), id=name)
        else:
            document = read(name, encoding=arguments.encoding, cited_by=files(arguments.cited_by))
        citances = _lines(arguments.citances, arguments.encoding) if arguments.citances else None
        summary = Summarizer(**options).summarize(document, citances=citances)
    except InputError as error:
        if arguments.format == "json":
            print(printable_json({"id": name, "error": str(error)}))
        raise
    for warning in summary.warnings:
        say(f"warning: {warning}")
    if arguments.format == "json":
        print(printable_json(summary.to_dict()))
    elif arguments.format == "html":
        print(summary.to_html(), end="")
    else:
        for sentence, line in zip(summary.sentences, summary.text.split("\n"), strict=False):
            print(printable(f"{line} [{sentence.source}]" if sentence.source else line))
            if sentence.reason:
                print(printable(f"    {sentence.score:.3f}, {sentence.reason}"))
    return 0


def _documents(inputs: list[str], encoding: str | None) -> Iterator[Document]:
    from fastsumm.corpus.containers import ReadOptions
    from fastsumm.corpus.entries import entries

    for entry in entries(inputs, ReadOptions(encoding=encoding)):
        if entry.document is None:
            raise InputError(entry.error)
        yield entry.document


def _lines(path: str, encoding: str | None) -> list[str]:
    from fastsumm.readers.decoding import decode

    try:
        text, warnings = decode(Path(path).read_bytes(), encoding)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    for warning in warnings:
        say(f"warning: {path}: {warning}")
    return [line for line in text.splitlines() if line.strip()]
