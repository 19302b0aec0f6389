"""BioC, in XML or JSON, with the labels of PubMed Central or of Auto-CORPus."""

import itertools
from collections.abc import Iterable
from typing import Any

from fastsumm.document import Document, Part, assemble
from fastsumm.errors import InputError
from fastsumm.headings import is_back_matter, kind_of
from fastsumm.readers.source import Source
from fastsumm.text.alphabet import readable

_KINDS = {
    "ABSTRACT": "abstract",
    "INTRO": "introduction",
    "METHODS": "methods",
    "RESULTS": "results",
    "DISCUSS": "discussion",
    "CONCL": "conclusion",
}
_NO_PROSE = (
    "FIG TABLE REF SUPPL APPENDIX ACK_FUND AUTH_CONT COMP_INT ABBR KEYWORD REVIEW_INFO".split()
)
_NO_PROSE_TYPES = ("fig", "table", "ref", "footnote", "caption", "abstract_title")


def read_bioc(source: Source) -> list[Document]:
    is_bioc = source.root.find(".//passage") is not None
    return list(map(_from_xml, source.root.iter("document"))) if is_bioc else []


def _from_xml(document: Any) -> Document:
    return _assembled(
        (
            {infon.get("key", ""): infon.text or "" for infon in passage.iterfind("infon")},
            " ".join(
                e.text or "" for e in passage.findall("text") or passage.findall("sentence/text")
            ),
        )
        for passage in document.iterfind("passage")
    )


def unfolded(values: list[Any]) -> list[Any]:
    """JSON values, with each BioC collection or document among them turned into Documents."""
    found = []
    for value in values:
        inside = value.get("documents", value.get("PubTator3")) if isinstance(value, dict) else None
        for each in inside if inside and isinstance(inside, list) else [value]:
            is_bioc = isinstance(each, dict) and "passages" in each and "text" not in each
            found.append(_from_json(each) if is_bioc else each)
    return found


def _from_json(document: dict[str, Any]) -> Document:
    try:
        return _assembled(
            (
                p.get("infons") or {},
                p.get("text") or " ".join(s["text"] for s in p.get("sentences", ())),
            )
            for p in document["passages"]
        )
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError("its BioC passages are malformed; each needs infons and a text") from error


def _assembled(passages: Iterable[tuple[dict[str, str], str]]) -> Document:
    title, heading, top, prose = "", "", "", []
    for infons, raw in passages:
        text, form = readable(raw), infons.get("type", "").lower()
        section = infons.get("section_type", "").upper()
        if (form in ("front", "title") and not title) or infons.get(
            "iao_name_1"
        ) == "document title":
            title = title or text
        elif section in _NO_PROSE or form.startswith(_NO_PROSE_TYPES):
            continue
        elif "title" in form:
            heading, top = text, text if form in ("title", "title_1") else top
        else:
            named = [
                value for key, value in sorted(infons.items()) if key.startswith("section_title")
            ]
            heading, top = (named[-1], named[0]) if named else (heading, top)
            kind = "abstract" if form == "abstract" else _KINDS.get(section) or kind_of(top)
            if not is_back_matter(top):
                prose.append((heading, kind, text))
    runs = itertools.groupby(prose, lambda passage: passage[:2])
    return assemble((Part(h, kind, [p[2] for p in run]) for (h, kind), run in runs), title=title)
