"""Plain text: find its headings and paragraphs from the shape of its lines."""

import dataclasses
import itertools
import re
from collections.abc import Iterator

from fastsumm.document import PARAGRAPH_BREAK, Document, Section, amended
from fastsumm.headings import numbered_level, standard_level
from fastsumm.languages import in_any_language
from fastsumm.text.alphabet import INVISIBLE
from fastsumm.text.blocks import CAPTION, REFERENCE_ENTRY, Block, ends_sentence, is_dense
from fastsumm.text.outline import arrange
from fastsumm.text.pages import has_columns, line_numbers, paged, without_running_heads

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
_LINE_END = re.compile(r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_PMC_FRONT = re.compile(r"\ufeff?\s*+==== Front\s.*?\n==== Body\s+(?:pmc(?=[A-Z\d]))?", re.S)
_CHUNK = 100_000  # characters that are split into lines at a time
# No paper has more blocks than these and one for so many characters. Others are run together.
_FREE_BLOCKS, _CHARACTERS_PER_BLOCK = 10_000, 100
_USE_READ = "which a str keeps in its sentences; give the file to fastsumm.read"


def structured(document: Document) -> Document:
    """The same document and text, with the sections that its headings mark."""
    text = document.text
    if document.sections:
        return _with_unread(document) if document._unread else document
    if _only_paragraphs(text):
        return amended(document, sections=(Section("", "other", 0, len(text)),))
    title, runs = arrange(blocks_of(_masked(text)))
    sections, abstracts = [], []
    for heading, kind, blocks in runs:
        start = end = blocks[0].start
        for block in blocks:
            if text[end : block.start].strip():  # a caption or running head lies between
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
        _warnings=(*document._warnings, *_layout_warnings(text)),
    )


def _masked(text: str) -> str:
    """With spaces for running heads, or for the front and references of PubMed Central's text."""
    if front := _PMC_FRONT.match(text):
        body = text[front.end() :].partition("\n==== Refs")[0]
        return " " * front.end() + body if body.strip() else text
    pages = paged(text)
    return without_running_heads(pages) if pages else text


def _layout_warnings(text: str) -> list[str]:
    """What only a reader can put right, since it may change the text."""
    if len(text) > _UNWRAPPED * text.count("\n"):  # its lines are whole paragraphs
        return []
    if "   " in text and has_columns(text):
        return [f"the text has columns side by side, {_USE_READ}"]
    return [f"the text has line numbers, {_USE_READ}"] if line_numbers(text) else []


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
    if "\r" in text or "\f" in text or is_dense(text):
        return False
    if 0 < (first := text.find("\n")) <= _UNWRAPPED and text[first - 1] != ".":
        return False  # the first line may be a title
    start, size = 0, len(text)
    while start < size:  # ``find`` is several times as fast as ``split``
        end = text.find("\n", start) % (size + 1)
        if length := end - start:
            if length < 30 or text[start] in _BLANK or _SET_APART.match(text, start, end):
                return False
            if length <= _UNWRAPPED and text[end - 1] != "." and not _is_clause(text[start:end]):
                return False
        start = end + 1
    return True


def _is_clause(line: str) -> bool:
    """A line such as the lead-in to a list, which is no heading and no row of a table."""
    unheaded = len(line) > _LONGEST_HEADING or (line[-1] in ",;:" and not standard_level(line))
    return unheaded and line[0].isalnum() and "   " not in line


def _lines(text: str) -> Iterator[tuple[str, int]]:
    """Each line without the blanks around it, and where that starts. A rule is an empty line."""
    at = 0
    while at < len(text):
        cut = _LINE_END.search(text, at + _CHUNK)
        for whole in text[at : cut.end() if cut else None].splitlines(keepends=True):
            line = whole.strip(_BLANK)
            if line and not (line[0] in "-=_*~#" and _RULE.fullmatch(line)):
                yield line, at + whole.index(line[0])
            else:
                yield "", at
            at += len(whole)


def blocks_of(text: str) -> list[Block]:
    lines = itertools.chain(_lines(text), [("", 0)] * 3)
    (after, after_at), (later, later_at) = next(lines), next(lines)
    blocks: list[Block] = []
    line, start, end = "", -1, 0  # where the open paragraph starts and ends
    for coming in lines:
        before, line, first = line, after, after_at
        after, after_at = later, later_at
        later, later_at = coming
        if len(blocks) > _FREE_BLOCKS + first // _CHARACTERS_PER_BLOCK:
            if line:
                start, end = first if start < 0 else start, first + len(line)
            continue
        if not line:
            if start >= 0:
                blocks.append(Block(text[start:end], 0, start))
                start = -1
            continue
        level = (
            _level(before, line, after, after or later, start < 0)
            if len(line) <= _LONGEST_HEADING
            else 0
        )
        run_in = _RUN_IN_ABSTRACT.match(line)
        if start >= 0 and (level or run_in or (len(before) > _UNWRAPPED and not line[0].islower())):
            blocks.append(Block(text[start:end], 0, start))
            start = -1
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


def _level(before: str, line: str, after: str, following: str, opens: bool) -> int:
    """The heading level of a short line, or 0.

    ``following`` is ``after``, or the next if that is empty. ``opens``: no paragraph is open.
    """
    if line[0] == "#" and (marked := _MARKED.match(line)):
        return len(marked[1])
    if after[:1].islower() and after.split(None, 1)[0].islower():
        return 0
    apart = opens or ends_sentence(before)
    if (level := standard_level(line)) and (apart or line[-1].isalpha()):
        return level if opens or line[-1] != "." else 0
    if not apart or line[-1] in ".,;:!。！？" or ends_sentence(line) or len(line.split()) > 14:
        return 0
    if level := numbered_level(line):
        listed = numbered_level(after) == level or (not opens and numbered_level(before) == level)
        roomy = not after or len(line) < 0.7 * len(after) or standard_level(after)
        return level if following and roomy and not listed else 0
    # Otherwise it must stand alone, before something that looks like prose or another heading.
    alone = len(after) > _UNWRAPPED or (opens and not after)
    leads = len(following) > 50 or ends_sentence(following)
    leads = leads or bool(following and (standard_level(following) or numbered_level(following)))
    return 3 if alone and leads and line[0].isupper() else 0
