"""A document as the methods see it: its sentences, where each stands, and their terms."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from fastsumm.document import PARAGRAPH_BREAK, Document, Section
from fastsumm.headings import KINDS
from fastsumm.kernels.scanner import Terms
from fastsumm.kernels.splitter import SentenceSpans
from fastsumm.languages import Language, language_of
from fastsumm.option_fields import OptionSet, choice, option, switch
from fastsumm.text.alphabet import BUDGET_WORD, HIDDEN, all_readable, code_points, decoded, readable
from fastsumm.text.detection import check_language, detect_language, iso_code
from fastsumm.text.hyphens import wrapped_hyphens
from fastsumm.text.sentences import SPLITTERS, find_sentences, spans_from
from fastsumm.text.structure import structured
from fastsumm.text.terms import terms_at
from fastsumm.text.trimming import trimmed_spans

# A sentence's role is its section's kind, or one of these, which give weight but are never chosen.
ROLES = {name: number for number, name in enumerate((*KINDS, "citance", "title"))}


@dataclass(frozen=True)
class TextOptions(OptionSet):
    language: str | None = option(
        None,
        "an ISO 639-1 code (default: what the file states, else detected)",
        check_language,
        metavar="CODE",
    )
    splitter: str = choice("rules", "sentence splitter", SPLITTERS)
    use_abstract: bool = switch("summarize the abstract together with the body")
    trim: bool = switch("leave out parenthetical, quoted and citation text")


@dataclass(frozen=True, slots=True)
class TokenizedDocument:
    """The first ``count`` sentences are the document's own; the rest only give weight."""

    source: Document
    language: Language
    sections: list[Section]  # those summarized; a sentence's region is its number here
    codes: np.ndarray  # of the text and what follows it, with whatever is left out hidden
    spans: SentenceSpans
    roles: np.ndarray  # of each sentence
    count: int
    terms: Terms
    warnings: list[str]
    edited: bool  # whether anything is hidden
    cache: dict[Any, Any] = field(default_factory=dict)  # what several queries can share

    def readable(self, start: int, end: int) -> str:
        return readable(self._shown(start, end))

    def all_readable(self, spans: Iterable[tuple[int, int]]) -> list[str]:
        return all_readable([self._shown(start, end) for start, end in spans])

    def _shown(self, start: int, end: int) -> str:
        return decoded(self.codes[start:end]) if self.edited else self.source.text[start:end]

    def end_of_word(self, start: int, end: int, number: int) -> int:
        """Where the sentence at [start, end) has had ``number`` readable words."""
        runs = BUDGET_WORD.finditer(decoded(self.codes[start:end]))
        ends = (run.end() for run in runs if readable(run[0]))
        return start + next(itertools.islice(ends, number - 1, None))

    def texts(self, sentences: np.ndarray) -> list[str]:
        starts, ends = self.spans.start[sentences].tolist(), self.spans.end[sentences].tolist()
        return self.all_readable(zip(starts, ends, strict=True))

    def part(self, start: int, end: int) -> "TokenizedDocument":
        """The sentences from ``start`` to ``end`` and the title, with terms numbered anew."""
        rows = np.append(np.arange(start, end), np.flatnonzero(self.roles == ROLES["title"]))
        spans = SentenceSpans(*(column[rows] for column in self.spans))
        terms = terms_at(self.codes, spans, self.language)
        return replace(
            self, spans=spans, roles=self.roles[rows], count=end - start, terms=terms, cache={}
        )

    def papers(self) -> np.ndarray:
        """For each own sentence, the number of its paper in a merged document."""
        names: dict[str | None, int] = {}
        numbers = np.array([names.setdefault(s.source, len(names)) for s in self.sections])
        return numbers[self.spans.region[: self.count]]

    @property
    def merged(self) -> bool:
        return self.sections[0].source != self.sections[-1].source

    def sentence_of_word(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.roles)), np.diff(self.terms.indptr))


def tokenize(
    document: Document, options: TextOptions, porter_stems: bool = False
) -> TokenizedDocument:
    document = structured(document)
    warnings = list(document._warnings)
    sections = [s for s in document.sections if options.use_abstract or s.kind != "abstract"]
    if not sections:
        sections = list(document.sections)
        warnings.append("the document has no body, so its abstract was summarized")
    roles = [ROLES[s.kind] for s in sections]

    extras = [("title", document.title), *(("citance", c) for c in document.citances)]
    if options.use_abstract and ROLES["abstract"] not in roles:
        extras.append(("abstract", document.abstract))
    starts, ends = [s.start for s in sections], [s.end for s in sections]
    pieces, end = [document.text], len(document.text)
    for role, piece in extras:
        if piece:
            starts.append(start := end + len(PARAGRAPH_BREAK))
            ends.append(end := start + len(piece))
            pieces.append(piece)
            roles.append(ROLES[role])
    text, appended = PARAGRAPH_BREAK.join(pieces), len(pieces) - 1

    codes = code_points(text)
    code = iso_code(options.language) or _own_language(document, sections, codes)
    language = language_of(code, porter_stems)
    rules = options.splitter, language, appended
    spans, edited = _sentences(document, codes, starts, ends, rules)
    count = len(spans.start) - appended
    if edited:
        codes = _hide(codes, list(wrapped_hyphens(text, language)))
    if options.trim:
        bounds = zip(spans.start.tolist(), spans.end.tolist(), strict=True)
        trimmed = _hide(codes, [cut for bound in bounds for cut in trimmed_spans(text, *bound)])
        if terms_at(trimmed, spans, language).indptr[count] or not count:
            codes, edited = trimmed, True
        else:
            warnings.append("trimming would leave no words, so nothing was trimmed")
    terms, roles_of = terms_at(codes, spans, language), np.array(roles)[spans.region]
    return TokenizedDocument(
        document, language, sections, codes, spans, roles_of, count, terms, warnings, edited
    )


def _own_language(document: Document, sections: list[Section], codes: np.ndarray) -> str:
    """Libraries pair the language of an article with an English abstract, so that states none."""
    claimed = document.metadata.get("language") if sections[-1].kind != "abstract" else None
    return detect_language(codes, sections[0].start, sections[-1].end, iso_code(claimed))


def _hide(codes: np.ndarray, spans: list[tuple[int, int]]) -> np.ndarray:
    if spans:
        codes = codes.copy()
        for start, end in spans:
            codes[start:end] = HIDDEN
        codes.flags.writeable = False  # kernels are compiled for read-only text
    return codes


def _sentences(
    document: Document,
    codes: np.ndarray,
    starts: list[int],
    ends: list[int],
    rules: tuple[str, Language, int],
) -> tuple[SentenceSpans, bool]:
    """Ready-split sentences stay. In a merged document, sections without any are split as usual."""
    if document._spans is None:
        return find_sentences(codes, starts, ends, *rules)
    start, end = np.array(document._spans, np.int64).reshape(-1, 2).T
    region = np.searchsorted(starts, start, "right") - 1
    inside = (region >= 0) & (end <= np.take(ends, region))
    region = region[inside]
    ready = (start[inside], end[inside], region, np.diff(region, prepend=-1) != 0)
    rest = np.setdiff1d(np.arange(len(starts)), region)
    found, _ = find_sentences(codes, np.take(starts, rest), np.take(ends, rest), *rules)
    both = spans_from(np.concatenate((ready, found._replace(region=rest[found.region])), axis=1).T)
    order = np.argsort(both.start, kind="stable")
    return SentenceSpans(*(column[order] for column in both)), True
