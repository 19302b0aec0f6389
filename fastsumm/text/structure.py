"""Plain text: find its headings and paragraphs from the shape of its lines."""

import dataclasses
import re

from fastsumm.document import PARAGRAPH_BREAK, Document, Section
from fastsumm.headings import numbered_level, standard_level
from fastsumm.languages import in_any_language
from fastsumm.text.alphabet import INVISIBLE
from fastsumm.text.outline import CAPTION, REFERENCE_ENTRY, Block, arrange, ends_sentence

ABSTRACT_LABEL = in_any_language("layout.abstract_label")
_RUN_IN_ABSTRACT = re.compile(rf"({ABSTRACT_LABEL})\s*[:.—–]\s*(?=\S)")
_SET_APART = re.compile(
    f"\ufeff?(?:{_RUN_IN_ABSTRACT.pattern}|{CAPTION.pattern}|{REFERENCE_ENTRY.pattern})"
)
_MARKED = re.compile(r"(#{1,6}) +[A-Z0-9]")
_BLANK = "".join(c for c in map(chr, range(0x3001)) if c.isspace()) + INVISIBLE
_RULE = re.compile(r"[-=_*~#\s]{3,}")
_LONGEST_HEADING = 120
_UNWRAPPED = 200  # a line this long is a whole paragraph


def structured(document: Document) -> Document:
    """The same document and text, with the sections that its headings mark."""
    text = document.text
    if document.sections:
        return _with_unread(document) if document._unread else document
    if _only_paragraphs(text):
        return dataclasses.replace(document, sections=(Section("", "other", 0, len(text)),))
    title, runs = arrange(blocks_of(text))
    sections, abstracts = [], []
    for heading, kind, blocks in runs:
        start = end = blocks[0].start
        for block in blocks:
            if text[end : block.start].strip():  # a caption lies between
                sections.append(Section(heading, kind, start, end))
                start = block.start
            end = block.start + len(block.text)
        sections.append(Section(heading, kind, start, end))
        if kind == "abstract":
            abstracts += [block.text for block in blocks]
    return dataclasses.replace(
        document,
        title=document.title or (title if sections else ""),
        abstract=document.abstract or PARAGRAPH_BREAK.join(abstracts),
        sections=tuple(sections) or (Section("", "other", 0, len(text)),),
    )


def _with_unread(merged: Document) -> Document:
    sections = []
    for number, s in enumerate(merged.sections):
        if number not in merged._unread:
            sections.append(s)
            continue
        for own in structured(Document(merged.text[s.start : s.end])).sections:
            start, end = s.start + own.start, s.start + own.end
            sections.append(Section(own.heading, own.kind, start, end, s.source))
    return dataclasses.replace(merged, sections=tuple(sections), _unread=())


def _only_paragraphs(text: str) -> bool:
    """A quick way to see that no line could be a heading, caption or reference."""
    if "\r" in text or (0 < (first := text.find("\n")) <= _UNWRAPPED and text[first - 1] != "."):
        return False  # the first line may be a title
    for line in filter(None, text.split("\n")):
        if len(line) < 30 or line[0] in _BLANK or _SET_APART.match(line):
            return False
        if len(line) <= _UNWRAPPED and line[-1] != "." and not _is_clause(line):
            return False
    return True


def _is_clause(line: str) -> bool:
    """A line such as the lead-in to a list, which is no heading and no row of a table."""
    unheaded = len(line) > _LONGEST_HEADING or (line[-1] in ",;:" and not standard_level(line))
    return unheaded and line[0].isalnum() and "   " not in line


def blocks_of(text: str) -> list[Block]:
    raw = text.splitlines(keepends=True)
    lines = [line.strip(_BLANK) for line in raw]
    lines = [
        "" if line and line[0] in "-=_*~#" and _RULE.fullmatch(line) else line for line in lines
    ]
    lines += ["", ""]
    blocks: list[Block] = []
    start, end, at = -1, 0, 0  # of the open paragraph
    for number, whole in enumerate(raw):
        line, offset, at = lines[number], at, at + len(whole)
        if not line:
            if start >= 0:
                blocks.append(Block(text[start:end], 0, start))
                start = -1
            continue
        level = _level(lines, number, start < 0) if len(line) <= _LONGEST_HEADING else 0
        run_in = _RUN_IN_ABSTRACT.match(line)
        if start >= 0 and (
            level or run_in or (len(lines[number - 1]) > _UNWRAPPED and not line[0].islower())
        ):
            blocks.append(Block(text[start:end], 0, start))
            start = -1
        first = offset + whole.index(line[0])
        end = first + len(line)
        if level:
            blocks.append(Block(line.strip("# ") or line, level, first))
        elif run_in:
            blocks.append(Block(run_in[1], 1, first))
            start = first + run_in.end()
        elif start < 0:
            start = first
    if start >= 0:
        blocks.append(Block(text[start:end], 0, start))
    return blocks


def _level(lines: list[str], number: int, opens: bool) -> int:
    """The heading level of a short line, or 0. ``opens`` says that no paragraph is open."""
    line, before, after = lines[number], lines[number - 1], lines[number + 1]
    if line[0] == "#" and (marked := _MARKED.match(line)):
        return len(marked[1])
    if after[:1].islower() and after.split(None, 1)[0].islower():
        return 0
    apart = opens or ends_sentence(before)
    if (level := standard_level(line)) and (apart or line[-1].isalpha()):
        return level if opens or line[-1] != "." else 0
    if not apart or line[-1] in ".,;:!。！？" or ends_sentence(line) or len(line.split()) > 14:
        return 0
    following = after or lines[number + 2]
    if level := numbered_level(line):
        listed = numbered_level(after) == level or (not opens and numbered_level(before) == level)
        roomy = not after or len(line) < 0.7 * len(after) or standard_level(after)
        return level if following and roomy and not listed else 0
    # Otherwise it must stand alone, before something that looks like prose or another heading.
    alone = len(after) > _UNWRAPPED or (opens and not after)
    leads = len(following) > 50 or ends_sentence(following)
    leads = leads or bool(following and (standard_level(following) or numbered_level(following)))
    return 3 if alone and leads and line[0].isupper() else 0
