"""The ``sections`` of a plain record, and their ``subsections``."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fastsumm.document import Document, Part, assemble, strings
from fastsumm.errors import InputError, OptionError
from fastsumm.headings import is_back_matter, kind_of
from fastsumm.readers.records.keys import Record, value_of

_PLAIN_KEYS = {"sentences", "text"}  # only sections with these come before the record's own text
_CONTENT_KEYS = {*_PLAIN_KEYS, "paragraphs", "subsections"}
_DEEPEST = 32


class Given(NamedTuple):
    heading: Any
    content: Any  # a text, or a list of sentences
    kind: str = "other"  # of the section above it


def parts_of(record: Record, has_text: bool) -> list[Given] | None:
    """None if the record's text is to be read instead."""
    sections, names = record.get("sections"), record.get("section_names")
    if not isinstance(sections, list) or (not sections and has_text):
        return None
    keys = _PLAIN_KEYS if has_text else _CONTENT_KEYS
    if all(isinstance(s, dict) and keys & s.keys() for s in sections):
        if any(s.get("subsections") for s in sections):  # a whole paper, not sections picked out
            return list(_nested(sections, "other", 0))
        found = (Given(_heading(s), _content(s)) for s in sections)
        return [each for each in found if each.content is not None]
    if isinstance(names, list) and len(names) == len(sections) and any(map(_has_text, sections)):
        pairs = zip(names, sections, strict=True)
        return [Given(name, content) for name, content in pairs if not is_back_matter(str(name))]
    if not has_text:
        raise OptionError("each section needs a heading and its sentences or text")
    return None


def document(sections: list[Given], title: str, abstract: str | list[str]) -> Document:
    if all(section.kind == "other" for section in sections):
        pairs = [(section.heading, section.content) for section in sections]
        return Document.from_sections(pairs, title=title, abstract=abstract)
    split = not any(isinstance(section.content, str) for section in sections)
    parts = (
        Part(
            heading,
            kind_of(heading) if kind == "other" else kind,
            [content] if isinstance(content, str) else list(strings("sentences", content)),
        )
        for heading, content, kind in [Given("Abstract", abstract), *sections]
    )
    return assemble(parts, title=title, split=split)


def _nested(sections: Any, kind: str, depth: int) -> Iterator[Given]:
    if not isinstance(sections, list) or not all(isinstance(s, dict) for s in sections):
        raise InputError("'subsections' must be a list of objects, each with its text")
    if depth > _DEEPEST:
        raise InputError("its subsections are nested too deeply; flatten them")
    for section in sections:
        heading, content = str(_heading(section)), _content(section)
        if is_back_matter(heading, top=kind != "methods"):
            continue
        if content:
            yield Given(heading, content, kind)
        own = kind_of(heading) if kind == "other" else kind
        yield from _nested(section.get("subsections") or [], own, depth + 1)


def _heading(section: Record) -> Any:
    other = value_of(section, "title", "section_title", "name")
    return section.get("heading") or (other if isinstance(other, str) else "")


def _content(section: Record) -> Any:
    content = section.get("sentences", section.get("text"))
    if not content and (paragraphs := section.get("paragraphs")) and isinstance(paragraphs, list):
        texts = (each.get("text", "") if isinstance(each, dict) else each for each in paragraphs)
        return "\n\n".join(strings("paragraphs", texts))
    return content


def _has_text(section: Any) -> bool:
    return any(section) if isinstance(section, list) else bool(section)
