"""Sentence spans, by the compiled rules or by NLTK's Punkt."""

import functools
import re
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fastsumm.errors import OptionError, reporting_memory
from fastsumm.kernels.splitter import INITIALS, ORDINALS, SentenceSpans, split
from fastsumm.languages import ENGLISH, Language, language_of
from fastsumm.option_fields import check_choice
from fastsumm.text.alphabet import character_table, code_points, decoded, readable, word_table
from fastsumm.text.detection import check_language, detect_language, iso_code

SPLITTERS = ("rules", "punkt")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r[^\S\r\n]*\r|\Z")
# Punkt looks only at stops before white space, and would run joined paragraphs together.
_LOST_BREAK = re.compile(r"(?<=[a-z\])%]{2}\.)(?=[A-Z][a-z]*[ ,])|(?<=\d[\])]\.)(?=[A-Z])")


@reporting_memory
def split_sentences(
    text: str, *, splitter: str = "rules", language: str | None = None
) -> list[tuple[int, int]]:
    """The (start, end) offsets of the sentences of ``text``, in order.

    ``language`` is an ISO 639-1 code; without it, the language is detected.
    """
    if not isinstance(text, str):
        raise OptionError(f"text must be a str, not {type(text).__name__}")
    check_choice("splitter", splitter, SPLITTERS)
    if language is not None:
        check_language("language", language)
    codes = code_points(text)
    code = iso_code(language) or detect_language(codes, 0, len(text))
    spans, _ = find_sentences(codes, [0], [len(text)], splitter, language_of(code))
    return list(zip(spans.start.tolist(), spans.end.tolist(), strict=True))


def sentences_of_lines(lines: list[str]) -> list[str]:
    """No sentence runs past its line. The language is that of all the lines together."""
    text = "\n".join(lines)
    codes, lengths = code_points(text), np.array(list(map(len, lines)), np.int64)
    ends, language = np.cumsum(lengths + 1) - 1, language_of(detect_language(codes, 0, len(text)))
    spans, _ = find_sentences(codes, ends - lengths, ends, language=language)
    return [text[a:b] for a, b in zip(spans.start.tolist(), spans.end.tolist(), strict=True)]


def find_sentences(
    codes: np.ndarray,
    starts: ArrayLike,
    ends: ArrayLike,
    splitter: str = "rules",
    language: Language = ENGLISH,
    unsplit: int = 0,
) -> tuple[SentenceSpans, bool]:
    """The sentences of the regions ``codes[start:end]``, and whether a line may end in a hyphen.

    The last ``unsplit`` regions are one sentence each.
    """
    starts, ends = np.array(starts, np.int64), np.array(ends, np.int64)
    if splitter == "rules":
        habits = ORDINALS * language.dotted_ordinals | INITIALS * language.lone_letters_abbreviate
        return split(codes, character_table(), _word_table(language), starts, ends, unsplit, habits)
    own = len(starts) - unsplit
    rows = _punkt_rows(decoded(codes), starts[:own], ends[:own], language)
    rows += [(starts[region], ends[region], region, True) for region in range(own, len(starts))]
    return spans_from(rows), True


def spans_from(rows: ArrayLike) -> SentenceSpans:
    """From a row of (start, end, region, opens a paragraph) for each sentence."""
    return SentenceSpans(*np.array(rows, np.int64).reshape(-1, len(SentenceSpans._fields)).T.copy())


@functools.cache
def _word_table(language: Language) -> np.ndarray:
    return word_table(language.abbreviations)  # whose lists are in the order of the kernel's bits


def _punkt_rows(
    text: str, starts: np.ndarray, ends: np.ndarray, language: Language
) -> list[tuple[int, int, int, bool]]:
    rows = []
    for region, (start, end) in enumerate(zip(starts.tolist(), ends.tolist(), strict=True)):
        cuts = [
            m.start()
            for rule in (_BLANK_LINE, _LOST_BREAK)
            for m in rule.finditer(text, start, end)
        ]
        for cut in sorted(cuts):
            opens = True
            for low, high in _punkt(language).span_tokenize(text[start:cut]):
                piece = text[start + low : start + high]
                if readable(piece):
                    low += len(piece) - len(piece.lstrip())
                    rows.append((start + low, start + low + len(piece.strip()), region, opens))
                    opens = False
            start = cut
    return rows


@functools.cache
def _punkt(language: Language) -> Any:
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    lists, parameters = language.abbreviations, PunktParameters()
    abbreviations = " ".join([lists.never_final, lists.sometimes_final, lists.punkt_only])
    parameters.abbrev_types = set(abbreviations.split())
    parameters.sent_starters = set(lists.starters.split())
    return PunktSentenceTokenizer(parameters)
