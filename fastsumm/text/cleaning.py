"""Sentences that read without the paper: no marks, no loose connective, abbreviations defined."""

import bisect
import dataclasses
import functools
import itertools
import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fastsumm.document import PARAGRAPH_BREAK
from fastsumm.kernels.abbreviations import Abbreviations, find_abbreviations
from fastsumm.kernels.cleaned_lengths import unmarked_words, with_long_forms
from fastsumm.text.alphabet import character_table, code_points, readable
from fastsumm.text.long_forms import first_use, inflected, spelled_out
from fastsumm.text.mark_patterns import NUMBERS, patterns
from fastsumm.text.marks import capitalised, without_marks
from fastsumm.text.tokenized import TokenizedDocument

_LETTER = re.compile(r"[^\W\d_]")
_ROUND_CITATION = re.compile(rf"\((?<=[a-z]{{3}} \(){NUMBERS}\)[.,;]")
_SQUARE_CITATION = re.compile(rf"\[{NUMBERS}\]")
_A_STYLE = 5  # different citations that show how a paper cites


class _Sentence(NamedTuple):
    linked: str  # with its connective
    alone: str
    points_elsewhere: bool
    uses: list[list[int]]  # of abbreviations


def cleaner_of(document: TokenizedDocument) -> "Cleaner":
    if "cleaner" not in document.cache:  # it gets a copy, as a cycle would wait for the collector
        document.cache["cleaner"] = Cleaner(dataclasses.replace(document, cache={}))
    return document.cache["cleaner"]


@functools.cache
def _packed(stems: tuple[str, ...]) -> np.ndarray:
    folded = [[character_table()[ord(letter)] >> 8 for letter in stem] for stem in stems]
    return np.array([a << 32 | b << 16 | c for a, b, c in folded], np.int64)


class Cleaner:
    """Cleans a document's sentences as they are asked for: most are never chosen."""

    def __init__(self, document: TokenizedDocument) -> None:
        self._document, self._rules = document, patterns(document.language.cleaning)
        self._starts = document.spans.start[: document.count]
        self._ends = document.spans.end[: document.count]
        self._text = _with_abstract(document)
        self._definitions, self._uses, self._brackets = _abbreviations(document, self._text)
        self._use_starts = self._uses[:, 0].data
        self._sentences: dict[int, _Sentence] = {}
        self._long_forms: dict[int, tuple[str, str]] = {}

    def alone(self, number: int) -> str:
        """The sentence at its shortest: without marks, connective or long forms."""
        return self._sentence(number).alone

    def points_elsewhere(self, number: int) -> bool:
        """Whether a pointer is part of the sentence, as in "Table 2 lists the sites"."""
        return self._sentence(number).points_elsewhere

    def lines(self, numbers: list[int]) -> list[str]:
        """The lines of a summary of these sentences, which rise."""
        lines: list[str] = []
        known: set[int] = set()
        for before, number in zip([-2, *numbers], numbers, strict=False):
            linked, line, _, uses = self._sentence(number)
            line = linked if before == number - 1 else line
            lines.append(self._defined(line, uses, known) if uses else line)
        return lines

    def beginning(self, number: int, end: int) -> str:
        """The sentence up to the offset ``end``, without long forms."""
        return self._cleaned(number, end).alone

    def estimated_words(self) -> np.ndarray:
        """Of each sentence, without cleaning it."""
        document, stems = self._document, _packed(self._rules.stems)
        sentences = self._starts, self._ends, document.terms.word_counts
        return unmarked_words(document.codes, character_table(), *sentences, self._brackets, stems)

    def with_long_forms(
        self, costs: np.ndarray, limit: int, size: Callable[[str], int] | None
    ) -> np.ndarray:
        """Each sentence's cost with its share of the long forms; in words without a ``size``."""
        text, spans = self._text, self._definitions[:, 2:].tolist()
        if size is None:
            extras = [text.count(" ", start, end) + 1 for start, end in spans]
        else:
            extras = [size(f" {text[start:end]} ()") - size("") for start, end in spans]
        sizes = np.array(extras, np.int64)
        return with_long_forms(costs, self._starts, self._ends, self._uses, sizes, limit)

    def _sentence(self, number: int) -> _Sentence:
        if (found := self._sentences.get(number)) is None:
            found = self._sentences[number] = self._cleaned(number, self._ends.item(number))
        return found

    def _uses_in(self, start: int, end: int) -> list[list[int]]:
        first = bisect.bisect_left(self._use_starts, start)
        last = bisect.bisect_left(self._use_starts, end, first)
        return self._uses[first:last].tolist() if last > first else []

    def _cleaned(self, number: int, end: int) -> _Sentence:
        def cites_in_round() -> bool:  # among results, such a number is more likely a count
            section = self._document.sections[self._document.spans.region[number]]
            return section.kind != "results" and self._cites_in_round

        whole = self._document.readable(start := self._starts.item(number), end)
        line, points = without_marks(whole, self._rules, cites_in_round)
        line = alone = line if line is whole or _LETTER.search(line) else whole
        connective = self._rules.connective.match(line)
        if connective and _LETTER.search(line, connective.end()):
            alone = capitalised(line[connective.end() :], like=line)
        return _Sentence(line, alone, points, self._uses_in(start, end))

    @functools.cached_property
    def _cites_in_round(self) -> bool:
        text = self._document.source.text
        in_round = len(set(_ROUND_CITATION.findall(text)))
        return in_round >= _A_STYLE and in_round > 4 * len(_SQUARE_CITATION.findall(text))

    def _defined(self, line: str, uses: list[list[int]], known: set[int]) -> str:
        """With the long forms of the abbreviations that are not yet ``known``, which grows."""
        text, language = self._text, self._document.language
        if not (uses := [use for use in uses if use[2] not in known]):
            return line
        for start, end, number, defines in uses:  # trim may have taken a definition out
            if defines and (text[start - 1 : end + 1] in line or f"{text[start:end]} (" in line):
                known.add(number)
        places = {}
        for start, end, number, _ in uses:
            if number not in known and (at := first_use(line, text[start:end], language)) >= 0:
                known.add(number)
                places[at] = text[start:end], number
        for at, (short, number) in sorted(places.items(), reverse=True):
            defined, long_form = self._long_form(number)
            long_form = self._unnested(long_form, number)
            long_form = inflected(long_form, defined, short, language)
            line = spelled_out(line, at, short, long_form, language)
        return line

    def _unnested(self, long_form: str, number: int) -> str:
        """A long form may use another abbreviation: "adjusted OR (aOR)"."""
        if long_form[1:].islower():
            return long_form
        text, language = self._text, self._document.language
        for start, end, inner, _ in self._uses_in(*self._definitions[number, 2:].tolist()):
            if inner != number and (at := first_use(long_form, text[start:end], language)) >= 0:
                defined, words = self._long_form(inner)
                words = inflected(words, defined, text[start:end], language)
                long_form = long_form[:at] + words + long_form[at + end - start :]
        return long_form

    def _long_form(self, number: int) -> tuple[str, str]:
        """The short form as it was defined, and the long form as it reads inside a sentence."""
        if number not in self._long_forms:
            text = self._text
            start, end, first, last = self._definitions[number].tolist()
            mended = last <= len(self._document.source.text) and self._document.readable(
                first, last
            )
            words = (mended or readable(text[first:last])).strip("\"'“”‘’ ,")
            head, _, rest = words.partition(" ")
            opens = text[max(0, first - 3) : first].rstrip(" ")[-1:] in ".:?!\n"
            is_title = rest.istitle() or not head[1:2].islower()
            if opens and not is_title and head[0].isupper() and f" {head[:6].lower()}" in text:
                words = words[0].lower() + words[1:]  # the paper shows that it is no name
            self._long_forms[number] = text[start:end], words
        return self._long_forms[number]


def _with_abstract(document: TokenizedDocument) -> str:
    """An abstract that was given apart from the text defines abbreviations too."""
    source = document.source
    if document.merged or source.text.startswith(source.abstract[:40]):
        return source.text
    return f"{source.text}{PARAGRAPH_BREAK}{source.abstract}"


def _abbreviations(document: TokenizedDocument, text: str) -> Abbreviations:
    """Each paper of a merged document has its own."""
    codes, table, source = document.codes, character_table(), document.source
    if document.edited or text is not source.text:
        codes = code_points(text)
    if not document.merged:
        return find_abbreviations(codes, table, 0, len(text))
    found, count = [], 0
    for _, group in itertools.groupby(source.sections, lambda section: section.source):
        sections = list(group)
        found.append(own := find_abbreviations(codes, table, sections[0].start, sections[-1].end))
        own.uses[:, 2] += count
        count += len(own.definitions)
    return Abbreviations(*map(np.concatenate, zip(*found, strict=True)))
