"""From a run of headings and paragraphs to a title and sections, whatever the format."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fastsumm.document import Document, Part, assemble
from fastsumm.headings import (
    NUMBERING,
    is_appendix,
    is_back_matter,
    is_references,
    is_summary,
    kind_of,
)
from fastsumm.languages import in_any_language

FLOAT_LABEL = in_any_language("layout.float_label")
KEYWORDS = re.compile(in_any_language("layout.keywords_label") + r"\s*[:—–]")
CAPTION = re.compile(
    rf"{FLOAT_LABEL}\s+S?[\dIVX]{{1,3}}(?:[.:]\s|\s+[|—–-]\s|\s+[A-Z][a-z])|{KEYWORDS.pattern}"
    rf"|{in_any_language('layout.note_label')}:\s"
)
_AUTHORS = re.compile(rf"\w@\w|©|\b(?:doi:|DOI|{in_any_language('layout.byline')})")
_ENDS_SENTENCE = re.compile(r"[.?!。！？][\"'”’«»)\]\d,–-]{0,12}\Z|[.?!]\s?\[[\d,\s–-]{1,30}\]\Z")
# Authors may follow a title on the next line: a line with an initial, a comma or an address.
_AFTER_TITLE = re.compile(r"[\r\n](?=[A-Z][^\r\n]{0,40}[.,@\d])")
_LOWER_WORD = re.compile(r"(?<!\S)(?!author)[a-zà-ÿ]{4,}(?!\S{0,40}@)")  # names have none
# A number, an author with initials, and a year.
REFERENCE_ENTRY = re.compile(
    r"(?:\[\d{1,3}\]|\d{1,3}\.)\s+(?:[A-Z][\w'’-]+,? [A-Z]{1,3}[.,]|(?:[A-Z]\. ?){1,3}[A-Z]\w+,)"
    r".{10,400}?\b(?:19|20)\d\d\b",
    re.S,
)
_CELL_GAP = re.compile(r"\S {3,}(?=\S)")
_LONGEST_ABSTRACT = 5000  # characters


class Block(NamedTuple):
    text: str
    level: int = 0  # 0 for a paragraph, 1 for a top heading, more for a subheading
    start: int = 0  # its offset, where the source text is kept


class Run(NamedTuple):
    heading: str
    kind: str
    blocks: list[Block]


def ends_sentence(text: str) -> bool:
    return text[-1:] == "." or bool(_ENDS_SENTENCE.search(text[-40:]))


def arrange(blocks: Sequence[Block]) -> tuple[str, list[Run]]:
    """The title, and the prose under each heading; no authors, captions or back matter."""
    blocks = _without_entries(blocks)
    kinds = {at: _kind(block.text) for at, block in enumerate(blocks) if block.level}
    named = [at for at, kind in kinds.items() if kind != "other"]
    # Some journals call their abstract a summary.
    if named and is_summary(blocks[named[0]].text):
        kinds[named[0]] = "abstract" if "introduction" in kinds.values() else "conclusion"
    opening = next((at for at, kind in kinds.items() if kind in ("abstract", "introduction")), 0)
    if any(kind != "other" for at, kind in kinds.items() if 0 < at < opening):
        opening = 0
    opening = opening or _byline_end(blocks[: named[0] + 1] if named else blocks)
    title = ""
    if len(blocks) > 1 and kinds.get(0, "other") == "other":
        first = _AFTER_TITLE.split(blocks[0].text, 1)[0].strip()
        unstopped = len(first) < 300 and first[-1] != "."
        if (blocks[0].level and not NUMBERING.match(first)) or (opening and unstopped):
            title = " ".join(first.split())
    start = max(opening, bool(title))
    kept = [b for b in blocks[bool(title) : opening] if not (b.level or _is_front_matter(b.text))]
    in_abstract = _abstract_end(blocks, kinds) - start + len(kept)
    runs = []
    for run in _runs([*kept, *blocks[start:]], in_abstract):
        if run.kind == "abstract" and sum(len(b.text) for b in run.blocks) > _LONGEST_ABSTRACT:
            # The body starts without a heading, so the abstract is the first paragraph.
            runs.append(run._replace(blocks=run.blocks[:1]))
            run = Run("", "other", run.blocks[1:])
        runs += [run] if run.blocks else []
    return title, runs


def _runs(blocks: Sequence[Block], body: int) -> list[Run]:
    """Headings before block number ``body`` belong to the abstract."""
    runs = [Run("", "other", [])]
    parents: list[tuple[int, str]] = []
    listing = False  # numbered references can look like headings
    for at, block in enumerate(blocks):
        if block.level and not CAPTION.match(block.text + " "):
            if listing and _kind(block.text) == "other" and not is_appendix(block.text):
                continue
            listing = is_references(block.text)
            parents = [p for p in parents if p[0] < block.level and p[1] != "abstract"]
            inherited = parents[-1][1] if parents else "other"
            if is_back_matter(block.text, top=inherited != "methods"):
                kind = "back"
            elif at < body:
                kind = "abstract"
            else:
                kind = inherited if inherited != "other" else kind_of(block.text)
            parents.append((block.level, "abstract" if at < body else kind))
            runs.append(Run(" ".join(block.text.split()), kind, []))
        elif not (block.level or CAPTION.match(block.text) or _is_table(block.text)):
            runs[-1].blocks.append(block)
    return [run for run in runs if run.blocks and run.kind != "back"]


def _kind(heading: str) -> str:
    return kind_of(heading) if len(heading.split()) <= 6 else "other"


def _is_front_matter(text: str) -> bool:
    return len(text) < 600 and (
        not ends_sentence(text) or bool(_AUTHORS.search(text)) or text.istitle()
    )


def _byline_end(blocks: Sequence[Block]) -> int:
    """Where the authors and their addresses end, when no heading shows it; else 0."""
    end = 0
    for at, block in enumerate(blocks):
        prose = len(block.text) >= 600 or _LOWER_WORD.search(block.text)
        if (prose and not _is_front_matter(block.text)) or at == len(blocks) - 1:
            break
        lines = block.text.splitlines()
        if any(_AUTHORS.search(line) and not _LOWER_WORD.search(line) for line in lines):
            end = at + 1
    return end


def _without_entries(blocks: Sequence[Block]) -> Sequence[Block]:
    """A numbered list of references may close a paper without a heading."""
    end = len(blocks)
    while end and REFERENCE_ENTRY.match(blocks[end - 1].text):
        end -= 1
    return blocks[: end or None]


def _is_table(text: str) -> bool:
    """Most lines have three columns or more, lined up with spaces."""
    if text[-1] == "." or "   " not in text:
        return False
    lines = text.splitlines()
    rows = sum(len(_CELL_GAP.findall(line)) > 1 for line in lines)
    return 2 * rows > len(lines) and 3 * len(_LOWER_WORD.findall(text)) < len(text.split())


def _abstract_end(blocks: Sequence[Block], kinds: dict[int, str]) -> int:
    """Where the body starts. A structured abstract has its own Background, Methods and Results."""
    start = next((at for at, kind in kinds.items() if kind == "abstract"), None)
    if start is None or any(kind != "other" for at, kind in kinds.items() if 0 < at < start):
        return 0
    seen: set[str] = set()
    size = 0
    for at in range(start + 1, len(blocks)):
        kind = kinds.get(at)
        if kind == "introduction" and seen & {"results", "conclusion", "methods"}:
            return at
        size += len(blocks[at].text)
        if size > _LONGEST_ABSTRACT:
            break
        if kind:
            seen.add(kind)
    return start + 1


def document_from(blocks: Sequence[Block], title: str = "") -> Document:
    """A Document that holds only the prose of ``blocks``."""
    found, runs = arrange(blocks)
    runs = runs or [Run("", "other", list(blocks))]  # short lines only: better those than nothing
    parts = (Part(run.heading, run.kind, [b.text for b in run.blocks]) for run in runs)
    return assemble(parts, title=title or found)


def body_from(blocks: Sequence[Block], title: str, abstract: list[str]) -> Document:
    """The same, for a format that has set the title and the abstract apart itself."""
    parts = [Part(run.heading, run.kind, [b.text for b in run.blocks]) for run in _runs(blocks, 0)]
    return assemble([Part("Abstract", "abstract", abstract), *parts], title=title)
