"""Summarize one paper.

examples:
  fastsumm summarize paper.xml
  fastsumm summarize paper.xml --weights nnmf --rank 35 --format json
  fastsumm summarize paper.xml --method cluster --sentences 5
"""

import argparse
import json
import sys
from pathlib import Path

from fastsumm.cli import arguments as shared
from fastsumm.cli.output import say
from fastsumm.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a paper, or - for standard input")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--citances", metavar="FILE", help="citing sentences, one a line")
    parser.add_argument(
        "--cited-by", nargs="+", default=[], metavar="PATH", help="JATS papers that cite this one"
    )
    shared.add_encoding(parser)
    shared.add_summary_options(parser)


def run(arguments: argparse.Namespace) -> int:
    options = shared.summary_options(arguments)
    shared.note_unused(options)
    from fastsumm.corpus.listing import files
    from fastsumm.corpus.single import read
    from fastsumm.summarizer import Summarizer

    try:
        source = sys.stdin.buffer if arguments.file == "-" else arguments.file
        document = read(source, encoding=arguments.encoding, cited_by=files(arguments.cited_by))
        citances = _lines(arguments.citances, arguments.encoding) if arguments.citances else None
        summary = Summarizer(**options).summarize(document, citances=citances)
    except InputError as error:
        if arguments.format == "json":
            print(json.dumps({"id": arguments.file, "error": str(error)}, ensure_ascii=False))
        raise
    for warning in summary.warnings:
        say(f"warning: {warning}")
    if arguments.format == "json":
        print(json.dumps({**summary.to_dict(), "id": arguments.file}, ensure_ascii=False))
    elif summary.text:
        print(summary.text)
    return 0


def _lines(path: str, encoding: str | None) -> list[str]:
    from fastsumm.readers.decoding import decode

    try:
        text, warnings = decode(Path(path).read_bytes(), encoding)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    for warning in warnings:
        say(f"warning: {path}: {warning}")
    return [line for line in text.splitlines() if line.strip()]
