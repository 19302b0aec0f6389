"""The pages and stamps that a repository or a preprint server adds to a paper."""

import re

from fastsumm.headings import kind_of, standard_level
from fastsumm.languages import in_any_language
from fastsumm.readers.pdf.layout import is_prose
from fastsumm.readers.pdf.lines import Line, Page

_COVER_PHRASE = re.compile(in_any_language("boilerplate.cover_phrase"))
# What a cover's own sentences are about.
_COVER_WORD = re.compile(in_any_language("boilerplate.cover_word"))
_STAMP = re.compile(in_any_language("boilerplate.stamp"))
_SENTENCE_END = re.compile(r"(?<=[a-z)\]]\.)\s")
_MOST_COVERS = 3  # an archive's may come before the publisher's
_MARGIN = 0.12  # of a page's height


def cover_count(pages: list[Page]) -> int:
    """How many pages come before the paper's own."""
    count = 0
    for at, page in enumerate(pages[:_MOST_COVERS]):
        if _is_cover(page, pages[at + 1 : at + 6]):
            count = at + 1
        elif page.lines:
            break
    return count


def without_stamps(page: Page) -> Page:
    def stamped(line: Line) -> bool:
        inside = _MARGIN < line.y / page.height < 1 - _MARGIN
        return not inside and bool(_STAMP.search(line.text))

    return page._replace(lines=[line for line in page.lines if not stamped(line)])


def _is_cover(page: Page, following: list[Page]) -> bool:
    """It speaks as covers do, and has next to nothing else: a first page may bear a notice too."""
    text = " ".join(line.text for line in page.lines).replace("’", "'")
    phrases = len(set(_COVER_PHRASE.findall(text.lower())))
    if not phrases or not any(other.lines for other in following):
        return False
    kinds = _kinds([page])
    if "introduction" in kinds or "abstract" in kinds - _kinds(following):
        return False
    own = [
        sentence
        for sentence in _SENTENCE_END.split(text)
        if is_prose(sentence) and not _COVER_WORD.search(sentence.lower())
    ]
    size = sum(map(len, own))
    if size < (200 if phrases == 1 else 450):
        return True
    return phrases > 1 and size < 3000 and _repeats(own, following)  # it quotes the abstract


def _repeats(sentences: list[str], pages: list[Page]) -> bool:
    def letters(text: str) -> str:
        return "".join(filter(str.isalpha, text))

    later = letters("".join(line.text for page in pages for line in page.lines))
    return 2 * sum(letters(sentence)[-60:] in later for sentence in sentences) > len(sentences)


def _kinds(pages: list[Page]) -> set[str]:
    """Of the headings, also those that open a line."""
    lines = [line.text for page in pages for line in page.lines]
    labels = (text.partition(":")[0] for text in lines if text[:1].isalnum())
    return {kind_of(label) for label in labels if len(label) < 30 and standard_level(label)}
