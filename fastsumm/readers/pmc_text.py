"""PubMed Central's bulk text: a line for each element, in parts that ``==== Body`` and so on open.

Older files run the elements of the front together, without even a space.
"""

import dataclasses
import itertools
import re

from fastsumm.document import Document
from fastsumm.headings import is_back_matter, numbered_level, standard_level
from fastsumm.languages import in_any_language
from fastsumm.metadata import Metadata, stated
from fastsumm.text.blocks import (
    CAPTION,
    FLOAT_LABEL,
    NOTICE,
    Block,
    ends_sentence,
    is_dense,
    is_prose,
)
from fastsumm.text.outline import body_from
from fastsumm.text.structure import blocks_of

_PART = re.compile(r"^==== (Front|Body|Refs)[ \t]*$", re.M)
_OPENING = re.compile(r"\s*+==== (?:Front|Body)[ \t]*\n")
_DOI = re.compile(r"10\.\d{4,5}/[^\s]+?(?=[A-Z][a-z]{2}|\s|\Z)")
_ISSN = re.compile(r"\d{4}-\d{3}[\dX]")
_YEAR = re.compile(r"(?<!\d)\d{1,2} ((?:19|20)\d\d)(?= \d|\n)")
_SEAM = re.compile(r"(?:(?<=[a-z]{3})|(?<=[)?]))(?=[A-Z])|\n")  # between two elements
_SENTENCE_SEAM = re.compile(r"(?<=[A-Za-z)/]{2}\.)(?=[A-Z][a-z]* )")
_AUTHOR = re.compile(r"^.*(?:@|orcid\.org|[a-z] \d{1,2}$)|^.+\n\n?\d|^\d{1,2} ?[A-Zg]\w+.*,", re.M)
_LICENCE = re.compile(rf"©|creativecommons|{in_any_language('layout.licence')}")
_FLOAT = re.compile(rf"{FLOAT_LABEL}\s*S?\d{{1,3}}[.:]?\s*\Z")
_FORMULA = re.compile(
    r"\\documentclass\[.{0,600}?\\begin\{document\}(.{0,2000}?)\\end\{document\}", re.S
)
# Older files break a line between two elements that touch, as italics and bold type may.
_INNER_BREAK = re.compile(r"(?<=[^\s.:])\n(?=[a-zα-ω]{1,2}[ ,.)\n]|[,;.)])")
_PANEL = re.compile(r"\([A-Za-z](?:\)|[–,-]| and )")
_LABELLED = re.compile(r"([A-Z][^.:]{3,40})[.:] ")
_LONGEST_FRONT = 100_000
_CLOSING_LINES = 15  # where thanks and declarations stand without a heading


def is_pmc_text(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_pmc_text(text: str) -> Document:
    pieces = _PART.split(text, 3)
    parts = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    front = _formulas(parts.get("Front", "")[:_LONGEST_FRONT]).strip()
    body = _formulas(parts.get("Body", "")).strip()
    body = re.sub(r"\Apmc(?![a-z]{2})\s*", "", body)  # newer files put it before the first word
    blocks = blocks_of(body) if is_dense(body) else _blocks(body)
    document = body_from(blocks, _title(front), _abstract(front))
    return dataclasses.replace(document, metadata=_metadata(front))


def _formulas(text: str) -> str:
    """Each comes as a whole LaTeX document."""
    return _FORMULA.sub(lambda found: " ".join(found[1].strip("$ \n").split()), text)


def _metadata(front: str) -> Metadata:
    head = front[:1500]
    doi, issn, year = _DOI.search(head), _ISSN.search(head), _YEAR.search(front)
    names = head[: issn.start()].strip().split("\n") if issn else [""]
    if len(names) == 1:  # run together: only a name that is given twice can be told apart
        twice = re.match(r"(.{3,80}?)\1", names[0])
        names = [twice[1] if twice else ""]
    ids = head[issn.end() : doi.start()] if issn and doi else ""
    pmid = re.search(r"\n\n(\d{7,8})\n", ids)
    return stated(
        doi=doi and doi[0], pmid=pmid and pmid[1], year=year and year[1], journal=names[-1]
    )


def _title(front: str) -> str:
    """The longest element between the identifiers and the authors; the others are subjects."""
    head = front[:4000]
    mark = _DOI.search(head, 0, 1500) or _ISSN.search(head)
    rest = head[mark.end() :] if mark else head
    if rest[:1] != "\n" and mark:
        rest = re.split(r"\S*@|\n\d|(?<=[a-z] )\d{1,2}(?=[A-Z\d]?[A-Z][a-z])", rest[:1000])[0]
        elements = _SEAM.split(rest.replace("\n", " "))
    else:
        author = _AUTHOR.search(rest, rest.find(" "))
        elements = rest[: author.start() if author else 600].split("\n")
    return " ".join(max(elements, key=lambda element: len(element.split())).split())


def _abstract(front: str) -> list[str]:
    """The prose after the licence, as far as the keywords."""
    paragraphs: list[str] = []
    for line in filter(None, map(str.strip, front.split("\n"))):
        if _LICENCE.search(line):
            if sum(map(len, paragraphs)) > 500:
                break
            paragraphs, line = [], _SENTENCE_SEAM.split(line)[-1]
            if _LICENCE.search(line) or len(line) < 300:
                continue
        if paragraphs and is_back_matter(line):
            break
        if ends_sentence(line) and is_prose(line) and not NOTICE.search(line):
            paragraphs.append(line)
    return paragraphs


def _blocks(body: str) -> list[Block]:
    blocks = []
    floating = False  # a legend or a table's notes follow without an empty line
    panels = False  # but a legend's panels may have a paragraph each
    body = _INNER_BREAK.sub("", body)
    for raw, after in itertools.pairwise([*body.split("\n"), ""]):
        line = raw.strip()
        if not line:
            floating = False
        elif (
            CAPTION.match(line)
            or _FLOAT.match(line)
            or "\t" in raw.lstrip(" •\t0123456789.")
            or raw.count("\t") > 1
        ):
            floating = panels = True
        elif panels and _PANEL.match(line):
            continue
        elif level := _level(line, bool(after.strip())):
            if not floating or level < 3 or not ends_sentence(line):
                blocks.append(Block(line, level))
                floating = floating and "\t" in after
        elif not floating:
            blocks.append(Block(line))
            panels = False
    closing = max(1, len(blocks) - _CLOSING_LINES)
    return blocks[:closing] + [b for b in blocks[closing:] if b.level or not _is_note(b.text)]


def _level(line: str, attached: bool) -> int:
    """In older files a subheading may end with a stop, and only it has a line right below."""
    if len(line) > 200 or (line[-1] in ",;:" and not standard_level(line)):
        return 0
    if ends_sentence(line) and not (attached and len(line.split()) < 10):
        return standard_level(line)
    return standard_level(line) or numbered_level(line) or (3 if len(line.split()) < 25 else 0)


def _is_note(text: str) -> bool:
    label = _LABELLED.match(text)
    notice = NOTICE.search(text, 0, 120) or _LICENCE.search(text, 0, 200)
    return bool(notice or (label and is_back_matter(label[1])))
