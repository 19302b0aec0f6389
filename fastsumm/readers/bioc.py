"""BioC, in XML or JSON, with the labels of PubMed Central or of Auto-CORPus."""

import dataclasses
import itertools
from collections.abc import Iterable
from typing import Any

from fastsumm import metadata
from fastsumm.document import Document, Part, assemble
from fastsumm.errors import InputError
from fastsumm.headings import is_back_matter, kind_of
from fastsumm.readers.reference_lists import heads_list, resumes_paper
from fastsumm.readers.source import Element, Source
from fastsumm.text.alphabet import readable

Infons = dict[str, str]
_KINDS = {
    "ABSTRACT": "abstract",
    "INTRO": "introduction",
    "METHODS": "methods",
    "RESULTS": "results",
    "DISCUSS": "discussion",
    "CONCL": "conclusion",
}
_NO_PROSE = "FIG TABLE SUPPL APPENDIX ACK_FUND AUTH_CONT COMP_INT REVIEW_INFO".split()
_LISTS = ("REF", "ABBR", "KEYWORD")
_NO_PROSE_TYPES = ("fig", "table", "ref", "footnote", "caption", "abstract_title")


def read_bioc(source: Source) -> list[Document]:
    if source.root.find(".//passage") is None:
        return []
    documents = list(source.root.iter("document"))
    collection = _infons(source.root) if len(documents) == 1 else {}
    return [_from_xml(document, collection) for document in documents]


def _infons(element: Element) -> Infons:
    return {infon.get("key", ""): infon.text or "" for infon in element.iterchildren("infon")}


def _from_xml(document: Element, collection: Infons) -> Document:
    passages = (
        (
            _infons(passage),
            " ".join(
                e.text or "" for e in passage.findall("text") or passage.findall("sentence/text")
            ),
        )
        for passage in document.iterfind("passage")
    )
    return _assembled(
        passages, collection | _identified(document.findtext("id")) | _infons(document)
    )


def _identified(name: object) -> Infons:
    """A bare number may be PubMed's, PubMed Central's or anyone's."""
    return {"pmcid": name} if isinstance(name, str) and name.startswith("PMC") else {}


def unfolded(values: list[Any]) -> list[Any]:
    """JSON values, with each BioC collection or document among them turned into Documents."""
    found = []
    for value in values:
        inside = value.get("documents", value.get("PubTator3")) if isinstance(value, dict) else None
        for each in inside if inside and isinstance(inside, list) else [value]:
            is_bioc = isinstance(each, dict) and "passages" in each and "text" not in each
            alone = is_bioc and isinstance(inside, list) and len(inside) == 1
            found.append(_from_json(each, value if alone else {}) if is_bioc else each)
    return found


def _from_json(document: dict[str, Any], collection: dict[str, Any]) -> Document:
    """A collection's infons describe its document only if it has no other."""
    try:
        stated = (collection.get("infons") or {}) | _identified(document.get("id"))
        stated |= {key: document[key] for key in metadata.KEYS if document.get(key)}
        passages = (
            (
                p.get("infons") or {},
                p.get("text") or " ".join(s["text"] for s in p.get("sentences", ())),
            )
            for p in document["passages"]
        )
        return _assembled(passages, stated | (document.get("infons") or {}))
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError("its BioC passages are malformed; each needs infons and a text") from error


def _assembled(passages: Iterable[tuple[Infons, str]], stated: Infons) -> Document:
    title, heading, top, prose = "", "", "", []
    listed = ""  # the last top heading, if it is labelled as that of a list
    resumed = ""  # the subheading at which the paper goes on, below the heading of a list
    for number, (infons, raw) in enumerate(passages):
        text, form = readable(raw), infons.get("type", "").lower()
        section = infons.get("section_type", "").upper()
        if not number and not form.startswith("ref"):  # references have the same keys
            stated = stated | infons
        if (form in ("front", "title") and not title and section not in _LISTS) or infons.get(
            "iao_name_1"
        ) == "document title":
            title = title or text
        elif section in _NO_PROSE or form.startswith(_NO_PROSE_TYPES):
            continue
        elif "title" in form:
            heading = text
            if form in ("title", "title_1"):
                top, resumed, listed = text, "", text if section in _LISTS else ""
        else:
            named = [
                value for key, value in sorted(infons.items()) if key.startswith("section_title")
            ]
            if (
                section in _KINDS and heading == top == listed
            ):  # the paper goes on without a heading
                heading = top = ""
            if named:
                heading, top, resumed = named[-1], named[0], resumed if named[0] == top else ""
            below_list = heads_list(top) and heading != top and not is_back_matter(heading)
            if below_list:
                if not resumed and not resumes_paper(heading, [text]):
                    continue
                resumed = heading if kind_of(heading) != "other" else resumed or heading
            elif section in _LISTS or is_back_matter(top):
                continue
            kind = "abstract" if form == "abstract" else _KINDS.get(section)
            prose.append((heading, kind or kind_of(resumed or top), text))
    runs = itertools.groupby(prose, lambda passage: passage[:2])
    parts = (Part(h, kind, [p[2] for p in run]) for (h, kind), run in runs)
    return dataclasses.replace(assemble(parts, title=title), metadata=_metadata(stated))


def _metadata(infons: Infons) -> metadata.Metadata:
    named = {key.removeprefix("article-id_"): value for key, value in infons.items()}
    named.setdefault("pmcid", named.get("pmc", ""))
    # PubTator's journal is a whole citation: "Name; 2020 Jan 5. doi:..."
    journal, _, rest = str(named.get("journal") or "").partition(";")
    named = {"doi": rest} | named | {"journal": journal}
    return metadata.stated(**{key: named.get(key) for key in metadata.KEYS})
