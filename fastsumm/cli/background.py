"""Count a field's terms, for --background.

example:
  fastsumm background articles/ abstracts.jsonl -o physics.background
"""

import argparse
import math
from collections.abc import Iterator

from fastsumm.cli import arguments as shared
from fastsumm.cli.output import Progress, say
from fastsumm.errors import OptionError


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_corpus(parser)
    parser.add_argument("-o", "--output", metavar="FILE", required=True)
    parser.add_argument(
        "--megabytes", type=float, default=7.5, help="drop rare terms to fit (default: 7.5)"
    )


def run(arguments: argparse.Namespace) -> int:
    from fastsumm.corpus.entries import entries
    from fastsumm.corpus.listing import check_exist
    from fastsumm.storage.atomic import check_writable
    from fastsumm.text.background import build_background

    if not 0.01 <= arguments.megabytes < math.inf:
        raise OptionError("megabytes must be at least 0.01")
    check_writable(arguments.output)
    check_exist(arguments.inputs)
    failures = 0

    def texts() -> Iterator[str]:
        nonlocal failures
        for entry in Progress().track(entries(arguments.inputs, shared.reading(arguments))):
            if entry.document is None:
                failures += 1
                say(entry.error)
            else:
                yield entry.document.text

    made = build_background(texts(), arguments.output, arguments.megabytes)
    say(
        f"wrote {arguments.output}: {made['bigrams']:,} bigrams of {made['documents']:,} documents"
        f"; {made['terms']:,} terms seen {made['least_count']}+ times; {failures} unreadable"
    )
    return 1 if failures else 0
