"""Export a checkpoint to ONNX ahead of time.

examples:
  fastsumm export google-bert/bert-base-uncased
  fastsumm export -o minilm --precision fp32 --precision fp16    (then use --model minilm)
"""

import argparse
from pathlib import Path

from fastsumm.errors import OptionError


def configure(parser: argparse.ArgumentParser) -> None:
    from fastsumm.encoder.base import DEFAULT_MODEL, PRECISIONS

    parser.add_argument(
        "model", nargs="?", default=DEFAULT_MODEL, help="hub name or folder (default: %(default)s)"
    )
    parser.add_argument("-o", "--output", metavar="DIR", help="a new folder (default: the cache)")
    parser.add_argument(
        "--precision", action="append", choices=PRECISIONS, help="may be repeated (default: fp32)"
    )


def run(arguments: argparse.Namespace) -> int:
    from fastsumm.encoder.export import export, locate

    precisions = list(dict.fromkeys(arguments.precision or ["fp32"]))
    if arguments.output is None:
        for precision in precisions:
            print(locate(arguments.model, precision)[0])
        return 0
    target = Path(arguments.output)
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise OptionError(f"{target}: already in use; name a new or empty folder")
    export(arguments.model, precisions, target)
    print(target)
    return 0
