"""Check the readers on a folder of other people's files, by the phrases in its index.jsonl.

python -m tools.wild FOLDER [PART_OF_A_NAME...]
"""

import collections
import json
import re
import sys
import unicodedata
from pathlib import Path

import fastsumm


def words(text):
    """Case, punctuation and the amount of spacing aside."""
    found = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())
    return f" {' '.join(found)} "


def faults(document, keeps, drops):
    """Phrases that the body lacks, and phrases that a sentence of it should not have."""
    body = document.body
    whole = words(body)
    sentences = [words(body[start:end]) for start, end in fastsumm.split_sentences(body)]
    lost = [f"lost: {phrase}" for phrase in keeps if words(phrase) not in whole]
    return lost + [f"kept: {p}" for p in drops if any(words(p) in s for s in sentences)]


def verdicts(folder, parts=()):
    """For each paper: its entry, then right, warned, refused or wrong, its faults and warnings."""
    for entry in map(json.loads, (folder / "index.jsonl").read_text("utf-8").splitlines()):
        if "records" in entry or (parts and not any(part in entry["file"] for part in parts)):
            continue
        try:
            document = fastsumm.read(folder / entry["file"])
        except fastsumm.FastsummError as error:
            yield entry, "refused", [str(error)], []
            continue
        found = faults(document, entry["keeps"], entry["drops"])
        warnings = fastsumm.summarize(document).warnings
        yield entry, ("warned" if warnings else "wrong") if found else "right", found, warnings


def main(folder, *parts):
    counts = collections.defaultdict(collections.Counter)
    for entry, verdict, found, warnings in verdicts(Path(folder), parts):
        counts[entry["kind"]][verdict] += 1
        if found or warnings:
            print(f"{verdict}: {entry['file']}", *found, *warnings, sep="\n    ")
    for kind, count in counts.items():
        print(f"{kind}: {count['right']} of {count.total()} right")


if __name__ == "__main__":
    main(*sys.argv[1:])
