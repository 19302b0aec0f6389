"""Fit term weights to a corpus that has human summaries, for --weights.

examples:
  fastsumm fit articles/ -o my-field.weights
  fastsumm fit papers.jsonl --weights sections --use-abstract -o mixture.weights --plot alpha.png
"""

import argparse
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from fastsumm.cli import arguments as shared
from fastsumm.cli.output import Progress, say
from fastsumm.document import Document
from fastsumm.errors import InputError, OptionError
from fastsumm.option_fields import check_integer

if TYPE_CHECKING:
    from fastsumm.corpus.examples import Example
    from fastsumm.options import Options

T = TypeVar("T")


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_corpus(parser, references=True)
    parser.add_argument("-o", "--output", metavar="FILE", required=True)
    parser.add_argument(
        "--weights", choices=("learned", "sections"), help="what to fit (default: learned)"
    )
    add = parser.add_argument_group("sections").add_argument
    add(
        "--lambda",
        dest="discount",
        metavar="X|fit",
        help="the share of the target that comes from reference spans (default: 0)",
    )
    add("--plot", metavar="FILE", help="draw the weights fitted to random subsets")
    add("--trials", type=int, default=1000, metavar="N", help="subsets (default: 1000)")
    add("--subset", type=int, default=10, metavar="N", help="documents in each (default: 10)")
    used = ("preset", "use_abstract", "trim", "splitter", "language", "seed", "background")
    shared.add_summary_options(parser, only=used)


def run(arguments: argparse.Namespace) -> int:
    from fastsumm.options import Options
    from fastsumm.storage.atomic import check_writable

    options = Options.resolve(**shared.summary_options(arguments))
    check_writable(arguments.output)
    unreadable = []

    def readable() -> Iterator["Example"]:
        for example in Progress().track(shared.examples(arguments)):
            if example.error:
                unreadable.append(example.id)
                say(example.error)
            else:
                yield example

    sections = arguments.weights == "sections" or (arguments.preset and not arguments.weights)
    fitted = (_fit_sections if sections else _fit_learned)(readable(), arguments, options)
    say(f"wrote {arguments.output}: {fitted}; {len(unreadable)} unreadable")
    return 1 if unreadable else 0


def _usable(
    examples: Iterator["Example"], prepare: Callable[[Document, "Example"], T | None]
) -> Iterator[T]:
    for example in examples:
        assert example.document is not None
        if not example.references:
            say(f"{example.id}: left out, since it has no reference")
        elif (found := prepare(example.document, example)) is None:
            say(f"{example.id}: left out, since its references share no term with it")
        else:
            yield found


def _fit_learned(examples: Iterator["Example"], a: argparse.Namespace, options: "Options") -> str:
    from threadpoolctl import threadpool_limits

    from fastsumm.learned.examples import training_example
    from fastsumm.learned.training import fit_learned
    from fastsumm.learned.weights_file import save_model

    if a.plot or a.discount or a.background:
        raise OptionError("--plot, --lambda and --background belong to --weights sections")
    usable = _usable(examples, lambda d, e: training_example(d, e.references, options))
    with threadpool_limits(1):  # the products are too small to share, and one thread is repeatable
        model, count = fit_learned(usable, options.seed)
    save_model(a.output, model, {"documents": count, "seed": options.seed})
    return f"learned from {count} documents"


def _fit_sections(examples: Iterator["Example"], a: argparse.Namespace, options: "Options") -> str:
    from fastsumm.methods.coverage import mixture_fit as mixture
    from fastsumm.methods.coverage.sections import FILE_KIND, PARTS
    from fastsumm.render.figures import check_figure
    from fastsumm.storage import arrays
    from fastsumm.text.background import load_background
    from fastsumm.text.tokenized import tokenize

    discount = _discount(a.discount or "0")
    if a.plot:
        check_integer("trials", a.trials)
        check_integer("subset", a.subset)
        check_figure(a.plot)
    background = load_background(a.background)

    def prepare(document: Document, example: "Example") -> mixture.Distributions | None:
        tokenized = tokenize(document, options, porter_stems=True)
        return mixture.distributions(tokenized, example.references, example.spans, background)

    documents = list(_usable(examples, prepare))
    if not documents:
        raise InputError("no document has a usable reference, so there is nothing to fit")
    if discount != 0 and all((d.spans == d.summaries).all() for d in documents):
        raise OptionError("--lambda needs records with reference_spans")
    if a.plot and a.subset >= len(documents):
        raise OptionError(f"--subset must be below the number of documents, {len(documents)}")
    fit = mixture.fit_mixture(documents, discount)
    meta = {"parts": PARTS, "lambda": fit.discount, "documents": len(documents)}
    arrays.save(a.output, FILE_KIND, meta, {"alpha": fit.alpha})
    if a.plot:
        alphas = mixture.stability(documents, discount, a.trials, a.subset, options.seed)
        mixture.draw_stability(alphas, a.plot)
    weights = ", ".join(f"{part} {x:.3f}" for part, x in zip(PARTS, fit.alpha, strict=True))
    quality = f"{fit.divergence:.4f} bits on {len(documents)} documents"
    return f"{weights}, lambda {fit.discount:.2f}, {quality}"


def _discount(text: str) -> float | None:
    try:
        if text == "fit" or 0 <= float(text) <= 1:
            return None if text == "fit" else float(text)
    except ValueError:
        pass
    raise OptionError(f"lambda must be a number from 0 to 1, or fit, not {text!r}")
