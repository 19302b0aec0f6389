"""Every format: how it is recognised by its content, and who reads it."""

import functools
import json
import pkgutil
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from fastsumm.errors import InputError
from fastsumm.readers.source import HEAD, Source

Test = Callable[[Source], object]


class Format(NamedTuple):
    """The first format whose test holds has the file, unless its reader finds nothing in it."""

    name: str
    test: Test
    reader: str = ""  # module:function in this package, from a Source to Documents or records
    refusal: str = ""  # for a format that is known but not read
    # A format with neither holds many documents. ``corpus`` streams it, and shows only its start.


def _bytes(pattern: bytes) -> Test:
    compiled = re.compile(pattern, re.S)
    return lambda source: compiled.match(source.data)


def _text(pattern: str) -> Test:
    compiled = re.compile(pattern)
    return lambda source: compiled.match(source.plain[:HEAD].lstrip())


_PACKING = r"(\.(gz|zst|zstd|xz|bz2))?$"
CONTAINER_NAME = re.compile(r"\.(jsonl|ndjson|csv|tsv|parquet|tar|tgz|zip)" + _PACKING, re.I)
_LINES_NAME = re.compile(r"\.(jsonl|ndjson)" + _PACKING, re.I)
_TABLE_NAME = re.compile(r"\.[ct]sv" + _PACKING, re.I)
_TAG = re.compile(rb"<(?:\?[a-z]|!--|!DOCTYPE|[A-Za-z][\w:.-]*(?:\s+[\w:.-]+\s*=|\s*/?>))", re.I)
_PROLOGUE = rb"(?>\s*(?:(?:<\?[^>]*>|<!--.*?-->)\s*)*)"
_HTML = re.compile(
    _PROLOGUE + rb"<(?:!DOCTYPE html|(?:html|head|title|meta|link|style|script|body|main|table|pre"
    rb"|center|span|img|a|(?:article[^>]*>\s*<)?(?:header|section|div|p|h[1-6]))[\s>])",
    re.I | re.S,
)
_WHOLE_PAGE = re.compile(_PROLOGUE + rb"<(?:!DOCTYPE|html|head\b|body|pre)", re.I | re.S)
XML_SET = re.compile(
    rb"(?:\xef\xbb\xbf)?"
    + _PROLOGUE
    + rb"(?:<!DOCTYPE[^<>]*>)?"
    + _PROLOGUE
    + rb"<(?P<root>PubmedArticleSet|pmc-articleset)(?:\s[^<>]*)?>",
    re.S,
)
ASIDES = (  # white space, and comments and processing instructions in ASCII
    rb"(?:[ \t\r\n]|<!--(?:-?[ -,.-~\t\r\n])*+-->|<\?(?:xml-stylesheet|xml-model"
    rb"|[a-wA-W][-\w.]{0,200})(?:[ \t\r\n][ ->@-~\t\r\n]*+)?\?>)*+"
)
# UTF-8 without a DTD of its own. All before the root is well-formed if this matches.
ORDINARY_ARTICLE = re.compile(
    rb"""(?:\xef\xbb\xbf)?
    (?:<\?xml %(_)s+ version=(["'])1\.0\1
        (?:%(_)s+ encoding=(["'])(?i:utf-8|us-ascii|iso-8859-1)\2)?
        (?:%(_)s+ standalone=(["'])(?:yes|no)\3)? %(_)s* \?>)? %(asides)s
    (?:<!DOCTYPE %(_)s+ article
        (?:%(_)s+ (?:PUBLIC %(_)s+ "[-\w ./:()+,]{0,200}"|SYSTEM) %(_)s+ "[-\w./:]{0,200}")?
        %(_)s* > %(asides)s)?
    (?P<root><article)(?:%(_)s[^<>]*+)?> %(asides)s
    (?:<processing-meta\b.{0,1000}?)? <front(?:%(_)s|>)
    """
    % {b"_": rb"[ \t\r\n]", b"asides": ASIDES},
    re.X | re.S,
)
_BARE = re.compile(_PROLOGUE + rb"[^<]", re.S)
_HASH_HEADING = re.compile(rb"\n\r?\n#{1,6} +\S")
_MARKDOWN = re.compile(
    r"^(#{1,6}[ \xa0]+[A-Z0-9*]|```|={3,}$|\|? ?:?-{3,}:? ?\||!\[)|\]\(http"
    r"|(?<![\w*])\*\*\w[^*\n]*(?<!\s)\*\*|\A---\n\w+:",
    re.M,
)

_TEX_START = re.compile(r"(?:\s*+%[^\n]*+)*+\s*+\\[A-Za-z]")
_TEX_COMMAND = re.compile(
    r"^[^%\n]{0,200}?\\(?:document(?:class|style)\b|begin ?\{(?:document|abstract)\}"
    r"|(?:chapter|(?:sub)?section)\*?\{|bye\b)",
    re.M,
)


_TAGGED = re.compile(
    r"(?:[^\r\n]{0,200}+[\r\n]++){0,8}?"  # such as the name of the database
    r"(?:TY  ?- \w+\s+[A-Z][A-Z0-9]  ?-|PMID- \d+\s+[A-Z]{2,4} *- |FN [^\r\n]+\s+VR 1)"
)
_WEB_OF_SCIENCE = re.compile(r"PT\t(?:[A-Z][A-Z0-9]\t){4}")  # saved as savedrecs.txt


def _start(source: Source) -> str:
    data = source.data[:HEAD]
    return "" if data[:1] == b"<" else data.decode(json.detect_encoding(data), "ignore").lstrip()


def _is_table(source: Source) -> object:
    named = _TABLE_NAME.search(source.name) and not source.data.startswith((b"<?xml", b"<!DOC"))
    return named or _WEB_OF_SCIENCE.match(_start(source))


def _is_json_lines(source: Source) -> object:
    """An object that ends with its line, or is longer than the start: no pretty-printed JSON."""
    if source.data.startswith(b"<"):
        return False
    text = source.data.decode(json.detect_encoding(source.data), "ignore").lstrip()
    if (named := _LINES_NAME.search(source.name)) or not re.match(r'\{\s*"', text):
        return named
    first, newline, rest = text.replace("\r\n", "\n").replace("\r", "\n").partition("\n")
    try:
        return not newline or isinstance(json.loads(first), dict)
    except (ValueError, RecursionError):
        return rest.startswith('{"')


def _is_ordinary_article(source: Source) -> object:
    return not source.encoding and ORDINARY_ARTICLE.match(source.data)


def _is_html(source: Source) -> object:
    """Markdown may open with a comment, a centred picture or an anchor, but is no whole page."""
    data = source.markup
    page = _TAG.match(data) and _HTML.match(data)
    return page and (_WHOLE_PAGE.match(data) or not _HASH_HEADING.search(data))


def _is_xml(source: Source) -> object:
    data = source.markup
    tagged = _TAG.match(data) and not _HTML.match(data)
    return tagged and (data.startswith(b"<?xml") or not _BARE.match(data))


def _is_latex(source: Source) -> object:
    """A text about LaTeX may quote a whole document, but neither starts nor ends like one."""
    text = source.plain
    ends = text[-HEAD:].rstrip().endswith("\\end{document}") and "\n\\document" in text[:HEAD]
    return (ends or _TEX_START.match(text)) and _TEX_COMMAND.search(text)


FORMATS = (
    Format("compressed", _bytes(rb"\x1f\x8b|\xfd7zXZ|BZh[1-9]1AY|\x28\xb5\x2f\xfd|[P-_]\*M\x18")),
    Format("tar", _bytes(rb".{257}ustar")),
    Format("zip", _bytes(rb"PK\x03\x04|PK\x05\x06")),
    Format("Parquet", _bytes(rb"PAR1(?![ -~])")),  # PAR1 is a gene too
    Format("XML set", lambda source: XML_SET.match(source.data)),
    Format("citation list", lambda source: _TAGGED.match(_start(source))),
    Format("table", _is_table),
    Format("JSON Lines", _is_json_lines),
    Format("JATS", _is_ordinary_article, "jats:read_ordinary"),
    Format("PDF", _bytes(rb"(\xef\xbb\xbf)?\s{0,4096}%PDF-"), "pdf.reader:read_pdf"),
    Format("DOCX", _bytes(rb"PK\x03\x04"), "docx:read_docx"),
    Format(
        "RTF and old Word",
        _bytes(rb"\{\\rtf|\xd0\xcf\x11\xe0"),
        refusal="RTF, old Word and encrypted Office files are not read; save it as DOCX",
    ),
    Format("HTML", _is_html, "html:read_html"),
    Format("JATS", _is_xml, "jats:read_jats"),
    Format("TEI", _is_xml, "tei:read_tei"),
    Format("PubMed XML", _is_xml, "pubmed:read_pubmed"),
    Format("BioC XML", _is_xml, "bioc:read_bioc"),
    Format("Elsevier XML", _is_xml, "elsevier:read_elsevier"),
    Format(
        "other XML", _is_xml, refusal="its XML holds no JATS, TEI, BioC, PubMed or Elsevier article"
    ),
    Format("JSON", _text(r'(\[\s*)?\{\s*"'), "records:read_json"),
    Format("LaTeX", _is_latex, "latex.reader:read_latex"),
    Format("PostScript", _text("%!PS"), refusal="PostScript is not read; convert it to PDF"),
    Format(
        "MHTML",
        _text(r"(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*){1,9}Content-Type: *multipart/"),
        refusal="MHTML is not read; save the page as HTML",
    ),
    Format("Markdown", lambda source: _MARKDOWN.search(source.plain), "markdown:read_markdown"),
    Format("plain text", lambda source: True, "plain:read_plain"),
)
_CONTAINERS = [each for each in FORMATS if not (each.reader or each.refusal)]
_DOCUMENTS = [each for each in FORMATS if each not in _CONTAINERS]


def container_of(start: Source) -> str | None:
    """The name of the format, if it is one that holds many documents."""
    return next((each.name for each in _CONTAINERS if each.test(start)), None)


@functools.cache
def _reader(name: str) -> Callable[[Source], list[Any]]:
    return pkgutil.resolve_name(f"{__package__}.{name}")


def parse(source: Source) -> list[Any]:
    """The Documents or records in a file."""
    for each in _DOCUMENTS:
        if not each.test(source):
            continue
        if each.refusal:
            raise InputError(each.refusal)
        if found := _reader(each.reader)(source):
            source.format = each.name
            return found
    raise InputError("it holds no document")
