"""Summarize a corpus, on all cores or on a Dask cluster.

examples:
  fastsumm batch articles/ > summaries.jsonl
  fastsumm batch 'pmc/*.tar.gz' -o summaries/    (run it again to carry on)
  fastsumm batch export.ris --keep AU --format csv > sheet.csv
  fastsumm batch s3://corpus/papers.parquet -o s3://corpus/out --scheduler tcp://head:8786
"""

import argparse
import contextlib
import gc
import logging
import sys
from collections.abc import Iterator

from fastsumm.cli import arguments as shared
from fastsumm.cli.output import Progress, say


@contextlib.contextmanager
def whole_process() -> Iterator[None]:
    """Around a run that has the process to itself, before the methods are loaded."""
    from fastsumm.batch.processes import head_start

    gc.set_threshold(100_000)  # collections slow down the imports
    on_cluster = any(word.startswith("--scheduler") for word in sys.argv)
    with contextlib.nullcontext() if on_cluster else head_start():
        yield
    gc.freeze()  # and the exit


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_corpus(parser)
    add = parser.add_argument_group("run").add_argument
    add("-o", "--output", metavar="DIR", help="a folder of parts (default: standard output)")
    about = "csv is a sheet for screening; html is a searchable page (with -o, DIR/index.html)"
    add("--format", choices=("jsonl", "parquet", "csv", "html"), default="jsonl", help=about)
    add("--keep", action="append", metavar="KEY", help="copy a record's value; may be repeated")
    add("--query-key", metavar="KEY", help="a record's own query")
    add("--retry-errors", action="store_true", help="make the folder's error records again")
    add("--workers", type=int, metavar="N", help="processes (default: the available cores)")
    add("--scheduler", metavar="ADDRESS", help="of a Dask cluster that shares the storage")
    add("--timeout", type=float, default=600, metavar="S", help="seconds a document (default: 600)")
    shared.add_summary_options(parser)


def run(arguments: argparse.Namespace) -> int:
    a, options = arguments, shared.summary_options(arguments)
    shared.note_unused(options)
    from fastsumm.batch.folder import PAGE
    from fastsumm.batch.run import summarize_corpus

    if a.scheduler:  # Dask logs a lost connection as a traceback; it is reported here in a line
        logging.getLogger("distributed.client").disabled = True
    with contextlib.closing(Progress()) as progress:
        report = summarize_corpus(
            a.inputs,
            a.output or sys.stdout,
            workers=a.workers,
            scheduler=a.scheduler,
            format=a.format,
            keep=a.keep,
            query_key=a.query_key,
            timeout=a.timeout,
            progress=progress.update,
            retry_errors=a.retry_errors,
            text_key=a.text_key,
            id_key=a.id_key,
            encoding=a.encoding,
            **options,
        )
    earlier = report.records - report.processed
    say(
        f"{report.records:,} records, {report.errors:,} of them errors; {report.processed:,} in "
        f"{report.seconds:,.1f} s ({report.processed / report.seconds:,.1f} a second)"
        + (f", {earlier:,} from earlier runs" if earlier else "")
    )
    if a.output and a.format == "html":
        say(f"the page is {a.output.rstrip('/')}/{PAGE}")
    for count, example in report.commonest_errors:
        say(f"{count:,} like: {example}")
    if report.repeated:
        say(
            f"warning: {report.repeated:,} repeated id(s), such as {', '.join(report.repeated_ids)}"
        )
    return 1 if report.errors else 0
