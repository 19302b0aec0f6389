"""Check that a batch folder is complete and undamaged. It changes nothing.

example:
  fastsumm verify summaries/
"""

import argparse

from fastsumm.cli.output import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the output of fastsumm batch -o")


def run(arguments: argparse.Namespace) -> int:
    from fastsumm.batch import integrity, inventory, manifest

    folder, kept = manifest.opened(arguments.folder)
    inventory.check_lists(folder, kept.get("files", 0))
    size, has_receipts = kept["shard_size"], kept["format"] > 1
    faults = [
        *integrity.missing_parts(folder, size),
        *(
            integrity.damaged_parts(folder)
            if has_receipts
            else integrity.implausible_parts(folder, size)
        ),
    ]
    if not inventory.lists(folder):
        faults.append(("_inputs-00000.jsonl.gz", "missing, so the run has not begun"))
    elif kept.get("listing"):
        faults.append((manifest.NAME, "the run stopped before it had listed all its inputs"))
    for name, cause in faults:
        say(f"{name}: {cause}")
    if faults:
        say(f"{len(faults):,} fault(s); to mend them, run the same batch command again")
        return 1
    say(f"{len(folder.parts()):,} part(s), all {'whole' if has_receipts else 'readable'}")
    return 0
