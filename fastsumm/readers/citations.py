"""The sentences in which one JATS article cites a given paper."""

import re

from fastsumm.document import Document
from fastsumm.readers.jats import PROSE
from fastsumm.readers.source import Element
from fastsumm.text.sentences import split_sentences

_MARK = "\U0010fffd"  # private use: follows each citation of the paper while prose is gathered
_DOI = re.compile(r"10\.\d{4,9}/[^\s\"]+")
_DASH = re.compile(r"\s*[\])]?\s*[-‐‑–—−]+\s*[\[(]?\s*")
_NUMBERS = re.compile(r"[\[(]?[\d\s,;‐‑–—−-]+[\])]?")
_RANGE = re.compile(r"(\d{1,5})(?:\s*[-‐‑–—−]+\s*(\d{1,5}))?")
_DISTINCTIVE = 30  # letters of a title that may be looked for anywhere in a reference


def citing_sentences(paper: Document, article: Element) -> list[str] | None:
    """None when the article's reference list does not hold the paper. Marks ``article``."""
    references = article.findall("back//ref") or article.findall("body//ref")
    wanted = {at for at, reference in enumerate(references) if _is_paper(reference, paper)}
    if not wanted:
        return None
    places = {e.get("id"): at for at, ref in enumerate(references) for e in ref.iter("*")}
    labels = {int(n[0]) for at in wanted if (n := re.search(r"\d{1,5}", _label(references, at)))}
    links = [x for x in article.iterfind("body//xref") if x.get("rid", "").strip()]
    cited = {x: [places[rid] for rid in x.get("rid").split() if rid in places] for x in links}
    marked = [x for x in links if cited[x] and _cites(x, cited, wanted, labels)]
    for link in marked:
        link.tail = _MARK + (link.tail or "")
    found = []
    for paragraph in PROSE.paragraphs(article.find("body")):
        first, *pieces = paragraph.split(_MARK)
        text, ends = first, []
        for piece in pieces:
            ends.append(len(text.rstrip()))
            text += piece
        if ends:
            found += [text[a:b] for a, b in split_sentences(text) if any(a < e <= b for e in ends)]
    return found


def _label(references: list[Element], at: int) -> str:
    return references[at].findtext("label") or str(at + 1)


def _cites(
    link: Element, cited: dict[Element, list[int]], wanted: set[int], labels: set[int]
) -> bool:
    if wanted.intersection(cited[link]):
        return True
    after = link.getnext()  # <xref>3</xref>-<xref>7</xref>
    if cited.get(after) and _DASH.fullmatch(link.tail or ""):
        return any(cited[link][-1] < at < cited[after][0] for at in wanted)
    text = "".join(link.itertext()).strip()  # <xref>3-7</xref>, or <xref>3</xref>-7
    if open_range := re.match(r"[-‐‑–—−]\d{1,5}", link.tail or ""):
        text += open_range[0]
    if not _NUMBERS.fullmatch(text) or text.strip("[]()").isdigit():
        return False
    ranges = [(int(low), int(high or low)) for low, high in _RANGE.findall(text)]
    return any(low <= label <= high for low, high in ranges for label in labels)


def _is_paper(reference: Element, paper: Document) -> bool:
    """By DOI or PMID; by title only where neither of those says that it is another paper."""
    own = paper.metadata
    links = [value for e in reference.iter("ext-link", "uri") for value in e.attrib.values()]
    text = " ".join([*reference.itertext(), *links])
    stated = {
        "doi": {doi.rstrip(".,;").lower() for doi in _DOI.findall(text)},
        "pmid": {(e.text or "").strip() for e in reference.iterfind(".//*[@pub-id-type='pmid']")},
    }
    if shared := [kind for kind, values in stated.items() if values and kind in own]:
        return any(str(own[kind]).lower() in stated[kind] for kind in shared)
    title = _letters(paper.title)
    if (named := reference.find(".//article-title")) is not None:
        return bool(title) and title == _letters("".join(named.itertext()))
    return len(title) >= _DISTINCTIVE and title in _letters(text)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
