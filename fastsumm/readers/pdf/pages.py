"""Open a PDF with PDFium, and read its pages and what it says of itself."""

import ctypes
import threading
from typing import Any, NamedTuple

from fastsumm.errors import InputError
from fastsumm.extras import require
from fastsumm.limits import PDF_PAGES
from fastsumm.readers.pdf.characters import Characters, Word
from fastsumm.readers.pdf.line_numbers import without_line_numbers
from fastsumm.readers.pdf.lines import Page, lines_of

LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents
_PASSWORD, _SECURITY = 4, 5  # PDFium's error codes
_ENTRIES = ("Title", "Subject", "doi", "DOI", "WPS-ARTICLEDOI")


class Pdf(NamedTuple):
    pages: list[Page]
    information: dict[str, str]  # the entries of the document information, and "Lang"
    first_text: str  # of the first page, with its turned text
    scanned: int  # pages that show something, but have no text
    hidden: int  # words that cannot be seen


class _Read(NamedTuple):
    words: list[Word]
    height: float = 0.0
    text: str = ""
    empty: bool = False
    hidden: int = 0


def opened(data: bytes) -> Pdf:
    """Every page; one that cannot be read has no lines."""
    pdfium = require("pypdfium2", "pdf", "reading a PDF")
    with LOCK:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if pdfium.raw.FPDF_GetLastError() in (_PASSWORD, _SECURITY) and b"/Encrypt" in data:
                raise InputError("the PDF is encrypted; save a copy without a password") from error
            raise InputError("the PDF is damaged or incomplete; get a fresh copy") from error
        try:
            PDF_PAGES.check(len(document))
            read = [_page(pdfium, document, number) for number in range(len(document))]
            information = _information(pdfium.raw, document.raw)
        finally:
            document.close()
    if not any(page.height for page in read):
        raise InputError("the PDF is damaged: no page can be opened; get a fresh copy")
    words = without_line_numbers([page.words for page in read])
    return Pdf(
        [Page(lines_of(own), page.height) for own, page in zip(words, read, strict=True)],
        information,
        read[0].text,
        scanned=sum(not (page.words or page.empty) for page in read),
        hidden=sum(page.hidden for page in read),
    )


def _page(pdfium: Any, document: Any, number: int) -> _Read:
    try:
        page = document[number]
        text = page.get_textpage()
    except pdfium.PdfiumError:
        return _Read([])
    try:
        characters = Characters(pdfium.raw, page, text.raw)
        words = characters.words()
        empty = not pdfium.raw.FPDFPage_CountObjects(page.raw)
        first_text = "" if number else characters.text
        return _Read(words, characters.height, first_text, empty, characters.hidden)
    finally:
        text.close()
        page.close()


def _information(raw: Any, document: Any) -> dict[str, str]:
    def text(getter: Any, *key: bytes) -> str:
        units = (ctypes.c_ushort * 1024)()  # PDFium leaves it empty for a longer value
        getter(document, *key, units, ctypes.sizeof(units))
        return bytes(units).decode("utf-16-le", "ignore").partition("\0")[0].strip()

    entries = {key: text(raw.FPDF_GetMetaText, key.encode()) for key in _ENTRIES}
    return entries | {"Lang": text(raw.FPDFCatalog_GetLanguage)}
