"""Documents paired with human summaries or with questions, for evaluation and fitting."""

import dataclasses
import fnmatch
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.entries import Entry, entries
from fastsumm.corpus.listing import files
from fastsumm.document import Document, strings
from fastsumm.errors import FastsummError, OptionError, first_line
from fastsumm.readers.decoding import decode
from fastsumm.readers.records.keys import MISSING, at_path, value_of
from fastsumm.text.structure import structured

_REFERENCE_KEYS = ("summaries", "summary", "references", "reference")
_REFERENCE_FOLDERS = ("abstracts", "summaries", "references")


class Question(NamedTuple):
    query: str
    evidence: tuple[str, ...]  # the passages that answer it


class Example(NamedTuple):
    id: str
    document: Document | None  # None when ``error`` says why
    references: tuple[str, ...] = ()
    spans: tuple[str, ...] = ()  # the paper's sentences that its citing sentences point to
    error: str = ""
    questions: tuple[Question, ...] = ()
    whole: Document | None = None  # what the questions are asked of: nothing is withheld


def examples(
    inputs: Iterable[str | os.PathLike[str]],
    reading: ReadOptions,
    reference_key: str | None = None,
    split: str | None = None,
) -> Iterator[Example]:
    """``split`` keeps the records whose ``split`` value starts with it."""
    keys = (reference_key or "split", "split", "reference_spans", "questions", *_REFERENCE_KEYS)
    reading = reading._replace(other_keys=keys)
    for name in inputs:
        paired = [Path(name, f) for f in _REFERENCE_FOLDERS if Path(name, f).is_dir()]
        if paired and Path(name, "texts").is_dir():
            yield from _paired(Path(name, "texts"), paired[0], reading)
            continue
        for entry in entries([name], reading):
            part = value_of(entry.record or {}, "split")
            if split is None or entry.document is None or fnmatch.fnmatch(str(part), f"{split}*"):
                yield _example(entry, reference_key)


def _example(entry: Entry, reference_key: str | None) -> Example:
    if entry.document is None:
        return Example(entry.id, None, error=entry.error)
    record = entry.record or {}
    given = at_path(record, reference_key) if reference_key else value_of(record, *_REFERENCE_KEYS)
    try:
        references = _texts(None if given is MISSING else given)
        spans = _texts(record.get("reference_spans"))
        questions = () if reference_key else _questions(record)
    except OptionError as error:
        return Example(entry.id, None, error=f"{entry.id}: {error}")
    if not entry.document.text.strip():
        return Example(entry.id, None, error=f"{entry.id}: it has no text to summarize")
    document = structured(entry.document)
    example = _with_references(entry.id, document, references, spans, reference_key)
    return example._replace(questions=questions, whole=document) if questions else example


def _with_references(
    name: str,
    document: Document,
    references: tuple[str, ...],
    spans: tuple[str, ...],
    reference_key: str | None,
) -> Example:
    if any(step.startswith("abstract") for step in (reference_key or "").lower().split(".")):
        references = ("\n".join(references),) if references else ()
    elif references and " ".join(references).split() != document.abstract.split():
        return Example(name, document, references, spans)
    elif not reference_key:
        references = _texts(_by_sentence(document) or document.abstract)
    return _withheld(name, document, references)


def _questions(record: dict[str, Any]) -> tuple[Question, ...]:
    """Other data under the key ``questions``, with no query and evidence, is left alone."""
    given = record.get("questions")
    if not isinstance(given, list) or not any(
        isinstance(each, dict) and each.keys() >= {"query", "evidence"} for each in given
    ):
        return ()
    questions = []
    for number, each in enumerate(given, 1):
        query = each.get("query") if isinstance(each, dict) else None
        if not isinstance(query, str) or not query.strip():
            raise OptionError(f"question {number} has no text under 'query'; give it one")
        questions.append(Question(query, _texts(each.get("evidence"), "a question's evidence")))
    return tuple(questions)


def _by_sentence(document: Document) -> str:
    """A ready-split abstract with a sentence on each line, as ROUGE-Lsum wants it."""
    ends = [s.end for s in document.sections if s.kind == "abstract"]
    spans = [span for span in document._spans or () if ends and span[1] <= ends[0]]
    text = "\n".join(document.text[start:end] for start, end in spans)
    return text if text.split() == document.abstract.split() else ""


def _texts(value: Any, name: str = "the reference") -> tuple[str, ...]:
    if isinstance(value, list):  # S2ORC's paragraphs are objects
        value = [each.get("text") if isinstance(each, dict) else each for each in value]
    texts = [value] if isinstance(value, str) else strings(name, value or ())
    return tuple(text for text in texts if text.strip())


def _withheld(name: str, document: Document, references: tuple[str, ...]) -> Example:
    """The abstract is the reference, so no method may see it."""
    body = tuple(s for s in document.sections if s.kind != "abstract")
    if not any(document.text[s.start : s.end].strip() for s in body):
        return Example(name, None, error=f"{name}: it has no body to summarize")
    return Example(name, dataclasses.replace(document, abstract="", sections=body), references)


def _paired(texts: Path, references: Path, reading: ReadOptions) -> Iterator[Example]:
    waiting = {
        Path(p).relative_to(references).with_suffix(""): Path(p) for p in files([references])
    }
    for entry in entries([texts], reading):
        path = waiting.pop(Path(entry.id).relative_to(texts).with_suffix(""), None)
        try:
            reference = decode(path.read_bytes(), reading.encoding)[0] if path else ""
        except (FastsummError, OSError) as error:
            yield Example(entry.id, None, error=f"{path}: {first_line(error)}")
            continue
        if entry.document is None:
            yield Example(entry.id, None, error=entry.error)
        else:
            yield _withheld(entry.id, structured(entry.document), _texts(reference))
    for path in waiting.values():
        yield Example(str(path), None, error=f"{path}: no text of that name in {texts}")
