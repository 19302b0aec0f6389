"""The first pages of text that came from a PDF: which are covers, and the title on them."""

import re

from fastsumm.headings import kind_of, standard_level
from fastsumm.languages import LANGUAGES, in_any_language
from fastsumm.text.blocks import KEYWORDS
from fastsumm.text.structure import ABSTRACT_LABEL

BYLINE = re.compile(rf"\w@\w|©|https?:|www\.|\b(?:doi:|DOI|{in_any_language('layout.byline')})")
_COVER = re.compile(in_any_language("layout.cover"))
_NO_TITLE = re.compile(
    rf"\d, ?\d|\d[:;]\d|\d{4}-\d{4}-|{KEYWORDS.pattern}"
    rf"|\w\.\w{{2,3}}/|{in_any_language('layout.article_kind')}"
)
_MARKED_NAME = re.compile(r"\b[A-Z]\.|[a-z]{2}\d| \d\Z|[*∗†✉]|\w,|\b[A-Z] [A-Z]")
_ABSTRACT = re.compile(rf"^[ \t]*+{ABSTRACT_LABEL}\b", re.M)
_SMALL_WORDS = {word for language in LANGUAGES.values() for word in language.stop_words.split()}
_MOST_COVERS, _LONGEST_COVER = 3, 3000


def cover_pages(pages: list[str]) -> int:
    """How many pages a repository or publisher has put in front."""
    for number, page in enumerate(pages[:_MOST_COVERS]):
        rest = sum(map(len, pages[number + 1 : number + 4]))
        size = len(" ".join(page.split()))
        if size > min(_LONGEST_COVER, rest) or not _COVER.search(page) or _ABSTRACT.search(page):
            return number
    return min(_MOST_COVERS, len(pages) - 1)


def title_of(lines: list[str]) -> str:
    """The first phrase that authors follow, or failing that the first long one."""
    phrases: list[str] = []
    title: list[str] = []
    lines = [" ".join(line.split()) for line in lines[:100]]
    for line, after in zip([*lines, ""], [*lines[1:], "", ""], strict=False):
        if not line and after[:1].islower():  # a side bar's line has left a gap
            continue
        placed = len(line.split()) in (2, 3) and line.istitle() and BYLINE.search(after)
        named = bool(line and phrases + title) and (placed or _are_names(line, title))
        other = not line or BYLINE.search(line) or _NO_TITLE.search(line) or standard_level(line)
        if title and (named or other):
            whole, title = " ".join(title), []
            if len(whole) < 300 and whole[-1] != "." and sum(len(w) > 1 for w in whole.split()) > 3:
                phrases.append(whole)
                if named:
                    return whole
        if line and standard_level(line) and kind_of(line) != "other":
            break
        if not (named or other) and (
            title or not line[0].islower() or not line.split()[0].islower()
        ):
            title.append(line)
    return phrases[0] if phrases else ""


def _are_names(line: str, title: list[str]) -> bool:
    words = line.split()
    if title and (title[-1][-1] in ":-–" or title[-1].split()[-1] in _SMALL_WORDS):
        return False
    lower = [word for word in words if word.isalpha() and word.islower()]
    if len(words) < 2 or any(
        len(w) > 3 or (w in _SMALL_WORDS and w != words[-3:][0] and "," not in line) for w in lower
    ):
        return False
    capitalized = title and not any(len(w) > 4 and w.islower() for w in " ".join(title).split())
    if lower and not re.search(r"[,.\d]", line):
        return not capitalized
    return bool(_MARKED_NAME.search(line)) or (
        len(words) < 5 and line.istitle() and not capitalized
    )
