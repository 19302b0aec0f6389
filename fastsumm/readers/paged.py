"""Text taken from a PDF's pages, as by pdftotext, with or without ``-layout``."""

import itertools
import re
import statistics

from fastsumm.document import Document
from fastsumm.headings import is_back_matter, kind_of, numbered_level, standard_level
from fastsumm.languages import in_any_language
from fastsumm.readers.columns import in_order
from fastsumm.readers.front_pages import BYLINE, cover_pages, title_of
from fastsumm.readers.mending import GOES_ON, rejoined, unhyphenated
from fastsumm.text.blocks import (
    CAPTION,
    FLOAT_LABEL,
    Block,
    ends_sentence,
    is_entry,
    is_imprint,
    is_prose,
    is_table,
)
from fastsumm.text.outline import document_from
from fastsumm.text.pages import has_columns, without_running_heads
from fastsumm.text.structure import blocks_of

_SPACED = re.compile(r"(?:[A-Z]{1,2} ){3,12}[A-Z]\b")  # "F I G U R E"
_FOOTNOTE = re.compile(r"(?:\d{1,2}\s?|[*∗†‡§¶]\s*)(?:[A-Z][a-z ]|http)")
_BULLET = re.compile(r"[•◦▪●\x00-\x1f] ")
_WORDS = re.compile(r"[^\W\d_]{2}\S{0,30} \S{0,30}[a-zà-ÿ]{2}|[^\x00-\u036f\u2000-\u2bff]{4}")
_POINTS_ON = re.compile(rf"\b{in_any_language('layout.pointing_word')}\Z")
_LONE_LABEL = re.compile(rf"{FLOAT_LABEL} S?\d{{1,3}}\.?")
_EMPTY_LINES = re.compile(r"\n{3,}")
_LONE_LINK = re.compile(r"(?:https?://|doi:)\S+")
_SUBSECTION = re.compile(r"\d{1,2}(?:\.\d{1,2}){1,3}\.? +[A-Z][^.]*")
_ROW = re.compile(r"\S {3,}+(?:\S++ {1,2}+(?=\S))*+\S++ {3,}+\S|^\|.*\|$")
_STOP = re.compile(r"[^\W\d]\S{0,12}[.?!]\S{0,12}\s+[A-Z]|[。！？]")
_LONGEST_ABSTRACT = 3500


def read_pages(text: str, numbers: list[tuple[int, int]]) -> Document:
    """``text`` has a form feed after each page, and line numbers at the spans ``numbers``."""
    pages = without_running_heads(_unnumbered(text, numbers)).split("\f")
    laid_out = has_columns(text) or text.count("\n    ") > text.count("\n") // 10
    covers = cover_pages(pages)
    lined = []
    for number, page in enumerate(pages):
        lines = [line.rstrip() for line in page.split("\n")]
        lines = (
            in_order(lines, 0 <= number - covers < 2) if laid_out and number >= covers else lines
        )
        lined.append(_single_spaced([_unspaced(line.strip()) for line in lines]))
    lengths = [len(line) for lines in lined for line in lines if len(line) > 30]
    width = statistics.median(lengths) if lengths else 30
    title = title_of(lined[0])
    blocks: list[Block] = []
    for number, lines in enumerate(lined[covers:]):
        blocks += _running_text(_page_blocks(lines, width), width, number == 0)
        blocks = blocks if number else _introduction_first(blocks)
    blocks = _with_references(rejoined(_without_labels(blocks), paged=True))
    blocks = _with_abstract([block for block in blocks if block.level or _has_sentence(block.text)])
    for at, block in enumerate(blocks[:4] if title else ()):
        if " ".join(block.text.split()).startswith(title.removesuffix("-")):
            if is_prose(block.text) and len(block.text) > len(title):
                title = ""  # only the first line of a paragraph
            else:
                del blocks[at]  # the authors may have run together with it
            break
    if not any(not block.level for block in blocks):  # nothing looks like prose: keep it all
        return document_from(blocks_of(text))
    blocks = [Block(" ".join(b.text.split()), b.level) for b in unhyphenated(blocks)]
    return document_from([Block(title, 1), *blocks] if title else blocks, title)


def _unnumbered(text: str, numbers: list[tuple[int, int]]) -> str:
    """A number that stands alone takes its line and the empty one after it along."""
    parts, done = [], 0
    for start, end in numbers:
        alone = text[start - 1 : start] in "\n\f" and text[end : end + 2] == "\n\n"
        before = text[done:start]
        parts += [before.removesuffix("\n") if alone and before.endswith("\n\n") else before]
        parts += [] if alone else [" " * (end - start)]
        done = end + 2 * alone
    return "".join(parts) + text[done:]


def _unspaced(line: str) -> str:
    if spaced := _SPACED.match(line):
        word = spaced[0].replace(" ", "")
        if standard_level(word) or CAPTION.match(f"{word} 1. "):
            return word + line[spaced.end() :]
    return line


def _single_spaced(lines: list[str]) -> list[str]:
    """In a double-spaced manuscript, one empty line parts no paragraphs."""
    long = [at for at, line in enumerate(lines[:-1]) if len(line) > 50 and not ends_sentence(line)]
    if len(long) < 4 or sum(not lines[at + 1] for at in long) < 0.6 * len(long):
        return lines
    return [line for at, line in enumerate(lines) if line or not lines[at - 1]]


def _page_blocks(lines: list[str], width: float) -> list[Block]:
    """A short line ends a paragraph or is a heading, though no empty line shows it."""
    lines = _with_whole_labels(lines, width)
    spaced: list[str] = []
    caption = headed = False
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        short = len(before) < 0.8 * width
        fresh = not before or headed or ends_sentence(before)
        headed = False
        if CAPTION.match(line) and (fresh or (short and not _POINTS_ON.search(before))):
            spaced += ["", line]
            caption = True
        elif (fresh and _LONE_LINK.fullmatch(line)) or (line.isdigit() and not (before and after)):
            spaced.append("")
            caption = False
        elif caption and line and not (fresh and GOES_ON.match(line)):
            spaced[-1] += f" {line}"
        elif _ROW.search(line, 0, 400) and not is_prose(line + "."):
            spaced.append("")
        else:
            headed = fresh and _is_heading(line, after, width)
            opens = caption or (fresh and short and line[:1].isupper()) or line[:1] == "©"
            if _BULLET.match(line):
                opens, line = True, "•" + line[1:]
            spaced += [""] * bool(opens or headed) + [line] + [""] * headed
            caption = False
    return blocks_of(_EMPTY_LINES.sub("\n\n", "\n".join(spaced)))


def _with_whole_labels(lines: list[str], width: float) -> list[str]:
    """A caption's label may stand above it, and a numbered heading may take two lines."""
    whole = [""]
    for line in lines:
        last = whole[-1]
        if _LONE_LABEL.fullmatch(last) and (not whole[-2] or ends_sentence(whole[-2])):
            whole[-1] = f"{last.rstrip('.')}. {line}" if line else last
        elif (
            line[:1].islower()
            and len(line) < 0.6 * width
            and _SUBSECTION.fullmatch(f"{last} {line}")
        ):
            whole[-1] += f" {line}"
        else:
            whole.append(line)
    return whole


def _is_heading(line: str, after: str, width: float) -> bool:
    if len(line) < 4 or line[-1] in ",;:-" or ends_sentence(line) or not after[:1].isupper():
        return False
    if _SUBSECTION.fullmatch(line) or standard_level(line):
        return True
    opens = line[0].isupper() or numbered_level(line)
    return bool(opens and len(line) < 0.7 * width and len(after) > 0.8 * width)


def _running_text(blocks: list[Block], width: float, first: bool) -> list[Block]:
    """Without table cells, labels, formulas, footnotes and the publisher's notes."""
    stray = [not b.level and _is_stray(b.text, width) for b in blocks]
    kept = []
    for at, (text, level, _) in enumerate(blocks):
        footnote = at >= len(blocks) - 4 and _FOOTNOTE.match(text) and len(text) < 600
        if level:
            if footnote and len(text) > 0.8 * width and not text.istitle():
                continue
            among_cells = 0 < at < len(blocks) - 1 and stray[at - 1] and stray[at + 1]
            if among_cells and not (numbered_level(text) or text.isupper() or is_back_matter(text)):
                continue
        elif (
            stray[at]
            or is_imprint(text)
            or (first and len(text) < 400 and BYLINE.search(text) and not is_prose(text))
            or footnote
        ) and not is_entry(text):
            continue
        kept.append(blocks[at])
    return kept


def _is_stray(text: str, width: float) -> bool:
    if CAPTION.match(text):
        return False
    stopped = ends_sentence(text)
    if stopped and text[:2].isalpha() and text[0].islower() and "   " not in text:
        return False  # the last words of a sentence
    if is_table(text) or not _WORDS.search(text, 0, 3000):
        return True
    lengths = [len(" ".join(line.split())) for line in text[:3000].split("\n")]
    if not (stopped or _STOP.search(text) or text[-1] in ":,-" or text[0] == "•"):
        return max(lengths) < min(0.8 * width, 70) or "   " in text
    narrow = sum(length < min(0.55 * width, 40) for length in lengths) > 0.7 * len(lengths)
    return narrow and not (stopped and (len(lengths) < 3 or is_prose(text)))


def _has_sentence(text: str) -> bool:
    """Wide cells of a table have none, even after the cut sentences are whole again."""
    return (
        ends_sentence(text)
        or text[-1] in ":,"
        or text[0] == "•"
        or len(text) > 300
        or bool(_STOP.search(text))
        or is_entry(text)
    )


def _introduction_first(page: list[Block]) -> list[Block]:
    """The top of the second column may come out between the abstract and the introduction."""
    opening = next(
        (at for at, b in enumerate(page) if b.level and kind_of(b.text) == "introduction"), 0
    )
    prose = [
        at for at in range(opening) if is_prose(page[at].text) and not CAPTION.match(page[at].text)
    ]
    for before, at in itertools.pairwise(prose):
        if (
            len(page[before].text) > 300
            and ends_sentence(page[before].text)
            and GOES_ON.match(page[at].text)
        ):
            return [*page[:at], *page[opening:], *page[at:opening]]
    return page


def _without_labels(blocks: list[Block]) -> list[Block]:
    """What looks like a subheading inside a sentence is a label of a figure or table."""
    return [
        block
        for block, after in zip(blocks, [*blocks[1:], Block("End")], strict=False)
        if not (
            block.level == 3
            and len(block.text.split()) <= 4
            and GOES_ON.match(after.text)
            and not numbered_level(block.text)
        )
    ]


def _with_references(blocks: list[Block]) -> list[Block]:
    """Some journals print no heading over their references."""
    entries = [not block.level and is_entry(block.text) for block in blocks]
    headed = []
    for at, block in enumerate(blocks):
        listed = len(block.text) > 600 or sum(entries[at : at + 4]) > 2
        if 2 * at > len(blocks) and entries[at] and listed and not entries[at - 1]:
            headed.append(Block("References", 1))
        headed.append(block)
    return headed


def _with_abstract(blocks: list[Block]) -> list[Block]:
    """A little prose between the authors and the introduction is the abstract."""
    for at, (text, level, _) in enumerate(blocks):
        if level and standard_level(text) and kind_of(text) != "other":
            prose = [b for b in blocks[:at] if len(b.text) > 200 and is_prose(b.text)]
            size = sum(len(block.text) for block in prose)
            if kind_of(text) == "introduction" and 400 < size < _LONGEST_ABSTRACT:
                return [Block("Abstract", 1), *prose, *blocks[at:]]
            break
    return blocks
