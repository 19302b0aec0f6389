"""Each page's text as PDFium gives it, with no regard to layout."""

import contextlib

from fastsumm.extras import require
from fastsumm.readers.pdf.pages import LOCK


def page_texts(data: bytes) -> list[str]:
    """Of a PDF that is known to open."""
    pdfium, texts = require("pypdfium2", "pdf", "reading a PDF"), []
    with LOCK, contextlib.closing(pdfium.PdfDocument(data)) as document:
        for number in range(len(document)):
            with (
                contextlib.suppress(pdfium.PdfiumError),
                contextlib.closing(document[number]) as page,
            ):
                texts.append(page.get_textpage().get_text_range(errors="replace"))
    return texts
