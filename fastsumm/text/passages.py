"""A document laid out for the methods: its sentences, where each stands, and their terms."""

import itertools
import re
from dataclasses import dataclass

import numpy as np

from fastsumm.document import KINDS, Document, Section
from fastsumm.options import Options
from fastsumm.text.alphabet import HIDDEN, code_points, decoded, readable
from fastsumm.text.hyphens import wrapped_hyphens
from fastsumm.text.sentences import sentence_rows
from fastsumm.text.terms import Terms, terms_at
from fastsumm.text.trimming import trimmed_spans

# A region's role is its section's kind, or one of these, which give weight but are never chosen.
ROLES = {name: number for number, name in enumerate((*KINDS, "citance", "title"))}


@dataclass(frozen=True, slots=True)
class Passages:
    """The first ``count`` sentences are the document's own; the rest only give weight."""

    document: Document
    sections: list[Section]  # those summarized; they are the first regions
    codes: np.ndarray  # of the text and what follows it, with whatever is left out hidden
    rows: np.ndarray  # start, end, region, opens a paragraph
    roles: np.ndarray  # of each region
    count: int
    terms: Terms
    warnings: list[str]
    edited: bool  # whether anything is hidden

    def readable(self, start: int, end: int) -> str:
        return readable(
            decoded(self.codes[start:end]) if self.edited else self.document.text[start:end]
        )

    def end_of_word(self, start: int, end: int, number: int) -> int:
        """Where the sentence at [start, end) has had ``number`` readable words."""
        runs = re.finditer(r"\S+", decoded(self.codes[start:end]))
        ends = (run.end() for run in runs if readable(run[0]))
        return start + next(itertools.islice(ends, number - 1, None))

    def texts(self, sentences: np.ndarray) -> list[str]:
        return [self.readable(start, end) for start, end in self.rows[sentences, :2].tolist()]


def lay_out(document: Document, options: Options) -> Passages:
    """``document`` must have its sections."""
    warnings = list(document._warnings)
    sections = [s for s in document.sections if options.use_abstract or s.kind != "abstract"]
    if document.sections and not sections:
        sections = list(document.sections)
        warnings.append("the document has no body, so its abstract was summarized")
    regions = [(s.start, s.end) for s in sections]
    roles = [ROLES[s.kind] for s in sections]

    extras = [("title", document.title), *(("citance", c) for c in document.citances)]
    if options.use_abstract and ROLES["abstract"] not in roles:
        extras.append(("abstract", document.abstract))
    pieces, more, at = [document.text], [], len(document.text)
    for role, piece in extras:
        if piece:
            more.append((at + 2, at + 2 + len(piece), len(roles), 1))
            pieces.append(piece)
            roles.append(ROLES[role])
            at += 2 + len(piece)
    text = "\n\n".join(pieces)

    codes, bounds = code_points(text), np.array(regions, np.int64).reshape(-1, 2)
    if document._spans is None:
        rows, hyphenated = sentence_rows(codes, bounds, options.splitter)
    else:
        rows, hyphenated = _ready_rows(document._spans, codes, bounds, options.splitter), True
    if hyphenated:
        codes = _hide(codes, list(wrapped_hyphens(text)))
    count = len(rows)
    if more:
        rows = np.concatenate((rows, more))
    if options.trim:
        spans = rows[:, :2].tolist()
        trimmed = _hide(codes, [cut for span in spans for cut in trimmed_spans(text, *span)])
        terms = terms_at(trimmed, rows)
        if terms.indptr[count] or not count:
            return Passages(
                document, sections, trimmed, rows, np.array(roles), count, terms, warnings, True
            )
        warnings.append("trimming would leave no words, so nothing was trimmed")
    terms = terms_at(codes, rows)
    return Passages(
        document, sections, codes, rows, np.array(roles), count, terms, warnings, hyphenated
    )


def _hide(codes: np.ndarray, spans: list[tuple[int, int]]) -> np.ndarray:
    if spans:
        codes = codes.copy()
        for start, end in spans:
            codes[start:end] = HIDDEN
        codes.flags.writeable = False  # kernels are compiled for read-only text
    return codes


def _ready_rows(
    spans: tuple[tuple[int, int], ...], codes: np.ndarray, regions: np.ndarray, splitter: str
) -> np.ndarray:
    """Ready-split sentences. In a merged document, regions without any are split as usual."""
    given = np.array(spans, np.int64).reshape(-1, 2)
    region = np.searchsorted(regions[:, 0], given[:, 0], "right") - 1
    inside = (region >= 0) & (given[:, 1] <= regions[region, 1])
    given, region = given[inside], region[inside]
    ready = np.column_stack((given, region, np.diff(region, prepend=-1) != 0))
    others = np.setdiff1d(np.arange(len(regions)), region)
    found = sentence_rows(codes, regions[others], splitter)[0]
    found[:, 2] = others[found[:, 2]]
    rows = np.concatenate((ready, found))
    return rows[np.argsort(rows[:, 0], kind="stable")]
