"""Compare methods on documents that have human summaries, or questions with their evidence.

examples:
  fastsumm evaluate articles/ --method occams --method nnmf:rank=4 --method lead
  fastsumm evaluate articles/ --method cluster --sweep clusters=2..12 --plot sweep.png
  fastsumm evaluate papers.jsonl --summaries other-system.jsonl --method oracle
  fastsumm evaluate questions.jsonl --method learned --words 200
"""

import argparse
import contextlib
from pathlib import Path

from fastsumm.cli import arguments as shared
from fastsumm.cli.output import Progress
from fastsumm.errors import InputError, OptionError
from fastsumm.machine import cache_folder
from fastsumm.option_fields import check_choice, check_integer
from fastsumm.render.controls import printable, printable_json

_METRICS = ("1", "2", "3", "4", "L", "Lsum", "SU4")


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_corpus(parser, references=True)
    add = parser.add_argument_group("systems").add_argument
    add(
        "--method",
        action="append",
        dest="methods",
        metavar="M[:OPTION=VALUE,...]",
        help="a method, weighting, preset, fitted model, oracle or humans; may be repeated "
        "(default: lead, random and occams)",
    )
    about = "another system's records of id and summary, or a batch's folder; may be repeated"
    add("--summaries", action="append", default=[], metavar="FILE", help=about)
    add("--sweep", action="append", default=[], metavar="OPTION=A..B|A,B", help="may be repeated")
    add("--baseline", metavar="NAME", help="the system to test against (default: the first)")
    add("--cache", metavar="DIR", help="where sentence vectors are kept between runs")
    add("--no-cache", action="store_true", help="keep no vectors")
    add = parser.add_argument_group("rouge").add_argument
    add("--rouge", default="1,2,Lsum", help=f"of {','.join(_METRICS)} (default: %(default)s)")
    add(
        "--statistic",
        choices=("f1", "recall", "precision"),
        default="f1",
        help="the one shown and tested (default: f1)",
    )
    add("--combine", choices=("best", "pooled"), default="best", help="for several references")
    add("--rouge-words", type=int, metavar="N", help="cut summaries and references")
    add("--jackknife", action="store_true", help="leave out each reference in turn")
    add("--no-stem", action="store_true", help="match words without stemming")
    add("--unicode", action="store_true", help="keep words of any script")
    add = parser.add_argument_group("output").add_argument
    add("--format", choices=("text", "json"), default="text")
    add("--csv", metavar="FILE", help="each document's scores")
    add("--plot", metavar="FILE", help="draw the first sweep (needs the plot extra)")
    shared.add_summary_options(parser, without=("method", "explain"))


def run(arguments: argparse.Namespace) -> int:
    from fastsumm.evaluation import plot, questions, scoring, specs, statistics, systems, tables
    from fastsumm.evaluation.ahead import read_ahead
    from fastsumm.methods.registry import DEFAULT_METHOD
    from fastsumm.options import Options

    a, options = arguments, shared.summary_options(arguments)
    seed = Options.resolve(**options).seed
    _check(a)
    examples = shared.examples(a)
    protocol = scoring.Protocol(
        metrics=tuple(f"rouge{name}" for name in a.rouge.split(",")),
        stem=not a.no_stem,
        combine=a.combine,
        words=a.rouge_words,
        jackknife=a.jackknife or "humans" in (a.methods or ()),  # or systems get one reference more
        unicode=a.unicode,
    )
    encoders = systems.Encoders(None if a.no_cache else Path(a.cache or cache_folder() / "vectors"))
    named = a.methods or ([] if a.summaries else ["lead", "random", a.preset or DEFAULT_METHOD])
    try:
        chosen = specs.build_systems(named, options, a.sweep, encoders)
        chosen += map(systems.Outside, a.summaries)
        names = [system.name for system in chosen]
        if a.baseline not in (None, *names):
            raise OptionError(f"baseline must be one of {', '.join(names)}, not {a.baseline!r}")
        answers = questions.QuestionScores(chosen, a.unicode)
        with contextlib.closing(read_ahead(examples, chosen)) as coming:
            scores = scoring.score_all(answers.watching(Progress().track(coming)), chosen, protocol)
        scores.failed += answers.failed
        answered = answers.report(seed)
    finally:
        for encoder in encoders.loaded.values():
            encoder.close()
    if not scores.ids and not scores.failed:
        raise InputError("no document was found; check the inputs and --split")
    baseline = names.index(a.baseline or names[0])
    report = statistics.build_report(scores, baseline, a.statistic, seed) | answered
    if a.format == "json":
        print(printable_json(report, indent=1))
    else:
        print("\n".join(map(printable, tables.table_lines(report))))
    if a.csv:
        tables.write_csv(scores, a.csv)
    if a.plot:
        plot.draw_sweep(chosen, report, a.plot)
    return 1 if scores.failed else 0


def _check(arguments: argparse.Namespace) -> None:
    from fastsumm.render.figures import check_figure
    from fastsumm.storage.atomic import check_writable

    for name in arguments.rouge.split(","):
        check_choice("each of --rouge", name, _METRICS)
    if arguments.rouge_words is not None:
        check_integer("--rouge-words", arguments.rouge_words)
    if arguments.csv:
        check_writable(arguments.csv)
    if arguments.plot:
        if not arguments.sweep:
            raise OptionError("--plot draws a sweep; add --sweep")
        check_figure(arguments.plot)
