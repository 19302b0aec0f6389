"""Values in a record, by a key in any letter case or by a dotted path, and its metadata."""

import functools
import math
from typing import Any

from fastsumm import metadata

Record = dict[str, Any]
MISSING: Any = object()

# As PubMed, Semantic Scholar, CORD-19, Crossref and OpenAlex name them; the first one counts.
_METADATA_KEYS = {
    "doi": "doi",
    "pmid": "pmid pubmedid pubmed",
    "pmcid": "pmcid pmc pubmedcentral",
    "arxiv": "arxiv arxivid",
    "year": "year pubyear publicationyear publicationdate pubdate publishtime",
    "journal": "journal journaltitle journalname venue",
    "language": "language lang",
}
_METADATA_NAMES = {name: key for key, names in _METADATA_KEYS.items() for name in names.split()}
_METADATA_WITHIN = ("metadata", "externalids", "identifiers", "ids", "openaccessinfo")
_BETWEEN_WORDS = str.maketrans("", "", " _-")


def key_in(record: Record, *names: str) -> str | None:
    """The first of ``names`` that the record has, as the record spells it."""
    for name in names:
        if name in record:
            return name
    spelled = {key.strip().lower(): key for key in record}
    return next((spelled[name.lower()] for name in names if name.lower() in spelled), None)


def value_of(record: Record, *names: str) -> Any:
    key = key_in(record, *names)
    return None if key is None else given(record[key])


def given(value: Any) -> Any:
    """pandas writes NaN for a missing value."""
    return None if isinstance(value, float) and math.isnan(value) else value


def at_path(value: Any, path: str) -> Any:
    """The value at ``a.b.0``, or MISSING. The longest key wins, so a key may hold dots."""
    steps = path.split(".")
    for count in range(len(steps), 0, -1):
        found = _step(value, ".".join(steps[:count]))
        if found is not MISSING and found is not None and steps[count:]:
            found = at_path(found, ".".join(steps[count:]))
        if found is not MISSING:
            return given(found)
    return MISSING


def _step(value: Any, name: str) -> Any:
    if isinstance(value, dict):
        key = key_in(value, name)
        return MISSING if key is None else value[key]
    if isinstance(value, list) and name.removeprefix("-").isdecimal() and len(name) < 12:
        return value[int(name)] if -len(value) <= int(name) < len(value) else MISSING
    return MISSING


def listed(record: Record) -> str:
    return ", ".join(repr(key[:40]) for key in list(record)[:12]) or "none"


def metadata_of(record: Record, depth: int = 0) -> metadata.Metadata:
    values = {name: record[key] for key, name in _metadata_names(tuple(record))}
    found: metadata.Metadata = {}
    for name, key in _METADATA_NAMES.items() if values else ():
        if name in values:
            found = metadata.stated(**{key: _single(values[name])}) | found
    if str(values.get("paperid")).startswith("PMC"):  # CORD-19's
        found = metadata.stated(pmcid=values["paperid"]) | found
    for name in _METADATA_WITHIN if depth < 2 else ():
        if isinstance(inner := values.get(name), dict):
            found = metadata_of(inner, depth + 1) | found
    return found


@functools.lru_cache(maxsize=16)
def _metadata_names(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    """The records of a corpus have the same keys, so they are looked through once."""
    return [(key, key.lower().translate(_BETWEEN_WORDS)) for key in keys if is_metadata(key)]


def is_metadata(key: str) -> bool:
    return key.lower().translate(_BETWEEN_WORDS) in {*_METADATA_NAMES, *_METADATA_WITHIN, "paperid"}


def _single(value: Any) -> Any:
    """A journal may be an object with a name, and a language a list of one."""
    if isinstance(value, dict):
        return value_of(value, "name", "title")
    if isinstance(value, list):
        return value[0] if len(value) == 1 else None
    return value.isoformat() if hasattr(value, "isoformat") else value  # a date, in Parquet
