"""A citation as search engines and reference managers export it: a title and an abstract."""

from typing import NamedTuple

from fastsumm import metadata
from fastsumm.document import Document
from fastsumm.errors import InputError
from fastsumm.readers.records.keys import Record, key_in, value_of

_NO_ABSTRACT = "[no abstract available]"


class Layout(NamedTuple):
    """One exporter's columns or tags. Each field lists its names, divided by ``|``."""

    marks: tuple[str, ...]  # all of these together tell it from any other record
    id: str
    title: str
    abstract: str
    doi: str = ""
    pmid: str = ""
    pmcid: str = ""
    year: str = ""
    journal: str = ""
    language: str = ""


_LAYOUTS = (
    Layout(("TY", "ER"), "ID|AN|DO", "TI|T1", "AB|N2", "DO", "", "", "PY|Y1|DA", "JF|JO|T2", "LA"),
    Layout(("PMID", "OWN"), "PMID", "TI|BTI", "AB|OAB", "DOI", "PMID", "PMC", "DP", "JT", "LA"),
    Layout(("PT", "TI", "SO"), "UT|DI", "TI", "AB", "DI", "PM", "", "PY", "SO", "LA"),
    # The names that most tables share, such as "DOI" and "Year", are read from any record.
    Layout(("Source title", "EID"), "EID", "Title", "Abstract", journal="Source title"),
    Layout(
        ("Article Title", "Source Title"),
        "UT (Unique WOS ID)|UT (Unique ID)|DOI",
        "Article Title",
        "Abstract",
        journal="Source Title",
    ),
    Layout(("Key", "Item Type"), "Key", "Title", "Abstract Note", journal="Publication Title"),
    Layout(("PMID", "Journal/Book"), "PMID", "Title", "Abstract", journal="Journal/Book"),
)


def layout_of(record: Record) -> Layout | None:
    names = {name.lower() for name in record}
    return next((each for each in _LAYOUTS if all(m.lower() in names for m in each.marks)), None)


def has_abstracts(layout: Layout, header: Record) -> bool:
    return key_in(header, *layout.abstract.split("|")) is not None


def aligned(header: list[str], cells: list[str]) -> list[str]:
    """Scopus gives a row a cell for each of its funding texts, however many the header has."""
    funding = [at for at, name in enumerate(header) if name.lower().startswith("funding text")]
    if len(cells) == len(header) or not funding or not cells[-1].startswith("2-s2."):
        return cells
    start, end = funding[0], len(cells) - (len(header) - 1 - funding[-1])
    if end < start:
        return cells
    texts = [" ".join(cells[start:end]).strip(), *[""] * len(funding[1:])]
    return [*cells[:start], *texts, *cells[end:]]


def id_of(record: Record, layout: Layout) -> str | None:
    return _first(record, layout.id) or None


def read_citation(record: Record) -> Document:
    layout = layout_of(record)
    assert layout is not None
    abstract = _first(record, layout.abstract)
    if abstract.lower() in ("", _NO_ABSTRACT):
        raise InputError("the citation has no abstract; screen it by its title")
    title, stated = described(record, layout)
    return Document("", title=title, abstract=abstract, metadata=stated)


def described(record: Record, layout: Layout) -> tuple[str, metadata.Metadata]:
    stated = {key: _first(record, getattr(layout, key, "")) for key in metadata.KEYS}
    return _first(record, layout.title), metadata.stated(**stated)


def _first(record: Record, names: str) -> str:
    values = (value_of(record, name) for name in names.split("|") if name)
    return next((" ".join(str(value).split()) for value in values if value), "")
