"""A record of JSON Lines, a table or Parquet, as a Document."""

import contextlib
import dataclasses
import json
from collections.abc import Callable
from typing import Any, NamedTuple

from fastsumm.document import Document, strings
from fastsumm.errors import InputError
from fastsumm.readers.decoding import decode
from fastsumm.readers.records import exports, pes2o, s2orc, science_parse, sections
from fastsumm.readers.records.keys import (
    MISSING,
    Record,
    at_path,
    is_metadata,
    key_in,
    listed,
    metadata_of,
    value_of,
)

TEXT_KEYS = ("text", "article", "body", "document", "article_text")
_ID_KEYS = ("id", "article_id", "paper_id")
_OTHER_KEYS = frozenset(
    "title abstract abstract_text citances sections section_names source name corpusid corpus_id "
    "body_text jats_parse latex_parse pdf_parse grobid_parse content annotations bib_entries "
    "ref_entries abstracttext referencementions references".split()
)
_LABEL = 60  # characters
_NOTICE = 1000  # characters: a nested value up to this long is a licence or the like


class Schema(NamedTuple):
    """The records of one corpus or parser."""

    test: Callable[[Record], object]
    read: Callable[[Record], Document]
    id_keys: tuple[str, ...] = ()
    own_keys: tuple[str, ...] = ()  # that a plain record has too


_SCHEMAS = (
    Schema(s2orc.annotated_part, s2orc.read_annotated, ("corpusid", "corpus_id")),
    Schema(s2orc.parse_of, s2orc.read_paragraphs),
    Schema(science_parse.paper_of, science_parse.read_science_parse, ("name",), ("sections",)),
    Schema(pes2o.is_pes2o, pes2o.read_pes2o, own_keys=("text",)),
    Schema(exports.layout_of, exports.read_citation),
)


def is_read(key: str) -> bool:
    """Whether a record's own key can matter to its document."""
    name = key.strip().lower()
    return name in _OTHER_KEYS or name in (*TEXT_KEYS, *_ID_KEYS) or is_metadata(key)


def checked(record: Any) -> Record:
    if not isinstance(record, dict):
        raise InputError(f"a JSON {type(record).__name__}, where an object is needed")
    return record


def id_of(record: Record, id_key: str | None, text_key: str | None = None) -> str | None:
    if id_key:
        if (value := at_path(record, id_key)) is MISSING:
            raise InputError(f"no key {id_key!r} among {listed(record)}; check the id key")
    elif not text_key and "id" not in record and (layout := exports.layout_of(record)):
        value = exports.id_of(record, layout)  # Web of Science has keywords under "ID"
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
    if (metadata := metadata_of(record)) or cited:
        metadata = {**document.metadata, **metadata}
        return dataclasses.replace(document, citances=cited, metadata=metadata)
    return document


def _schema(record: Record) -> Schema | None:
    """A text or sections that were added to a corpus's record are meant to be read instead."""
    schema = next((schema for schema in _SCHEMAS if schema.test(record)), None)
    if schema is None or s2orc.annotated_part(record) is record:
        return schema
    added = (value_of(record, k) for k in (*TEXT_KEYS, "sections") if k not in schema.own_keys)
    return None if any(value and isinstance(value, str | list) for value in added) else schema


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
        if key and not text_key and text.strip():
            _check_is_text(record, key, text)
        warnings += _overlooked(record, abstract) if key is None else []
        return Document(text, title=title, abstract=abstract, _warnings=tuple(warnings))
    if not isinstance(text, list):
        found = "null" if text is None else f"a {type(text).__name__}"
        raise InputError(f"{key!r} is {found}, where a text or a list of sentences is needed")
    if text and all(isinstance(entry, dict) for entry in text):
        return s2orc.read_paragraphs({"title": title, "abstract": abstract, "body_text": text})
    return Document.from_sections([("", text)], title=title, abstract=abstract)


def _check_is_text(record: Record, key: str, text: str) -> None:
    """A column "article" or "document" may well hold an id, a file's name or a type."""
    if len(text) < _LABEL and len(text.split()) < 3 and key.lower() != "text":
        for other, value in record.items():
            if isinstance(value, str) and len(value) > _LABEL and " " in value:
                raise InputError(
                    f"{key!r} holds only {text!r}, and {other!r} a text; name one with --text-key"
                )


def _overlooked(record: Record, abstract: str) -> list[str]:
    """A value much longer than the abstract is probably the body, under a key of its own."""
    values = dict(record)
    for key, inner in record.items():
        within = inner.items() if isinstance(inner, dict) else ()
        values |= {f"{key}.{k}": v for k, v in within if isinstance(v, str) and len(v) > _NOTICE}
    longer = [k for k, v in values.items() if isinstance(v, str) and len(v) > 2 * len(abstract)]
    return [f"only the abstract was read; for {key!r}, use --text-key" for key in longer[:1]]


def _unwrapped(abstract: Any) -> str | list[str]:
    """The arXiv and PubMed summarization sets wrap each abstract sentence in <S> and </S>."""
    if isinstance(abstract, str):
        return abstract
    if isinstance(abstract, list) and all(isinstance(entry, dict) for entry in abstract):
        abstract = [entry.get("text") for entry in abstract]
    return [s.removeprefix("<S>").removesuffix("</S>") for s in strings("abstract", abstract)]
