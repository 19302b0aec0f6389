"""A heading or paragraph, and what its shape tells: prose, a caption or a reference."""

import re
from typing import NamedTuple

from fastsumm.languages import in_any_language

FLOAT_LABEL = in_any_language("layout.float_label")
KEYWORDS = re.compile(in_any_language("layout.keywords_label") + r"\s*[:—–]")
CAPTION = re.compile(
    rf"{FLOAT_LABEL}\s+S?[\dIVX]{{1,3}}(?:[.:]\s|\s+[|—–-]\s|\s+[A-Z][a-z])|{KEYWORDS.pattern}"
    rf"|{in_any_language('layout.note_label')}:\s"
)
# A number, an author with initials, and a year.
REFERENCE_ENTRY = re.compile(
    r"(?:\[\d{1,3}\]|\d{1,3}\.)\s+(?:[A-Z][\w'’-]+,? [A-Z]{1,3}[.,]|(?:[A-Z]\. ?){1,3}[A-Z]\w+,)"
    r".{10,400}?\b(?:19|20)\d\d\b",
    re.S,
)
_ENDS_SENTENCE = re.compile(
    r"[.?!。！？](?:\s»)?[\"'”’«»)\]\d,–-]{0,12}\Z|[.?!]\s?\[[\d,\s–-]{1,30}\]\Z"
)
# A surname with initials, at the start, in any of the usual styles.
_FIRST_AUTHOR = re.compile(
    r"(?:\[[\w+]{1,8}\]|\(?\d{1,3}[.)]?)?\s*(?:[a-z]{2,3} ){0,2}"
    r"(?:[A-Z][\w'’-]{1,30}(?:, [A-Z]\.|,? [A-Z]{1,3}[,.]| [A-Z]{1,3} \(?(?:19|20)\d\d)"
    r"|(?:[A-Z]\.[ -]?){1,3}[A-Z][\w'’-]{1,30}(?:,| and ))"
)
# Initials, a year that closes a field, pages, or a link.
_CITING = re.compile(
    r"\b[A-Z]\.[,A-Z]|, [A-Z]\.|[a-z] [A-Z]{1,2},"
    r"|[.,] (?:\(\d{4}[a-z]?\)|\d{4}[a-z]?)[.;:](?! \w+ et)"
    r"|\d\)?[:,] ?\d+ ?[-–] ?\d+\.|\bpp\. ?\d|\bdoi\b|https?:|arXiv"
)
_DEFINING = re.compile(r"[;:=\t]|^[A-Z]\S{0,8}[A-Z]\b", re.M)
LOWER_WORD = re.compile(r"(?<!\S)(?!author)[a-zà-ÿ]{4,}(?!\S{0,40}@)")  # names have none
_CELL_GAP = re.compile(r"\S {3,}(?=\S)")
NOTICE = re.compile(f"©|{in_any_language('layout.imprint')}|{in_any_language('layout.notice')}")
_IMPRINT = re.compile(f"©|{in_any_language('layout.imprint')}")
_SAMPLE = 1500  # characters that tell what a block is


class Block(NamedTuple):
    text: str
    level: int = 0  # 0 for a paragraph, 1 for a top heading, more for a subheading
    start: int = 0  # its offset, where the source text is kept


def ends_sentence(text: str) -> bool:
    return text[-1:] == "." or bool(_ENDS_SENTENCE.search(text[-40:]))


def is_entry(text: str) -> bool:
    """Whether it looks like one or more references."""
    text = text[:_SAMPLE]
    marks = len(_CITING.findall(text))
    if _FIRST_AUTHOR.match(text):
        return 60 * marks > len(text.split())
    return marks > 1 and 15 * marks > len(text.split())


def is_prose(text: str) -> bool:
    """Sentences, and no list of names, references or definitions."""
    sample = text[:_SAMPLE]
    words = sample.split()
    return (
        len(words) >= 8
        and (ends_sentence(text) or ". " in sample)
        and sum(word[0].islower() for word in words) >= 0.55 * len(words)
        and 8 * len(_DEFINING.findall(sample)) < len(words)
        and not is_entry(sample)
    )


def is_table(text: str) -> bool:
    """Most lines have three columns or more, lined up with spaces."""
    if text[-1] == "." or "   " not in text:
        return False
    text = text[: 10 * _SAMPLE]
    lines = text.splitlines()
    rows = sum(len(_CELL_GAP.findall(line)) > 1 for line in lines)
    return 2 * rows > len(lines) and 3 * len(LOWER_WORD.findall(text)) < len(text.split())


def is_imprint(text: str) -> bool:
    """A publisher's note, such as the licence; no paragraph that only mentions one."""
    found = _IMPRINT.search(text) if len(text) < 700 else None
    return bool(found and (found.start() < 120 or not is_prose(text)))


def is_dense(text: str) -> bool:
    """Long, and of lines too short for a paper. An object for each would cost too much memory."""
    return len(text) > 200_000 and 16 * sum(map(text.count, "\n\f")) > len(text)
