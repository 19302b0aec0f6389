"""Sentence spans, by the compiled rules or by NLTK's Punkt."""

import functools
import re
from typing import Any

import numpy as np

from fastsumm.errors import OptionError
from fastsumm.kernels.splitter import split
from fastsumm.options import SPLITTERS, check_choice
from fastsumm.text import abbreviations
from fastsumm.text.alphabet import character_table, code_points, decoded, readable

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r[^\S\r\n]*\r|\Z")
# Punkt looks only at stops before white space, and would run joined paragraphs together.
_LOST_BREAK = re.compile(r"(?<=[a-z\])%]{2}\.)(?=[A-Z][a-z]*[ ,])|(?<=\d[\])]\.)(?=[A-Z])")


def split_sentences(text: str, *, splitter: str = "rules") -> list[tuple[int, int]]:
    """The (start, end) offsets of the sentences of ``text``, in order."""
    if not isinstance(text, str):
        raise OptionError(f"text must be a str, not {type(text).__name__}")
    check_choice("splitter", splitter, SPLITTERS)
    rows, _ = sentence_rows(code_points(text), np.array([[0, len(text)]]), splitter)
    return list(zip(rows[:, 0].tolist(), rows[:, 1].tolist(), strict=True))


def sentence_rows(codes: np.ndarray, regions: np.ndarray, splitter: str) -> tuple[np.ndarray, bool]:
    """Rows of (start, end, region, opens a paragraph), and whether a line may end in a hyphen."""
    if splitter == "rules":
        return split(codes, character_table(), abbreviations.word_table(), regions)
    text, rows = decoded(codes), []
    for region, (start, end) in enumerate(regions.tolist()):
        cuts = [
            m.start()
            for rule in (_BLANK_LINE, _LOST_BREAK)
            for m in rule.finditer(text, start, end)
        ]
        for cut in sorted(cuts):
            opens = True
            for low, high in _punkt().span_tokenize(text[start:cut]):
                piece = text[start + low : start + high]
                if readable(piece):
                    low += len(piece) - len(piece.lstrip())
                    rows.append((start + low, start + low + len(piece.strip()), region, opens))
                    opens = False
            start = cut
    return np.array(rows, np.int64).reshape(-1, 4), True


@functools.cache
def _punkt() -> Any:
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = {*abbreviations.NEVER_FINAL, *abbreviations.ABBREVIATIONS}
    parameters.abbrev_types |= {"no", "ca", "vol", "pp", "u.s", "i.p", "i.v", "s.d", "s.e.m"}
    parameters.sent_starters = set(abbreviations.STARTERS)
    return PunktSentenceTokenizer(parameters)
