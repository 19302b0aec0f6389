"""Word's DOCX: its paragraphs, without tables, text boxes, captions or deleted text."""

import io
import re
import zipfile

from fastsumm import limits
from fastsumm.document import Document
from fastsumm.errors import InputError, first_line
from fastsumm.readers import markup
from fastsumm.readers.compression import DAMAGE
from fastsumm.readers.markup import Element
from fastsumm.readers.outline import Block, document_from, ends_sentence
from fastsumm.readers.plain import numbered_level, standard_level
from fastsumm.text.alphabet import readable

_ASIDE = ("tbl", "txbxContent", "del", "moveFrom", "oMathPara", "Fallback")
_NO_PROSE = re.compile(r"caption|bibliography|toc \d|author|source code")
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}


def read_docx(data: bytes) -> Document:
    body, styles = _part(data, "word/document.xml"), _part(data, "word/styles.xml")
    if body is None:
        raise InputError("an Office file that is no Word document; save it as DOCX or CSV")
    # Style ids are translated, their names are not.
    names = {
        _attribute(style, "styleId"): _attribute(style.find("name"), "val").lower()
        for style in (() if styles is None else styles.iter("style"))
    }
    for aside in list(body.iter(*_ASIDE)):
        if (parent := aside.getparent()) is not None:
            parent.remove(aside)
    title, blocks = "", []
    for paragraph in body.iter("p"):
        style = _attribute(paragraph.find("pPr/pStyle"), "val")
        style, text = names.get(style, style.lower()), _text(paragraph)
        if style == "title":
            title = title or text
        elif text and not _NO_PROSE.search(style):
            blocks.append(Block(text, _level(paragraph, style, text)))
    return document_from(blocks, title)


def _part(data: bytes, name: str) -> Element:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if name not in archive.namelist():
                return None
            with archive.open(name) as member:
                return markup.parse(limits.read_bounded(member))
    except (*DAMAGE, RuntimeError) as error:
        raise InputError(f"the DOCX is damaged or cut off ({first_line(error)})") from error


def _attribute(element: Element, name: str) -> str:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), "")


def _text(paragraph: Element) -> str:
    pieces, was_raised = [], False
    for run in paragraph.iter("r"):
        text = "".join((e.text or "") if e.tag == "t" else _CHARACTERS.get(e.tag, "") for e in run)
        raised = _attribute(run.find("rPr/vertAlign"), "val") == "superscript"
        opens = raised and not was_raised and text.lstrip("-−")[:1].isdigit()
        pieces.append(f"^{text}" if opens else text)
        was_raised = raised
    return readable("".join(pieces))


def _level(paragraph: Element, style: str, text: str) -> int:
    if found := re.fullmatch(r"heading ?([1-9])", style):
        return int(found[1])
    if len(text) > 120 or ends_sentence(text):
        return 0
    bold = all(run.find("rPr/b") is not None for run in paragraph.iter("r") if run.findtext("t"))
    return standard_level(text) or numbered_level(text) or (3 if bold else 0)
