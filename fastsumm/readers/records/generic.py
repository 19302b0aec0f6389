"""A record of JSON Lines, a table or Parquet, as a Document."""

import contextlib
import json
import math
from typing import Any

from fastsumm.document import Document, strings
from fastsumm.errors import InputError, OptionError
from fastsumm.headings import is_back_matter
from fastsumm.readers.decoding import decode

Record = dict[str, Any]
TEXT_KEYS = ("text", "article", "body", "document", "article_text")
_ID_KEYS = ("id", "article_id", "paper_id")


def checked(record: Any) -> Record:
    if not isinstance(record, dict):
        raise InputError(f"a JSON {type(record).__name__}, where an object is needed")
    return record


def key_in(record: Record, *names: str) -> str | None:
    """The first of ``names`` that the record has, as the record spells it."""
    for name in names:
        if name in record:
            return name
    spelled = {key.strip().lower(): key for key in record}
    return next((spelled[name.lower()] for name in names if name.lower() in spelled), None)


def value_of(record: Record, *names: str) -> Any:
    key = key_in(record, *names)
    return None if key is None else record[key]


def id_of(record: Record, id_key: str | None) -> str | None:
    if id_key and key_in(record, id_key) is None:
        raise InputError(f"no key {id_key!r} among {_keys(record)}; check the id key")
    value = value_of(record, *([id_key] if id_key else _ID_KEYS))
    return None if value is None else str(value)


def document_of(record: Record, text_key: str | None) -> Document:
    """From a text, a list of sentences, or sections; with title, abstract and citances."""
    title = value_of(record, "title")
    title = title if isinstance(title, str) else ""
    abstract = _unwrapped(_given(value_of(record, "abstract", "abstract_text")) or "")
    cited = _given(value_of(record, "citances")) or ()
    if isinstance(cited, str) and cited.startswith('["'):  # a list inside a table's cell
        with contextlib.suppress(ValueError):
            cited = json.loads(cited)
    cited = strings("citances", cited.splitlines() if isinstance(cited, str) else cited)
    sections = None if text_key else _sections(record)
    if sections is None:
        key = key_in(record, *([text_key] if text_key else TEXT_KEYS))
        if key is None and (text_key or not abstract):
            raise InputError(
                f"no key {text_key or 'text'!r} among {_keys(record)}; name one with --text-key"
            )
        text = None if key is None else _given(record[key])
        text = "" if text is None and abstract else text
        text, warnings = decode(text) if isinstance(text, bytes) else (text, [])
        if isinstance(text, str):
            abstract = abstract if isinstance(abstract, str) else " ".join(abstract)
            warnings += _overlooked(record, abstract) if key is None else []
            return Document(
                text, title=title, abstract=abstract, citances=cited, _warnings=tuple(warnings)
            )
        if not isinstance(text, list):
            found = "null" if text is None else f"a {type(text).__name__}"
            raise InputError(f"{key!r} is {found}, where a text or a list of sentences is needed")
        sections = [("", text)]
    return Document.from_sections(sections, title=title, abstract=abstract, citances=cited)


def _given(value: Any) -> Any:
    """pandas writes NaN for a missing value."""
    return None if isinstance(value, float) and math.isnan(value) else value


def _overlooked(record: Record, abstract: str) -> list[str]:
    """A value much longer than the abstract is probably the body, under a key of its own."""
    longer = [k for k, v in record.items() if isinstance(v, str) and len(v) > 2 * len(abstract)]
    return [f"only the abstract was read; for {key!r}, use --text-key" for key in longer[:1]]


def _sections(record: Record) -> list[tuple[str, Any]] | None:
    sections, names = record.get("sections"), record.get("section_names")
    if not isinstance(sections, list) or (not sections and key_in(record, *TEXT_KEYS)):
        return None
    if all(isinstance(s, dict) and ("sentences" in s or "text" in s) for s in sections):
        found = ((s.get("heading") or "", s.get("sentences", s.get("text"))) for s in sections)
        return [(heading, content) for heading, content in found if content is not None]
    if isinstance(names, list) and len(names) == len(sections) and any(map(_has_text, sections)):
        pairs = zip(names, sections, strict=True)
        return [(name, content) for name, content in pairs if not is_back_matter(str(name))]
    if key_in(record, *TEXT_KEYS) is None:
        raise OptionError("each section needs a heading and its sentences or text")
    return None


def _has_text(section: Any) -> bool:
    return any(section) if isinstance(section, list) else bool(section)


def _unwrapped(abstract: Any) -> str | list[str]:
    """The arXiv and PubMed summarization sets wrap each abstract sentence in <S> and </S>."""
    if isinstance(abstract, str):
        return abstract
    return [s.removeprefix("<S>").removesuffix("</S>") for s in strings("abstract", abstract)]


def _keys(record: Record) -> str:
    return ", ".join(repr(key[:40]) for key in list(record)[:12]) or "none"
