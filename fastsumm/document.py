"""A paper as the summarizer sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple

from fastsumm.errors import OptionError
from fastsumm.headings import KINDS, kind_of
from fastsumm.metadata import KEYS

PARAGRAPH_BREAK = "\n\n"


def strings(name: str, values: Iterable[str]) -> tuple[str, ...]:
    """Refuse a lone string, which would otherwise be taken letter by letter."""
    if not isinstance(values, str | bytes | dict) and isinstance(values, Iterable):
        values = tuple(values)
        if all(isinstance(value, str) for value in values):
            return values
    raise OptionError(f"{name} must be a list of strings")


@dataclass(frozen=True, slots=True)
class Section:
    """The prose under one heading: ``document.text[start:end]``.

    ``kind`` is abstract, introduction, methods, results, discussion, conclusion or other.
    """

    heading: str
    kind: str
    start: int
    end: int
    source: str | None = None  # its paper, in a merged document


class Part(NamedTuple):
    """A section before it has a place in a text."""

    heading: str
    kind: str
    pieces: list[str]  # paragraphs, or ready-split sentences


@dataclass(frozen=True)
class Document:
    """A paper. Only text inside ``sections`` is summarized.

    Without sections, the summarizer looks for headings in ``text`` as it does in a plain string.
    A reader puts the abstract at the start of ``text``, as a section of kind ``abstract``.
    ``metadata`` has those of doi, pmid, pmcid, arxiv, year, journal and language that are known.
    """

    text: str = field(default="", repr=False)
    _: KW_ONLY
    id: str | None = None
    title: str = ""
    abstract: str = field(default="", repr=False)
    sections: tuple[Section, ...] = field(default=(), repr=False)
    citances: tuple[str, ...] = field(default=(), repr=False)
    metadata: Mapping[str, str | int] = field(default_factory=dict, repr=False, hash=False)
    _spans: tuple[tuple[int, int], ...] | None = field(default=None, repr=False)
    _unread: tuple[int, ...] = field(default=(), repr=False)  # sections that may hide headings
    _warnings: tuple[str, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        for name in ("text", "title", "abstract"):
            if not isinstance(value := getattr(self, name), str):
                raise OptionError(f"a document's {name} must be a str, not {type(value).__name__}")
        object.__setattr__(self, "citances", strings("citances", self.citances))
        object.__setattr__(self, "sections", tuple(self.sections))
        if not isinstance(self.metadata, Mapping) or not self.metadata.keys() <= {*KEYS}:
            raise OptionError(f"metadata must be a mapping with keys among {', '.join(KEYS)}")
        if self.abstract and not self.sections and not self.text.strip():
            object.__setattr__(self, "text", self.abstract)
            object.__setattr__(self, "sections", (Section("", "abstract", 0, len(self.text)),))
        done = 0
        for section in self.sections:
            if not isinstance(section, Section):
                raise OptionError("to build from (heading, text) pairs, use Document.from_sections")
            if section.kind not in KINDS:
                raise OptionError(f"a section's kind must be one of {', '.join(KINDS)}")
            if not done <= section.start <= section.end <= len(self.text):
                raise OptionError("sections must lie inside the text, in order, without overlap")
            done = section.end

    @property
    def body(self) -> str:
        """The prose of every section but the abstract."""
        if not self.sections:
            return self.text
        kept = (self.text[s.start : s.end] for s in self.sections if s.kind != "abstract")
        return PARAGRAPH_BREAK.join(kept)

    @staticmethod
    def from_sections(
        sections: Iterable[tuple[str, str | Iterable[str]]],
        *,
        id: str | None = None,
        title: str = "",
        abstract: str | Iterable[str] = "",
        citances: Iterable[str] = (),
    ) -> "Document":
        """Build from (heading, content) pairs, or a dict of them.

        Each content is a text, or each is a list of ready-split sentences.
        """
        pairs = list(sections.items() if isinstance(sections, dict) else sections)
        if not all(
            isinstance(p, tuple | list) and len(p) == 2 and isinstance(p[0], str) for p in pairs
        ):
            raise OptionError("sections must be (heading, text) or (heading, sentences) pairs")
        forms = {isinstance(content, str) for _, content in pairs}
        if len(forms) > 1:
            raise OptionError("give every section as a text, or every one as a list of sentences")
        parts = [
            Part(h, kind_of(h), [c] if isinstance(c, str) else list(strings("sentences", c)))
            for h, c in [("Abstract", abstract), *pairs]
        ]
        split = forms == {False}
        return assemble(parts, id=id, title=title, citances=citances, split=split)

    @staticmethod
    def from_sentences(
        sentences: Iterable[str],
        *,
        id: str | None = None,
        title: str = "",
        citances: Iterable[str] = (),
    ) -> "Document":
        """Build from ready-split sentences, which are never split again."""
        sections = [("", strings("sentences", sentences))]
        return Document.from_sections(sections, id=id, title=title, citances=citances)

    @staticmethod
    def merge(documents: Iterable["Document | str"], *, id: str | None = None) -> "Document":
        """Several papers as one. A sentence's ``source`` is its paper's id, title or number."""
        several = isinstance(documents, Iterable) and not isinstance(documents, str)
        papers = [Document(d) if isinstance(d, str) else d for d in (documents if several else ())]
        if not papers or not all(isinstance(paper, Document) for paper in papers):
            raise OptionError("merge takes a list of Documents or texts")
        sections: list[Section] = []
        spans: list[tuple[int, int]] = []
        unread: list[int] = []
        warnings: list[str] = []
        at = 0
        for number, paper in enumerate(papers, 1):
            name = str(paper.id or paper.title or f"document {number}")
            unread += [len(sections) + k for k in (paper._unread if paper.sections else [0])]
            alone = all(s.kind == "abstract" for s in paper.sections)  # then it is the body
            for s in paper.sections or [Section("", "other", 0, len(paper.text))]:
                kind = "other" if alone else s.kind
                sections.append(
                    Section(s.heading, kind, at + s.start, at + s.end, s.source or name)
                )
            spans += [(at + start, at + end) for start, end in paper._spans or ()]
            warnings += [f"{name}: {warning}" for warning in paper._warnings]
            at += len(paper.text) + len(PARAGRAPH_BREAK)
        return Document(
            PARAGRAPH_BREAK.join(paper.text for paper in papers),
            id=id,
            title="\n".join(paper.title for paper in papers if paper.title),
            abstract=PARAGRAPH_BREAK.join(paper.abstract for paper in papers if paper.abstract),
            sections=tuple(sections),
            citances=tuple(citance for paper in papers for citance in paper.citances),
            _spans=tuple(spans) or None,
            _unread=tuple(unread),
            _warnings=tuple(warnings),
        )


def assemble(
    parts: Iterable[Part],
    *,
    id: str | None = None,
    title: str = "",
    citances: Iterable[str] = (),
    split: bool = False,
) -> Document:
    """Lay parts end to end in one text. With ``split``, their pieces are sentences."""
    texts, spans = [], []
    start = 0
    for heading, kind, pieces in parts:
        if not (pieces := [bare for piece in pieces if (bare := piece.strip())]):
            continue
        texts.append((heading, kind, text := (" " if split else PARAGRAPH_BREAK).join(pieces)))
        at = start
        for piece in pieces if split else ():
            spans.append((at, at + len(piece)))
            at += len(piece) + 1
        start += len(text) + len(PARAGRAPH_BREAK)
    return replace(
        lay_out(texts),
        id=id,
        title=title,
        citances=strings("citances", citances),
        _spans=tuple(spans) if split else None,
    )


def lay_out(parts: Iterable[tuple[str, str, str]], **others: Any) -> Document:
    """From the heading, kind and text of each section. Nothing is checked; see ``amended``."""
    texts, sections, abstracts = [], [], []
    start = 0
    for heading, kind, text in parts:
        if text:
            texts.append(text)
            sections.append(Section(heading, kind, start, end := start + len(text)))
            start = end + len(PARAGRAPH_BREAK)
            if kind == "abstract":
                abstracts.append(text)
    text, abstract = PARAGRAPH_BREAK.join(texts), PARAGRAPH_BREAK.join(abstracts)
    others = {"metadata": {}} | others
    return amended(_EMPTY, text=text, abstract=abstract, sections=tuple(sections), **others)


def amended(document: Document, **changes: Any) -> Document:
    """A copy with values that a reader made. Checking them would add a tenth to a fast reading."""
    copy = object.__new__(Document)
    object.__setattr__(copy, "__dict__", vars(document) | changes)
    return copy


def of_text(text: str) -> Document:
    return amended(_EMPTY, text=text, metadata={})


_EMPTY = Document()
