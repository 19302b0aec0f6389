"""Find a file's format from its content, and hand it to that format's reader."""

import codecs
import contextlib
import json
import re
from typing import Any

from fastsumm.document import Document
from fastsumm.errors import InputError
from fastsumm.readers.decoding import decode, evident_encoding
from fastsumm.readers.plain import read_plain
from fastsumm.text.alphabet import tidy

_MARKUP = re.compile(
    rb"\s*<(?:\?[a-z]|!--|!DOCTYPE|[A-Za-z][\w:.-]*(?:\s+[\w:.-]+\s*=|\s*/?>))", re.I
)
_PROLOGUE = rb"(?>\s*(?:(?:<\?[^>]*>|<!--.*?-->)\s*)*)"
_HTML = re.compile(
    _PROLOGUE + rb"<(?:!DOCTYPE html|(?:html|head|title|meta|link|style|script|body|main|table|pre"
    rb"|center|span|img|a|(?:article[^>]*>\s*<)?(?:header|section|div|p|h[1-6]))[\s>])",
    re.I | re.S,
)
# Markdown may open with a comment, a centred picture or an anchor, but not with a whole document.
_DOCUMENT = re.compile(_PROLOGUE + rb"<(?:!DOCTYPE|html|head\b|body|pre)", re.I | re.S)
_BARE = re.compile(_PROLOGUE + rb"[^<]", re.S)
_HASH_HEADING = re.compile(rb"\n\r?\n#{1,6} +\S")
_DECLARED = re.compile(rb"""<(?:\?xml[^>]*encoding|meta[^>]*charset)\s*=\s*["']?([\w-]+)""", re.I)
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_MARKDOWN = re.compile(
    r"^(#{1,6}[ \xa0]+[A-Z0-9*]|```|={3,}$|\|? ?:?-{3,}:? ?\||!\[)|\]\(http"
    r"|(?<![\w*])\*\*\w[^*\n]*(?<!\s)\*\*|\A---\n\w+:",
    re.M,
)
# These would pass for plain text, and their commands would be summarized.
_UNREAD = {
    r"(?:%[^\n]*\n\s*)*\\documentclass\b": "LaTeX is not read; convert it to PDF or Markdown",
    r"%!PS": "PostScript is not read; convert it to PDF",
    r"(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*){1,9}Content-Type: *multipart/": (
        "MHTML is not read; save the page as HTML"
    ),
}
_HEAD = 4096


def parse(data: bytes, encoding: str | None = None) -> tuple[list[Any], list[str]]:
    """The Documents or records in a file, and any warning about all of them."""
    if data[:_HEAD].removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"%PDF-"):
        from fastsumm.readers.pdf.reader import read_pdf

        return [read_pdf(data)], []
    if data.startswith(b"PK\x03\x04"):
        from fastsumm.readers.docx import read_docx

        return [read_docx(data)], []
    if data.startswith((b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise InputError("RTF, old Word and encrypted Office files are not read; save it as DOCX")
    if not encoding and not evident_encoding(data) and _is_markup(data):
        if _is_utf8(data):
            return _read_markup(_utf8_declared(data.lstrip())), []
        encoding = _declared_encoding(data)
    text, warnings = decode(data, encoding)
    if text[:_HEAD].lstrip().startswith("<") and _is_markup(text.encode("utf-8", "replace")):
        return _read_markup(_DECLARATION.sub("", text).encode("utf-8", "replace")), warnings
    if _JSON.match(text):
        return _read_json(text), warnings
    text = tidy(text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a"))
    for start, refusal in _UNREAD.items():
        if re.match(start, text[:_HEAD].lstrip()):
            raise InputError(refusal)
    if _MARKDOWN.search(text):
        from fastsumm.readers.markdown import read_markdown

        return [read_markdown(text)], warnings
    return [read_plain(text)], warnings


def _is_markup(data: bytes) -> bool:
    if not _MARKUP.match(data):
        return False
    if _HTML.match(data) and not _DOCUMENT.match(data):
        return not _HASH_HEADING.search(data)
    return data.startswith(b"<?xml") or not _BARE.match(data)


def _is_utf8(data: bytes) -> bool:
    """Editors change a file's encoding and leave its declaration, so the bytes decide."""
    with contextlib.suppress(UnicodeError):
        return data.isascii() or bool(data.decode())
    return False


def _utf8_declared(data: bytes) -> bytes:
    found = _DECLARED.match(data)
    if found and found[1].lower() != b"utf-8":
        return data[: found.start(1)] + b"utf-8" + data[found.end(1) :]
    return data


def _declared_encoding(data: bytes) -> str | None:
    found = _DECLARED.search(data[:_HEAD])
    name = found[1].decode().lower() if found else "utf"
    with contextlib.suppress(LookupError, UnicodeError):
        if not name.startswith("utf"):
            name = "cp1252" if name in ("iso-8859-1", "latin1") else name  # as browsers do
            data.decode(name)
            return name
    return None


def _read_markup(data: bytes) -> list[Document]:
    from fastsumm.readers import bioc, jats, markup, pubmed, tei

    if _HTML.match(data):
        from fastsumm.readers.html import read_html

        return [read_html(data)]
    root = markup.parse(data)
    articles = [root] if root.tag == "article" else root.iter("article")
    if found := [jats.read_jats(article) for article in articles if jats.is_jats(article)]:
        return found
    for tags, reader in (
        (("TEI",), tei.read_tei),
        (("PubmedArticle", "PubmedBookArticle"), pubmed.read_pubmed),
        (("document",) if root.find(".//passage") is not None else ("-",), bioc.from_xml),
    ):
        if found := [reader(element) for element in root.iter(*tags)]:
            return found
    raise InputError(f"its XML (<{root.tag}>) holds no JATS, TEI, BioC or PubMed article")


def _read_json(text: str) -> list[Any]:
    from fastsumm.readers import bioc

    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the JSON is damaged or cut off ({error})") from error
    return bioc.unfolded(value if isinstance(value, list) else [value])
