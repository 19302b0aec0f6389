"""S2ORC's records: lists of paragraphs, as in CORD-19 and doc2json too, or one text with spans."""

import bisect
import json
import re
from collections.abc import Iterator
from typing import Any

from fastsumm.document import Document
from fastsumm.errors import InputError
from fastsumm.readers.records import paragraphs
from fastsumm.readers.records.keys import Record, at_path
from fastsumm.readers.records.paragraphs import Span, heading, text_of, with_marks
from fastsumm.text.outline import Block

_PARSES = ("jats_parse", "latex_parse", "pdf_parse", "grobid_parse")  # the most faithful first
# What a parse of LaTeX leaves in place of a citation, a cross-reference or a formula.
_PLACEHOLDER = re.compile(r"\b(?:(BIB|FIG|TAB|SEC|EQ|FOOT)REFU?|(INLINE|DISPLAY)FORM)(\d{1,5})\b")
_FOOTNOTE = 600  # characters at most


def parse_of(record: Record) -> Record | None:
    """The object that holds ``body_text``."""
    parses = [record, *(record.get(name) for name in _PARSES)]
    found = [p for p in parses if isinstance(p, dict) and isinstance(p.get("body_text"), list)]
    return next((parse for parse in found if parse["body_text"]), found[0] if found else None)


def read_paragraphs(record: Record) -> Document:
    parse = parse_of(record) or {}
    title = text_of(record.get("title")) or text_of(at_path(record, "metadata.title"))
    # The publisher's abstract, where there is one, is better than the parser's.
    abstracts = (
        at_path(record, "metadata.abstract"),
        record.get("abstract"),
        parse.get("abstract"),
    )
    abstract = next((a for a in abstracts if a and isinstance(a, str | list)), [])
    opening, body = _entries(abstract), _entries(parse["body_text"])
    if any(entry.get("section") for entry in body):
        while not body[-1].get("section") and len(body[-1]["text"]) < _FOOTNOTE:
            body.pop()  # footnotes come last, under no heading
    return paragraphs.document(title, [_text(e, parse) for e in opening], _blocks(body, parse))


def _entries(value: str | list[Any]) -> list[Record]:
    found = [value] if isinstance(value, str) else value
    entries = [{"text": entry} if isinstance(entry, str) else entry for entry in found]
    if not all(isinstance(e, dict) and isinstance(e.get("text"), str) for e in entries):
        raise InputError("a paragraph of it has no 'text'; name the text with --text-key")
    return entries


def _blocks(entries: list[Record], parse: Record) -> Iterator[Block]:
    above: list[str] = []
    for entry in entries:
        names = [name.strip() for name in text_of(entry.get("section")).split("::") if name.strip()]
        if len(names) > 1:
            yield from (Block(name, at) for at, name in enumerate(names, 1) if names != above)
        elif names and names != above:
            yield heading(names[0], entry.get("sec_num"))
        above = names or above
        if text := _text(entry, parse):
            yield Block(text)


def _text(entry: Record, parse: Record) -> str:
    text = with_marks(entry["text"], map(_bounds, _spans(entry.get("cite_spans"))))
    formulas = {str(span.get("ref_id")): span for span in _spans(entry.get("eq_spans"))}

    def replaced(found: re.Match[str]) -> str:
        number = int(found[3]) + 1
        if found[2] == "INLINE":
            return text_of(formulas.get(found[0], {}).get("text")) or found[0]
        if found[2] or found[1] == "FOOT":
            return ""
        if found[1] == "BIB":
            return f"[{number}]"
        targets = parse.get("ref_entries")
        target = targets.get(found[0]) if isinstance(targets, dict) else None
        return text_of(target.get("num") if isinstance(target, dict) else "") or str(number)

    return text_of(_PLACEHOLDER.sub(replaced, text)) if "REF" in text or "FORM" in text else text


def annotated_part(record: Record) -> Record | None:
    """The object that holds the text and its annotations."""
    parts = (record.get("content"), record.get("body"), record)
    found = (p for p in parts if isinstance(p, dict) and "text" in p and "annotations" in p)
    return next((p for p in found if p is not record or _has_paragraphs(p["annotations"])), None)


def _has_paragraphs(annotations: Any) -> bool:
    return isinstance(annotations, dict) and {"paragraph", "sectionheader"} <= annotations.keys()


def read_annotated(record: Record) -> Document:
    part = annotated_part(record) or {}
    text = part["text"] if isinstance(part["text"], str) else ""
    given = _decoded(part["annotations"])
    named = given.items() if isinstance(given, dict) else ()
    annotations = {name.replace("_", "").lower(): value for name, value in named}

    def spans(*names: str) -> list[Record]:
        found = (span for name in names for span in _spans(annotations.get(name)))
        return list(_apart(sorted(found, key=_bounds)))

    citations = [_bounds(span) for span in spans("bibref")]

    def prose(span: Record) -> str:
        start, end = _bounds(span)
        within = slice(*(bisect.bisect(citations, (at, 0)) for at in (start, end)))
        return with_marks(text[start:end], ((a - start, b - start) for a, b in citations[within]))

    title = text_of(record.get("title")) or next(map(prose, spans("title")), "")
    abstract = [text_of(record.get("abstract"))]
    abstract = abstract if abstract[0] else list(map(prose, spans("abstract")))
    body = [(_bounds(span), Block(prose(span))) for span in spans("paragraph")]
    if not body and not spans("abstract") and text.strip():
        return Document(text, title=title, abstract="".join(abstract))
    for span in spans("sectionheader"):
        if name := prose(span):
            body.append((_bounds(span), heading(name, text_of(at_path(span, "attributes.n")))))
    others = [_bounds(s) for s in spans("abstract", "figure", "figurecaption", "table", "bibentry")]
    body.sort(key=lambda pair: pair[0])
    blocks = (block for bounds, block in body if block.text and not _within(bounds, others))
    return paragraphs.document(title, abstract, blocks)


def _decoded(value: Any) -> Any:
    """The bulk files hold each list of spans as a string of JSON."""
    try:
        return json.loads(value) if value and isinstance(value, str) else value
    except (ValueError, RecursionError) as error:
        raise InputError("its annotations are not valid JSON; fetch it again") from error


def _spans(value: Any) -> list[Record]:
    found = _decoded(value)
    return [span for span in found if isinstance(span, dict)] if isinstance(found, list) else []


def _bounds(span: Record) -> Span:
    try:
        return max(int(span["start"]), 0), max(int(span["end"]), 0)  # some releases quote them
    except (KeyError, TypeError, ValueError, OverflowError):
        return 0, 0


def _apart(spans: list[Record]) -> Iterator[Record]:
    """A span may be listed twice, or lie in another."""
    done = 0
    for span in spans:
        start, end = _bounds(span)
        if end > (start := max(start, done)):
            yield span | {"start": start}
            done = end


def _within(span: Span, others: list[Span]) -> bool:
    at = bisect.bisect(others, span[0], key=lambda other: other[0])
    return at > 0 and span[1] <= others[at - 1][1]
