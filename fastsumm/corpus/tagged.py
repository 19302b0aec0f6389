"""Citation lists with a tag on each line: RIS, MEDLINE and Web of Science's plain text."""

import collections
import re
from collections.abc import Iterator

from fastsumm import limits
from fastsumm.corpus import tables
from fastsumm.corpus.containers import Container, Item

_SINCE = 2
_DASHED = re.compile(r"(?P<tag>[A-Z][A-Z0-9](?=  ?-)|[A-Z]{3}(?= -)|[A-Z]{4}) *-(?: |$)")
_WEB_OF_SCIENCE = re.compile(r"(?P<tag>[A-Z][A-Z0-9])(?: |$)")
_RUNS_ON = ("AB", "N2", "TI")  # repeated, these are paragraphs; other tags are lists
_DOI = re.compile(r"(10\.\S+) \[doi\]")


def tagged_items(file: Container) -> Iterator[Item]:
    """A record for each citation, under its own tags, numbered by the line that it starts on."""
    pattern, opening, start, size = _DASHED, "", 0, 0
    fields: dict[str, list[str]] = collections.defaultdict(list)
    values: list[str] = []
    for number, line in enumerate(tables.lines_of(file), 1):
        line = line.rstrip().lstrip("\ufeff")  # exports get joined end to end
        if not opening and line.startswith("FN "):
            pattern = _WEB_OF_SCIENCE
        match = pattern.match(line)
        tag = match["tag"] if match else ""
        opening = opening or (tag if tag in ("TY", "PMID", "PT") else "")
        if fields and (tag == opening or ("ER" in fields and tag in _RUNS_ON)):
            yield _item(f"{file.place}:{start}", fields, size, opening)
            fields.clear()
        if not fields and tag not in (opening, *_RUNS_ON):
            continue
        if not fields:
            start, size = number, 0
        if (size := size + len(line)) > limits.BYTES.value and fields:
            continue
        if match:
            (values := fields[tag]).append(line[match.end() :].strip())
        elif line and values:
            values[-1] += f" {line.strip()}"
    if fields:
        yield _item(f"{file.place}:{start}", fields, size, opening)


def _item(place: str, fields: dict[str, list[str]], size: int, opening: str) -> Item:
    if size > limits.BYTES.value:
        return Item(place, "error", str(limits.BYTES.refusal()), _SINCE)
    if opening not in fields or (opening != "PMID" and "ER" not in fields):
        return Item(place, "error", "the citation is cut off; export it again", _SINCE)
    cells = [(" " if tag in _RUNS_ON else "; ").join(values) for tag, values in fields.items()]
    record, warnings = tables.record_of(list(fields), cells)
    if opening == "PMID":
        doi = _DOI.search(f"{record.get('AID')} {record.get('LID')}")
        record = {"OWN": "", **record, "DOI": doi[1] if doi else ""}
    return Item(place, "row", (record, warnings), _SINCE)
