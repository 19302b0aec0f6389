"""A record of JSON Lines, a table or Parquet, as a Document."""

import contextlib
import dataclasses
import json
from collections.abc import Callable
from typing import Any, NamedTuple

from fastsumm.document import Document, strings
from fastsumm.errors import InputError
from fastsumm.readers.decoding import decode
from fastsumm.readers.records import pes2o, s2orc, science_parse, sections
from fastsumm.readers.records.keys import (
    MISSING,
    Record,
    at_path,
    key_in,
    listed,
    metadata_of,
    value_of,
)

TEXT_KEYS = ("text", "article", "body", "document", "article_text")
_ID_KEYS = ("id", "article_id", "paper_id")


class Schema(NamedTuple):
    """The records of one corpus or parser."""

    test: Callable[[Record], object]
    read: Callable[[Record], Document]
    id_keys: tuple[str, ...] = ()


_SCHEMAS = (
    Schema(s2orc.annotated_part, s2orc.read_annotated, ("corpusid", "corpus_id")),
    Schema(lambda r: s2orc.parse_of(r) and not _has_own_text(r), s2orc.read_paragraphs),
    Schema(
        lambda r: science_parse.paper_of(r) and not _has_own_text(r),
        science_parse.read_science_parse,
        ("name",),
    ),
    Schema(pes2o.is_pes2o, pes2o.read_pes2o),
)


def checked(record: Any) -> Record:
    if not isinstance(record, dict):
        raise InputError(f"a JSON {type(record).__name__}, where an object is needed")
    return record


def id_of(record: Record, id_key: str | None) -> str | None:
    if id_key:
        if (value := at_path(record, id_key)) is MISSING:
            raise InputError(f"no key {id_key!r} among {listed(record)}; check the id key")
    elif (value := value_of(record, *_ID_KEYS)) is None and (schema := _schema(record)):
        value = value_of(record, *schema.id_keys)
    return None if value is None else str(value)


def document_of(record: Record, text_key: str | None) -> Document:
    """From a known corpus's record, or else a text, a list of sentences, or sections."""
    cited = value_of(record, "citances") or ()
    if isinstance(cited, str) and cited.startswith('["'):  # a list inside a table's cell
        with contextlib.suppress(ValueError):
            cited = json.loads(cited)
    cited = strings("citances", cited.splitlines() if isinstance(cited, str) else cited)
    schema = None if text_key else _schema(record)
    document = schema.read(record) if schema else _plain(record, text_key)
    if schema and not document.text:
        raise InputError("the record has neither an abstract nor a body; leave it out")
    return dataclasses.replace(document, citances=cited, metadata=metadata_of(record))


def _schema(record: Record) -> Schema | None:
    return next((schema for schema in _SCHEMAS if schema.test(record)), None)


def _has_own_text(record: Record) -> bool:
    """A text that was added to a corpus's record is meant to be read instead."""
    return isinstance(value_of(record, *TEXT_KEYS), str | list)


def _plain(record: Record, text_key: str | None) -> Document:
    title = value_of(record, "title")
    title = title if isinstance(title, str) else ""
    abstract = _unwrapped(value_of(record, "abstract", "abstract_text") or "")
    parts = None if text_key else sections.parts_of(record, key_in(record, *TEXT_KEYS) is not None)
    if parts is not None:
        return sections.document(parts, title, abstract)
    key = text_key or key_in(record, *TEXT_KEYS)
    text = at_path(record, key) if key else MISSING
    if text is MISSING and (text_key or not abstract):
        if not text_key and key_in(record, "abstract"):
            raise InputError("its abstract is empty; if it has a text, name it with --text-key")
        raise InputError(
            f"no key {text_key or 'text'!r} among {listed(record)}; name one with --text-key"
        )
    text = "" if (text is None or text is MISSING) and abstract else text
    text, warnings = decode(text) if isinstance(text, bytes) else (text, [])
    if isinstance(text, str):
        abstract = abstract if isinstance(abstract, str) else " ".join(abstract)
        warnings += _overlooked(record, abstract) if key is None else []
        return Document(text, title=title, abstract=abstract, _warnings=tuple(warnings))
    if not isinstance(text, list):
        found = "null" if text is None else f"a {type(text).__name__}"
        raise InputError(f"{key!r} is {found}, where a text or a list of sentences is needed")
    if text and all(isinstance(entry, dict) for entry in text):
        return s2orc.read_paragraphs({"title": title, "abstract": abstract, "body_text": text})
    return Document.from_sections([("", text)], title=title, abstract=abstract)


def _overlooked(record: Record, abstract: str) -> list[str]:
    """A value much longer than the abstract is probably the body, under a key of its own."""
    values = dict(record)
    for key, inner in record.items():
        values |= {f"{key}.{k}": v for k, v in inner.items()} if isinstance(inner, dict) else {}
    longer = [k for k, v in values.items() if isinstance(v, str) and len(v) > 2 * len(abstract)]
    return [f"only the abstract was read; for {key!r}, use --text-key" for key in longer[:1]]


def _unwrapped(abstract: Any) -> str | list[str]:
    """The arXiv and PubMed summarization sets wrap each abstract sentence in <S> and </S>."""
    if isinstance(abstract, str):
        return abstract
    if isinstance(abstract, list) and all(isinstance(entry, dict) for entry in abstract):
        abstract = [entry.get("text") for entry in abstract]
    return [s.removeprefix("<S>").removesuffix("</S>") for s in strings("abstract", abstract)]
