"""Word's DOCX: its paragraphs, without tables, text boxes, captions or deleted text."""

import dataclasses
import io
import itertools
import posixpath
import re
import urllib.parse
import zipfile
from collections.abc import Iterator

from lxml import etree

from fastsumm import limits, metadata
from fastsumm.document import Document
from fastsumm.errors import InputError, first_line
from fastsumm.headings import numbered_level, standard_level
from fastsumm.readers.citation_marks import bracketed, marked
from fastsumm.readers.compression import DAMAGE
from fastsumm.readers.docx_styles import Look, Styles, attribute
from fastsumm.readers.reference_lists import without_references
from fastsumm.readers.source import Element, Source
from fastsumm.readers.superscripts import subscript, superscript
from fastsumm.readers.symbol_font import as_drawn
from fastsumm.text.alphabet import readable
from fastsumm.text.outline import CAPTION, Block, body_from, document_from, ends_sentence
from fastsumm.text.structure import ABSTRACT_LABEL, blocks_of

_ASIDE = ("txbxContent", "del", "moveFrom", "oMathPara", "Fallback", "rt")
_NO_PROSE = re.compile(r"caption|bibliography|toc \d|author|affiliation|source code")
_TITLE = re.compile(r"(?:(?:paper|article|manuscript)[ _]?|.*\d_)?title")
_ABSTRACT_STYLE = re.compile(r"(?:.*\d_)?abstract(?: ?text)?")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_MATH_MARKS = {"sup": "^", "sub": "_", "den": "/"}
# The fields that EndNote, Zotero, Mendeley, Citavi and Word itself write.
_CITING_FIELD = re.compile(r"EN\.CITE|CITATION|ZOTERO_ITEM|Citavi|_ENREF|NOTEREF")
_LONGEST_SHIFTED = 30  # characters; more is a line that was moved as a whole
_LONG_CELL, _LONGEST_ADDRESS, _LONGEST_FRONT = 200, 1000, 7000  # characters
_CITATION = 2  # beside 1 for a superscript, and -1 for a subscript


def read_docx(source: Source) -> list[Document]:
    body, styles, core = _parts(source.data)
    etree.strip_elements(body, *_ASIDE)
    title = ""
    blocks: list[Block] = []
    styled_abstract: list[int] = []
    for paragraph in _paragraphs(body):
        style, (text, bold) = styles.name(styles.of(paragraph)), _text(paragraph, styles)
        if _TITLE.fullmatch(style):
            title = title or text
        elif text and not _NO_PROSE.search(style):
            level = _level(text, style, styles.outline_level(paragraph), bold)
            start = len(blocks)
            run_in = not level and re.match(ABSTRACT_LABEL, text)
            blocks += blocks_of(text) if run_in else [Block(text, level)]
            if _ABSTRACT_STYLE.fullmatch(style):
                styled_abstract += range(start, len(blocks))
    document = _document(blocks, title, styled_abstract)
    if core is not None:  # its dates are those of the file, not of the paper
        stated = metadata.stated(
            doi=core.findtext("identifier"), language=core.findtext("language")
        )
        document = dataclasses.replace(document, metadata=stated)
    if next(body.iter("altChunk"), None) is not None:
        warning = "text that is embedded in another format was left out; save it again from Word"
        source.warnings.append(warning)
    return [document]


def _document(blocks: list[Block], title: str, styled_abstract: list[int]) -> Document:
    """Templates give the abstract a style, and often no heading. Only authors come before it."""
    prose = [
        at for at in styled_abstract if not blocks[at].level and not CAPTION.match(blocks[at].text)
    ]
    if title and prose and sum(len(b.text) for b in blocks[: prose[-1] + 1]) < _LONGEST_FRONT:
        body = without_references(list(itertools.dropwhile(_is_address, blocks[prose[-1] + 1 :])))
        return body_from(body, title, [blocks[at].text for at in prose])
    return document_from(without_references(blocks), title)


def _is_address(block: Block) -> bool:
    text = block.text
    return not block.level and len(text) < _LONGEST_ADDRESS and not ends_sentence(text)


def _parts(data: bytes) -> tuple[Element, Styles, Element]:
    """The main part, its styles and the file's properties, wherever the package puts them."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            package = _relationships(archive, "")
            main = package.get("officeDocument", "word/document.xml")
            body = _part(archive, main)
            if body is None or body.tag != "document":
                raise InputError("it is no Word document; save it as DOCX, PDF or CSV")
            styles = _part(archive, _relationships(archive, main).get("styles", "word/styles.xml"))
            core = _part(archive, package.get("core-properties", "docProps/core.xml"))
    except InputError:
        raise
    except (*DAMAGE, RuntimeError) as error:
        raise InputError(f"the DOCX is damaged or cut off ({first_line(error)})") from error
    return body, Styles(styles), core


def _part(archive: zipfile.ZipFile, name: str) -> Element:
    for entry in archive.infolist():
        if entry.filename.replace("\\", "/").lower() == name.lower() and entry.file_size:
            with archive.open(entry) as member:
                return Source(limits.read_bounded(member)).root
    return None


def _relationships(archive: zipfile.ZipFile, owner: str) -> dict[str, str]:
    """The parts that ``owner`` points to, by the last word of their type."""
    folder, name = posixpath.split(owner)
    root = _part(archive, posixpath.join(folder, "_rels", f"{name}.rels"))
    found = {}
    for link in () if root is None else root.iter("Relationship"):
        target = posixpath.join("/", folder, urllib.parse.unquote(link.get("Target", "")))
        found[link.get("Type", "").rpartition("/")[2]] = posixpath.normpath(target).lstrip("/")
    return found


def _paragraphs(body: Element) -> Iterator[Element]:
    """Tables are left out, but for those that lay out the page: they hold most of the prose."""
    tables = [table for table in body.iter("tbl") if next(table.iterancestors("tbl"), None) is None]
    outside = _size(body) - sum(map(_size, tables))
    prose = [sum(n for n in map(_size, table.iter("p")) if n > _LONG_CELL) for table in tables]
    is_layout = sum(prose) > 4 * outside
    for table, size in zip(tables, prose, strict=True):
        if outside and not (is_layout and size):
            table.clear()
    return iter(body.iter("p"))


def _size(element: Element) -> int:
    return sum(len((text.text or "").strip()) for text in element.iter("t"))


def _text(paragraph: Element, styles: Styles) -> tuple[str, bool]:
    """The text, and whether all of it is bold."""
    pieces, bold = [""], True
    # Word splits runs anywhere.
    for shift, runs in itertools.groupby(_runs(paragraph, styles), lambda run: run[0]):
        texts = []
        for _, text, look in runs:
            texts.append(text)
            bold = bold and (look.bold or text.isspace())
        text, before = "".join(texts), pieces[-1][-1:]
        if shift == _CITATION and marked(text) != text:
            text = marked(text)
        elif shift:
            text = superscript(text, before) if shift > 0 else subscript(text, before)
        pieces.append(text)
    return bracketed(readable("".join(pieces))), bold


def _runs(paragraph: Element, styles: Styles) -> Iterator[tuple[int, str, Look]]:
    """Each visible run's shift from the baseline, text and look."""
    style = styles.of(paragraph)
    fields: list[bool] = []  # for each open field, whether it is a citation
    for run in paragraph.iter("r", "fldChar", "instrText", *_MATH_MARKS):
        if (tag := run.tag) == "r":
            look = styles.look(run, style)
            if not look.hidden and (text := _characters(run, look)):
                shift = look.aligned or (look.moved if len(text) <= _LONGEST_SHIFTED else 0)
                cites = shift > 0 and (fields[-1:] == [True] or _is_link(run.getparent()))
                yield _CITATION if cites else shift, text, look
        elif tag == "instrText":
            if fields and _CITING_FIELD.search(run.text or ""):
                fields[-1] = True
        elif tag == "fldChar":
            if (kind := attribute(run, "fldCharType")) == "begin":
                fields.append(fields[-1:] == [True])
            elif kind == "end":
                del fields[-1:]
        elif next(run.iter("t"), None) is not None:
            yield 0, _MATH_MARKS[tag], Look(bold=True)


def _is_link(parent: Element) -> bool:
    return parent.tag == "hyperlink" or bool(_CITING_FIELD.search(attribute(parent, "instr")))


def _characters(run: Element, look: Look) -> str:
    pieces = []
    for each in run:
        if each.tag == "t":
            text = each.text or ""
            if look.font == look.other_font or not look.other_font or text.isascii():
                pieces.append(as_drawn(text, look.font))
            else:
                pieces += (as_drawn(c, look.font if c < "\x80" else look.other_font) for c in text)
        elif each.tag == "sym":
            pieces.append(_symbol(attribute(each, "char"), attribute(each, "font")))
        else:
            pieces.append(_CHARACTERS.get(each.tag, ""))
    return "".join(pieces)


def _symbol(digits: str, font: str) -> str:
    code = int(digits, 16) if re.fullmatch("[0-9A-Fa-f]{2,4}", digits) else 0
    if code < 0x20 or 0xD800 <= code < 0xE000:
        return ""
    moved = code < 0x100 and re.match("symbol|w(?:ing|eb)dings", font, re.I)
    return as_drawn(chr(code + 0xF000 if moved else code), font)


def _level(text: str, style: str, outline: int, bold: bool) -> int:
    if found := re.search(r"heading ?([1-9])$", style):  # publishers' templates add a prefix
        return int(found[1])
    if len(text) > 120:
        return 0
    if outline:
        return outline
    if ends_sentence(text):
        return standard_level(text) if bold else 0
    return standard_level(text) or numbered_level(text) or (3 if bold else 0)
