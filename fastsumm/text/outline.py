"""From a run of headings and paragraphs to a title and sections, whatever the format."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fastsumm.document import Document, Part, assemble
from fastsumm.headings import NUMBERING, is_back_matter, is_summary, kind_of
from fastsumm.languages import in_any_language
from fastsumm.text.back_matter import back_matter_end
from fastsumm.text.blocks import (
    CAPTION,
    FLOAT_LABEL,
    KEYWORDS,
    LOWER_WORD,
    REFERENCE_ENTRY,
    Block,
    ends_sentence,
    is_table,
)

__all__ = [
    "CAPTION",
    "FLOAT_LABEL",
    "KEYWORDS",
    "REFERENCE_ENTRY",
    "Block",
    "arrange",
    "body_from",
    "document_from",
    "ends_sentence",
]

_AUTHORS = re.compile(rf"\w@\w|©|\b(?:doi:|DOI|{in_any_language('layout.byline')})")
# Authors may follow a title on the next line: a line with an initial, a comma or an address.
_AFTER_TITLE = re.compile(r"[\r\n](?=[A-Z][^\r\n]{0,40}[.,@\d])")
_LONGEST_ABSTRACT = 5000  # characters


class Run(NamedTuple):
    heading: str
    kind: str
    blocks: list[Block]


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
    front = (b for run in _runs(blocks[bool(title) : opening], 0) for b in run.blocks)
    kept = [block for block in front if not _is_front_matter(block.text)]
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
    skipped, closed = 0, False  # where back matter ends; whether the paper has had its ending
    for at, block in enumerate(blocks):
        if at < skipped:
            continue
        if block.level and not CAPTION.match(block.text + " "):
            parents = [p for p in parents if p[0] < block.level and p[1] != "abstract"]
            inherited = parents[-1][1] if parents else "other"
            if inherited == "back" or is_back_matter(block.text, top=inherited != "methods"):
                skipped, resumes = back_matter_end(blocks, at, closed)
                parents.append((block.level, "back"))
                if resumes:
                    parents = [p for p in parents if p[1] != "back"]
                    runs.append(Run("", "other", []))
                continue
            if at < body:
                kind = "abstract"
            else:
                kind = inherited if inherited != "other" else kind_of(block.text)
            if kind != "other":
                closed = kind in ("discussion", "conclusion") or (closed and kind == "methods")
            parents.append((block.level, kind))
            runs.append(Run(" ".join(block.text.split()), kind, []))
        elif not (block.level or CAPTION.match(block.text) or is_table(block.text)):
            runs[-1].blocks.append(block)
    return [run for run in runs if run.blocks]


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
        prose = len(block.text) >= 600 or LOWER_WORD.search(block.text)
        if (prose and not _is_front_matter(block.text)) or at == len(blocks) - 1:
            break
        lines = block.text[:_LONGEST_ABSTRACT].splitlines()
        if any(_AUTHORS.search(line) and not LOWER_WORD.search(line) for line in lines):
            end = at + 1
    return end


def _without_entries(blocks: Sequence[Block]) -> Sequence[Block]:
    """A numbered list of references may close a paper without a heading."""
    end = len(blocks)
    while end and REFERENCE_ENTRY.match(blocks[end - 1].text):
        end -= 1
    return blocks[: end or None]


def _abstract_end(blocks: Sequence[Block], kinds: dict[int, str]) -> int:
    """Where the body starts. A structured abstract has its own Background, Methods and Results."""
    start = next((at for at, kind in kinds.items() if kind == "abstract"), None)
    if start is None or any(kind != "other" for at, kind in kinds.items() if 0 < at < start):
        return 0
    seen: set[str] = set()
    size, concluded = 0, start + 1  # a lay summary may lie between it and the introduction
    for at in range(start + 1, len(blocks)):
        kind = kinds.get(at)
        if kind == "introduction" and seen & {"results", "conclusion", "methods"}:
            return at
        size += len(blocks[at].text)
        if size > _LONGEST_ABSTRACT:
            return concluded if start + 1 in kinds else start + 1
        if kind and "conclusion" in seen and concluded == start + 1:
            concluded = at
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
