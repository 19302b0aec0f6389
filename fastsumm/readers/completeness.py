"""A net under all readers: a warning when what was kept is a small part of the file's text.

The whole text is counted here, apart from the readers, so that their faults cannot hide it.
"""

import io
import re
import zipfile
from collections.abc import Callable, Iterable
from typing import Any

from fastsumm import limits
from fastsumm.document import Document
from fastsumm.readers.source import Source

_LEAST_SHARE = 0.2  # references, tables and menus leave a paper about half, seldom under a third
_LEAST_CHARACTERS = 2000
_NOT_SHOWN = re.compile(
    rb"<(script|style|svg|template)\b.*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)", re.S | re.I
)
_TAG = re.compile(rb"<[^<>]*>")
_WORD_RUN = re.compile(rb"<(?:\w+:)?t(?: [^<>]*)?>([^<]*)")
_SPACE = " \t\r\n"
_NOT_COUNTED = _SPACE.encode() + bytes(range(0x80, 0xC0))  # with the later bytes of a character


def _size(text: str) -> int:
    return len(text) - sum(map(text.count, _SPACE))


def _of_xml(source: Source) -> int:
    from lxml import etree

    return len(
        etree.tostring(source.root, method="text", encoding="utf-8").translate(None, _NOT_COUNTED)
    )


def _of_html(source: Source) -> int:
    shown = _TAG.sub(b"", _NOT_SHOWN.sub(b"", source.markup))
    return _size(shown.decode("utf-8", "replace"))


def _of_pdf(source: Source) -> int:
    from fastsumm.readers.pdf.plain import page_texts

    return sum(map(_size, page_texts(source.data)))


def _of_docx(source: Source) -> int:
    """Of its largest part, which is the main one."""
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        parts = (part for part in archive.infolist() if part.filename.endswith(".xml"))
        if (main := max(parts, key=lambda part: part.file_size, default=None)) is None:
            return 0
        with archive.open(main) as member:
            runs = _WORD_RUN.finditer(limits.read_bounded(member))
    return sum(_size(run[1].decode("utf-8", "replace")) for run in runs)


def _of_record(record: Any) -> int:
    size, waiting = 0, [record]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            size += _size(value)
        elif isinstance(value, dict | list):
            waiting += value.values() if isinstance(value, dict) else value
    return size


_PACKED: dict[str, Callable[[Source], int]] = {"PDF": _of_pdf, "DOCX": _of_docx}


def of_file(document: Document, source: Source) -> Iterable[str]:
    if count := _PACKED.get(source.format):
        return _warnings(document, count(source))
    if len(document.text) > _LEAST_SHARE * len(source.data):  # which spares most files the count
        return ()
    if source.visible is not None:
        return _warnings(document, source.visible)
    if source.format == "HTML":
        return _warnings(document, _of_html(source))
    return _warnings(document, _of_xml(source) if "root" in vars(source) else _size(source.text))


def of_record(document: Document, record: Any) -> Iterable[str]:
    return _warnings(document, _of_record(record))


def _warnings(document: Document, whole: int) -> Iterable[str]:
    if document.abstract and len(document.text) <= len(document.abstract):
        return ()  # that it has no body is a warning of its own
    if len(document.text) > 1.5 * _LEAST_SHARE * whole:  # whatever its share of spaces
        return ()
    kept = _size(document.text) + (len(document.abstract) if not document.sections else 0)
    if whole < _LEAST_CHARACTERS or kept >= _LEAST_SHARE * whole:
        return ()
    return [f"only {kept / whole:.0%} of the file's text was read as the paper; check the rest"]
