"""What a heading's words and number tell: its section's kind, its level, or back matter."""

import functools
import re

from fastsumm.languages import in_any_language

KINDS = ("abstract", "introduction", "methods", "results", "discussion", "conclusion", "other")
NUMBERING = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2})*[.)]?|[IVX]{1,4}[.)]|[A-H][.)])\s+\|?\s*"
    r"|[一二三四五六七八九十]{1,2}[、．.]\s*|\d{1,2}(?:\.\d{1,2})*[、．.]?(?=[\u4e00-\u9fff])"
)
# The first kind that matches decides: "Results and discussion" is results.
_PRECEDENCE = ("abstract", "results", "discussion", "conclusion", "introduction", "methods")


@functools.cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(in_any_language(f"headings.{name}"))


def _bare(heading: str) -> str:
    """In lower case, without its number or closing punctuation."""
    heading = " ".join(heading.split())
    if number := NUMBERING.match(heading):
        heading = heading[number.end() :]
    return heading.lower().replace("’", "'").strip(" .:：【】")


def _is(name: str, heading: str) -> bool:
    return bool(_pattern(name).fullmatch(_bare(heading)))


@functools.lru_cache(maxsize=4096)
def kind_of(heading: str) -> str:
    bare = _bare(heading)
    return next((kind for kind in _PRECEDENCE if _pattern(kind).search(bare)), "other")


def is_summary(heading: str) -> bool:
    return _is("summary", heading)


def is_appendix(heading: str) -> bool:
    return _is("appendix", heading)


def is_chapter(heading: str) -> bool:
    return _is("chapter", heading)


def is_list(heading: str) -> bool:
    return _is("lists", heading)


def is_supplement(heading: str) -> bool:
    return _is("supplement", heading)


@functools.lru_cache(maxsize=4096)
def is_references(heading: str) -> bool:
    return _is("references", heading)


@functools.lru_cache(maxsize=4096)
def is_back_matter(heading: str, top: bool = True) -> bool:
    """``top`` is false below the methods, where "Consent" or "Funding" is part of the paper."""
    anywhere = is_references(heading) or _is("back_matter", heading)
    return anywhere or (top and _is("back_matter_at_top", heading))


@functools.lru_cache(maxsize=4096)
def standard_level(line: str) -> int:
    """1 for a heading that papers commonly have, more if it may be a subheading, else 0."""
    if line[0].islower() or not (_is("standard", line) or is_back_matter(line)):
        return 0
    doubtful = is_back_matter(line) and not is_back_matter(line, top=False)
    return numbered_level(line) or (3 if doubtful else 1)


def numbered_level(line: str) -> int:
    """1 for "2 Methods", 2 for "2.1 Sites" or "A. Sites", and so on; 0 without a number."""
    number = NUMBERING.match(line)
    first = line[number.end() : number.end() + 1] if number else ""
    if not number or not first.isalpha() or first.islower():
        return 0
    return 2 if line[0] in "ABCDEFGH" else 1 + number[0].strip(" .)|\t").count(".")
