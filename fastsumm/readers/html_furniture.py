"""What on a web page is not the article: menus, notices, floats, lists of other papers."""

import array
import collections
import functools
import itertools
import re
from collections.abc import Iterable, Sequence

from fastsumm.headings import kind_of
from fastsumm.languages import in_any_language
from fastsumm.readers.html_text import Box, Passage
from fastsumm.readers.reference_lists import is_entry
from fastsumm.readers.source import Element
from fastsumm.text.outline import ends_sentence

ABSTRACT = "abstract"  # the one role that is no furniture
_FURNITURE_HEADING = re.compile(in_any_language("boilerplate.web_heading"), re.I)
_NOTICE = re.compile(in_any_language("boilerplate.web_notice"), re.I)
_TAGS = frozenset("aside dialog figcaption figure footer form menu nav table".split())
_ROLES = frozenset(
    """
    alertdialog banner complementary contentinfo dialog doc-bibliography doc-endnotes doc-footnote
    doc-toc figure menu navigation search tooltip
    """.split()
)
# A class or an id is taken apart into words. Publishers write them in English in every country.
_NAMED = re.compile(
    r"(?<![a-z])(?:cookies?|gdpr|onetrust|cybot|consent-(?:banner|manager|notice)|share|sharing"
    r"|social|newsletter|sign-?up|advert\w*|ads?|promo|menu|nav|navbar|navigation|breadcrumbs?"
    r"|toolbar|sidebar|footer|modal|popover|tooltip(?:text)?|comments?|cited-?by|citing|related"
    r"|recommend(?:ed|ations)|references|ref-?list|bibliography|biblist|footnotes?|sidenote"
    r"|marginnote|fig|figure|figcaption|caption|tw|table-wrap|(?:disp|display)-formula|alert"
    r"|ltx-(?:table|note|authors))(?![a-z])"
)
_NOT_NAMED = re.compile(r"(?:has|with|no|is|after|before)-|.*related-work")
_ABSTRACT = re.compile(r"(?<![a-z])abstracts?(?![a-z])")
_HIDING_CLASSES = frozenset(
    ("sr-only", "visually-hidden", "u-visually-hidden", "screen-reader-text")
)
_HIDING_STYLE = re.compile(r"display: *none|visibility: *hidden", re.I)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|_+")
_LONGEST_NOTICE, _LONGEST_LABEL, _SHORTEST_BOX = 600, 200, 100  # characters


def role_of(element: Element) -> str:
    """Why the element seems to be furniture, or that it is the abstract; else nothing."""
    if element.tag in _TAGS:
        return str(element.tag)
    if not (attributes := element.attrib) or element.tag in ("body", "main"):
        return ""
    if (role := attributes.get("role", "")) in _ROLES:
        return str(role)
    if role == "doc-abstract":
        return ABSTRACT
    named = _named(attributes.get("class", "")[:300], attributes.get("id", "")[:100], element.tag)
    hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style", ""))
    return named or ("hidden" if hidden else "")


@functools.lru_cache(maxsize=4096)
def _named(classes: str, identifier: str, tag: str) -> str:
    names = _CAMEL_HUMP.sub("-", classes).lower().split()
    identifier = _CAMEL_HUMP.sub("-", identifier).lower()
    # The id of a section is often made of its heading: "social-learning".
    is_section = tag == "section" or tag[1:].isdigit() or any("section" in n for n in names)
    if not is_section or identifier in ("references", "comments", "cited-by", "abstract"):
        names.append(identifier)
    for name in names:
        if name in _HIDING_CLASSES:
            return "hidden"
        if not _NOT_NAMED.match(name) and (found := _NAMED.search(name)):
            return {"ltx-note": "sidenote", "tooltiptext": "tooltip"}.get(found[0], found[0])
    return ABSTRACT if any(map(_ABSTRACT.search, names)) else ""


def prose_size(passage: Passage) -> int:
    text = passage.text
    prose = not (passage.level or passage.is_linked) and (ends_sentence(text) or len(text) > 300)
    return len(text) if prose and " " in text and not is_entry(text) else 0


def running_sums(sizes: Iterable[int]) -> Sequence[int]:
    return array.array("q", itertools.accumulate(sizes, initial=0))


def article_flags(passages: Sequence[Passage], boxes: Sequence[Box]) -> list[bool]:
    """For each passage, whether it may be the article's.

    Names mislead: an article may lie in a "sidebar-layout", in a table, or in sections that are
    hidden until they are opened. So boxes of one role stay if they hold most of the page's prose.
    """
    sizes = [0 if _is_notice(passage) else prose_size(passage) for passage in passages]
    prose = running_sums(sizes)
    text = running_sums(len(passage.text) for passage in passages)
    headings = running_sums(map(_is_body_heading, passages))
    by_role = collections.defaultdict(list)
    for box in boxes:
        if box.role != ABSTRACT:
            by_role[box.role].append(box)
    dropped = []
    for alike in by_role.values():
        outer = list(_outermost(alike))
        held = sum(prose[box.end] - prose[box.start] for box in outer)
        headed = sum(headings[box.end] - headings[box.start] for box in outer) > 1
        misleads = held > (0.3 if headed else 0.7) * prose[-1]
        for box in alike:
            own = prose[box.end] - prose[box.start]
            fills = (
                2 * own > max(text[box.end] - text[box.start], _SHORTEST_BOX) or 2 * own > prose[-1]
            )
            if not (misleads and (fills or headings[box.end] > headings[box.start])):
                dropped.append(box)
    flags = [not _is_notice(passage) for passage in passages]
    for box in _outermost(dropped):
        flags[box.start : box.end] = [False] * (box.end - box.start)
    _drop_headed_furniture(passages, flags, prose)
    return flags


def _outermost(boxes: list[Box]) -> Iterable[Box]:
    done = 0
    for box in sorted(boxes, key=lambda box: (box.start, -box.end)):
        if box.start >= done:
            done = box.end
            yield box


def _is_body_heading(passage: Passage) -> bool:
    return bool(passage.level) and kind_of(passage.text[:100]) not in ("other", "abstract")


def _is_notice(passage: Passage) -> bool:
    return len(passage.text) < _LONGEST_NOTICE and bool(_NOTICE.search(passage.text))


def _drop_headed_furniture(
    passages: Sequence[Passage], flags: list[bool], prose: Sequence[int]
) -> None:
    """From a heading such as "Cited by" to the next of its rank, or the end of what holds it."""
    level, early = 0, False
    inside: set[Element] = set()
    for at, passage in enumerate(passages):
        if level and (
            0 < passage.level <= level
            or _is_body_heading(passage)
            or (early and prose_size(passage) > _LONGEST_LABEL)  # the article, below "Share"
            or not _lies_in(passage.parent, inside)
        ):
            level = 0
        if flags[at] and passage.level and _FURNITURE_HEADING.fullmatch(passage.text.strip(":")):
            level, box, early = passage.level, passage.parent, 5 * prose[at] < prose[-1]
            while _is_alone(box):  # a heading may have wrappers of its own
                box = box.getparent()
            inside = {box.getparent()}
        flags[at] = flags[at] and not level


def _lies_in(element: Element, inside: set[Element]) -> bool:
    """``inside`` grows by the elements on the way up, so that none is climbed twice."""
    path = []
    while element is not None and element not in inside:
        path.append(element)
        element = element.getparent()
    if element is not None:
        inside.update(path[1:])
    return element is not None


def _is_alone(element: Element) -> bool:
    only = element.getprevious() is None and element.getnext() is None
    return only and element.getparent() is not None and not (element.tail or "").strip()
