"""Word's DOCX: its paragraphs, without tables, text boxes, captions or deleted text."""

import io
import itertools
import re
import zipfile

from fastsumm import limits
from fastsumm.document import Document
from fastsumm.errors import InputError, first_line
from fastsumm.headings import numbered_level, standard_level
from fastsumm.readers.compression import DAMAGE
from fastsumm.readers.markup import Element
from fastsumm.readers.source import Source
from fastsumm.readers.superscripts import superscript
from fastsumm.text.alphabet import readable
from fastsumm.text.outline import Block, document_from, ends_sentence
from fastsumm.text.structure import ABSTRACT_LABEL, blocks_of

_ASIDE = ("txbxContent", "del", "moveFrom", "oMathPara", "Fallback")
_NO_PROSE = re.compile(r"caption|bibliography|toc \d|author|source code")
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# The Symbol font draws other characters than the ones that its codes stand for.
_SYMBOLS = str.maketrans(
    "abcdefghiklmnopqrstuwxyzDFGLPQSWXY£³´¸¹»¢®¥",
    "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ≤≥×÷≠≈′→∞",
)
_MATH_MARKS = {"sup": "^", "sub": "_", "den": "/"}


def read_docx(source: Source) -> list[Document]:
    body, styles = _part(source.data, "word/document.xml"), _part(source.data, "word/styles.xml")
    if body is None:
        raise InputError("it is no Word document; save it as DOCX, PDF or CSV")
    # Style ids are translated, their names are not.
    names = {
        _attribute(style, "styleId"): _attribute(style.find("name"), "val").lower()
        for style in (() if styles is None else styles.iter("style"))
    }
    for aside in list(body.iter(*_ASIDE)):
        if (parent := aside.getparent()) is not None:
            parent.remove(aside)
    paragraphs = body.xpath(".//p[not(ancestor::tbl)]")
    if not any(map(_text, paragraphs)):  # the table is the page's layout
        paragraphs = body.iter("p")
    title, blocks = "", []
    for paragraph in paragraphs:
        style = _attribute(paragraph.find("pPr/pStyle"), "val")
        style, text = names.get(style, style.lower()), _text(paragraph)
        if style == "title":
            title = title or text
        elif text and not _NO_PROSE.search(style):
            level = _level(paragraph, style, text)
            run_in = not level and re.match(ABSTRACT_LABEL, text)
            blocks += blocks_of(text) if run_in else [Block(text, level)]
    return [document_from(blocks, title)]


def _part(data: bytes, name: str) -> Element:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if name not in archive.namelist():
                return None
            with archive.open(name) as member:
                return Source(limits.read_bounded(member)).root
    except (*DAMAGE, RuntimeError) as error:
        raise InputError(f"the DOCX is damaged or cut off ({first_line(error)})") from error


def _attribute(element: Element, name: str) -> str:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), "")


def _is_set(run: Element, name: str) -> bool:
    switch = run.find(f"rPr/{name}")
    return switch is not None and _attribute(switch, "val") not in ("0", "false", "off")


def _is_raised(run: Element) -> bool:
    return _attribute(run.find("rPr/vertAlign"), "val") == "superscript"


def _text(paragraph: Element) -> str:
    runs = [e for e in paragraph.iter("r", *_MATH_MARKS) if not _is_set(e, "vanish")]
    text = ""
    for is_raised, group in itertools.groupby(runs, _is_raised):  # Word splits runs anywhere
        piece = "".join(map(_characters, group))
        text += superscript(piece, text[-1:]) if is_raised else piece
    return readable(text)


def _characters(run: Element) -> str:
    if run.tag != "r":
        return _MATH_MARKS[run.tag] if run.find(".//t") is not None else ""
    pieces = []
    for child in run:
        code = _attribute(child, "char")[-2:] if _attribute(child, "font") == "Symbol" else ""
        if re.fullmatch("[2-9A-Fa-f][0-9A-Fa-f]", code):
            pieces.append(chr(int(code, 16)).translate(_SYMBOLS))
        else:
            pieces.append(
                (child.text or "") if child.tag == "t" else _CHARACTERS.get(child.tag, "")
            )
    return "".join(pieces)


def _level(paragraph: Element, style: str, text: str) -> int:
    if found := re.search(r"heading ?([1-9])$", style):  # publishers' templates add a prefix
        return int(found[1])
    if len(text) > 120:
        return 0
    bold = all(_is_set(run, "b") for run in paragraph.iter("r") if run.findtext("t", "").strip())
    if re.fullmatch("[0-8]", outline := _attribute(paragraph.find("pPr/outlineLvl"), "val")):
        return int(outline) + 1
    if ends_sentence(text):
        return standard_level(text) if bold else 0
    return standard_level(text) or numbered_level(text) or (3 if bold else 0)
