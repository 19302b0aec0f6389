"""Fit term weights to a corpus that has human summaries, for --weights.

examples:
  fastsumm fit papers.jsonl --weights sections --use-abstract -o mixture.weights --plot alpha.png
"""

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING

from fastsumm.cli import arguments as shared
from fastsumm.cli.output import Progress, say
from fastsumm.errors import InputError, OptionError
from fastsumm.options import Options, check_integer

if TYPE_CHECKING:
    from fastsumm.corpus.examples import Example


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_corpus(parser, references=True)
    parser.add_argument("-o", "--output", metavar="FILE", required=True)
    parser.add_argument("--weights", choices=("sections",), help="what to fit")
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
    used = ("preset", "use_abstract", "trim", "splitter", "seed", "background")
    unused = [name for group in shared.GROUPS.values() for name in group if name not in used]
    shared.add_summary_options(parser, without=tuple(unused))


def run(arguments: argparse.Namespace) -> int:
    from fastsumm.storage import check_writable

    options = Options.resolve(**shared.summary_options(arguments))
    check_writable(arguments.output)
    unreadable = unpaired = 0

    def usable() -> Iterator["Example"]:
        nonlocal unreadable, unpaired
        for example in Progress().track(shared.examples(arguments)):
            if example.references:
                yield example
            else:
                unreadable, unpaired = (
                    unreadable + bool(example.error),
                    unpaired + (not example.error),
                )
                say(example.error or f"{example.id}: it has no reference")

    fitted = _fit_sections(usable(), arguments, options)
    say(f"wrote {arguments.output}: {fitted}; {unpaired + unreadable} left out")
    return 1 if unreadable else 0


def _fit_sections(examples: Iterator["Example"], a: argparse.Namespace, options: Options) -> str:
    from fastsumm import storage
    from fastsumm.figures import check_figure
    from fastsumm.methods.sections import PARTS
    from fastsumm.text.background import load_background
    from fastsumm.training import mixture

    discount = _discount(a.discount or "0")
    if a.plot:
        check_integer("trials", a.trials)
        check_integer("subset", a.subset)
        check_figure(a.plot)
    background, documents, spans = load_background(options.background), [], False
    for example in examples:
        if found := mixture.evidence(example, options, background):
            documents.append(found)
            spans |= bool(example.spans)
        else:
            say(f"{example.id}: its references share no significant term with it")
    if not documents:
        raise InputError("no document has a usable reference, so there is nothing to fit")
    if discount != 0 and not spans:
        raise OptionError("--lambda needs records with reference_spans")
    if a.plot and a.subset >= len(documents):
        raise OptionError(f"--subset must be below the number of documents, {len(documents)}")
    fit = mixture.fit_mixture(documents, discount)
    meta = {"parts": PARTS, "lambda": fit.discount, "documents": len(documents)}
    storage.save(a.output, "mixture", meta, {"alpha": fit.alpha})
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
