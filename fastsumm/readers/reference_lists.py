"""Lists that are no prose: references without a heading, and the paper that goes on below one."""

import re
from collections.abc import Iterable, Sequence

from fastsumm.headings import is_back_matter, is_list, is_references, kind_of
from fastsumm.text.outline import Block, ends_sentence

_NAME = r"(?:[a-z]{2,3} ){0,2}[A-ZÀ-ÞČŁŠŽ][\w'’-]{1,30}(?: [A-Z][\w'’-]{1,30})?"
_AUTHOR = re.compile(
    r"(?:\[\w{1,8}\]|\(?\d{1,3}[.)]?)?\W{0,3}"
    rf"(?:{_NAME}(?:, [A-Z]\.|,? [A-Z]{{1,3}}(?:[.,;:]| \(?\d{{4}}| et al| &))"
    rf"|(?:[A-Z]\.[ -]?){{1,3}}{_NAME}(?:[,.:]| et al| [a-z&]{{1,3}} [A-Z]\.))"
)
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b")
_LOCATOR = re.compile(
    r"(?:\d\)? ?[:,] ?(?:pp?\. ?)?[A-Za-z]?\d{1,6}[–-]\d{1,6}(?:,? \(?\d{4}\)?)?"
    r"|(?:doi\.org/|(?i:doi):? ?)10\.\S{1,80}|Google Scholar\]?|PubMed\]?)\.?\Z"
)
_LONGEST_ENTRY, _SHORTEST_LIST = 800, 3


def is_entry(text: str) -> bool:
    """It has a year, and opens with an author's initials or closes with pages or a DOI."""
    if len(text) > _LONGEST_ENTRY or not _YEAR.search(text):
        return False
    return bool(_AUTHOR.match(text) or _LOCATOR.search(text[-100:]))


def without_references(blocks: Sequence[Block]) -> list[Block]:
    """One paragraph may look like a reference by chance; several in a row do not."""
    lists: list[list[int]] = []
    for at, block in enumerate(blocks):
        if block.level or not is_entry(block.text):
            continue
        # A book or a web address may lie between two entries.
        near = lists and at - lists[-1][-1] <= 2 and len(blocks[at - 1].text) < _LONGEST_ENTRY
        if near and not blocks[at - 1].level:
            lists[-1].append(at)
        else:
            lists.append([at])
    kept: list[Block] = []
    done = 0
    for entries in lists:
        closing = len(entries) > 1 and entries[-2] == len(blocks) - 2
        if len(entries) >= _SHORTEST_LIST or closing:
            kept += blocks[done : entries[0]]
            done = entries[-1] + 1
    return [*kept, *blocks[done:]] or list(blocks)


def heads_list(heading: str) -> bool:
    """A list has no subsections, but typesetters nest what follows it below its heading."""
    return is_references(heading) or is_list(heading)


def resumes_paper(heading: str, paragraphs: Iterable[str]) -> bool:
    """Whether a section below such a heading is the paper again, and no part of the list."""
    if is_back_matter(heading):
        return False
    return kind_of(heading) != "other" or any(
        ends_sentence(text) and not is_entry(text) and 8 * text.count(";") < text.count(" ") > 4
        for text in paragraphs
    )
