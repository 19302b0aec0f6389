"""The DOI and the like, where a PDF states them as its own."""

import re

from fastsumm.headings import is_references
from fastsumm.languages import in_any_language
from fastsumm.metadata import Metadata, stated
from fastsumm.readers.pdf.lines import Page
from fastsumm.readers.pdf.pages import Pdf

_CITE_AS = re.compile(in_any_language("boilerplate.cite_as"), re.I)
_DOI = re.compile(r"10\.\d{4,9}/[^\s⟨⟩〈〉\"]{1,200}")
_LABEL = r"(?i:(?:doi|digital object identifier)\W{0,3})?(?:(?:https?://)?(?:dx\.)?doi\.org/)?"
_ALONE = re.compile(_LABEL + _DOI.pattern)
_NOT_A_PAPER = re.compile(r"(?i)zenodo|dryad|figshare|osf\.io|/dvn/|\(issn\)|^10\.13039/")
_NOTE = re.compile(r"et al\b|^\W?\d{1,3}\W?\s?[A-Z][a-z.]|\b[A-Z][a-z]+,? [A-Z]{1,2}[.,]")
_ARXIV_STAMP = re.compile(r"arXiv:(\S{9,30}v\d+)\s+(?:\[[\w.-]{2,30}\]\s+)?\d\d? \w{3} (\d{4})")
# The subject that publishers write: "Journal of Rivers, 12 (2016) 1-9. doi:10.1234/5".
_SUBJECT = re.compile(r"([^\d,;:]{3,100}?)[,.]? ?(?:(?:\d{1,3} \()?((?:19|20)\d\d)\b|\d|doi:)")
_MARGIN = 0.13  # of a page's height


def metadata_of(pdf: Pdf, covers: int) -> Metadata:
    """``covers`` is the number of pages before the paper's first."""
    entries = pdf.information
    subject = entries["Subject"] if len(entries["Subject"]) < 200 else ""  # or it is the abstract
    cited = _SUBJECT.match(subject) if _DOI.search(subject) else None
    if cited and re.search(r"(?i)\bdoi\b|http", cited[1]):
        cited = None
    stamp = _ARXIV_STAMP.search(pdf.first_text)
    dois = _dois(" ".join([entries["doi"], entries["DOI"], entries["WPS-ARTICLEDOI"], subject]))
    dois = dois or _printed(pdf.pages[covers : covers + 3])
    dois = dois or [
        doi for page in pdf.pages[:covers] for line in page.lines for doi in _dois(line.text)
    ]
    return stated(
        doi=dois[0] if dois else None,
        arxiv=stamp and stamp[1],
        year=(cited and cited[2]) or (stamp and stamp[2]),
        journal=cited and cited[1],
        language=entries["Lang"],
    )


def _dois(text: str) -> list[str]:
    found = []
    for match in _DOI.finditer(text):
        doi = match[0].rstrip(".,;]")
        # HAL's angle brackets come out as the ligature ff.
        doi = doi.removesuffix("ff") if text.endswith("ff", 0, match.start()) else doi
        found.append(doi[:-1] if doi.endswith(")") and "(" not in doi else doi)
    return [doi for doi in found if not _NOT_A_PAPER.search(doi) and doi[-1] not in "-/"]


def _printed(pages: list[Page]) -> list[str]:
    """The first page's DOI: in a running head, in its imprint or on a line of its own."""
    running = {
        doi
        for page in pages[1:]
        for line in page.lines
        if _in_margin(line.y, page)
        for doi in _dois(line.text)
    }
    page = pages[0]
    found: list[str] = []
    end = min((line.y for line in page.lines if is_references(line.text[:40])), default=page.height)
    for at, line in enumerate(page.lines):
        if not (dois := _dois(line.text)):
            continue
        if dois[0] in running and _in_margin(line.y, page):
            return dois[:1]
        block = [
            other.text
            for other in page.lines[max(at - 5, 0) : at]
            if 0 < line.y - other.y < 7 * line.size and abs(other.left - line.left) < 3 * line.size
        ]
        around = [*block[-2:], line.text]
        if line.y > end:
            continue
        if any(map(_CITE_AS.search, [*block, line.text])):
            found += dois
        elif not any(map(_NOTE.search, around)) or line.text.startswith("DOI"):
            labelled = _ALONE.fullmatch(line.text) and not (block and _runs_on(block[-1]))
            imprint = _in_margin(line.y, page) or re.search(r"\((?:19|20)\d\d\) ?\d+:\d", line.text)
            if labelled or (imprint and not _runs_on(line.text.partition("10.")[0])):
                found += dois
    # One that a line's end cut short is the start of the whole one.
    whole = max(found, key=len, default="")
    return [whole] if whole and all(whole.startswith(doi) for doi in found) else []


def _in_margin(y: float, page: Page) -> bool:
    return not _MARGIN * page.height < y < (1 - _MARGIN) * page.height


def _runs_on(text: str) -> bool:
    """Words of a sentence, which may cite a DOI, unlike a journal's name or a server's stamp."""
    lower = sum(word.isalpha() and word.islower() for word in text.split()[-8:])
    return lower > 3 and not text.endswith(".")
