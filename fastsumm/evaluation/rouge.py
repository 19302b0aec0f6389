"""ROUGE (Lin 2004). At its defaults it equals the rouge-score package with its stemmer."""

import functools
import itertools
import warnings
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from fastsumm.document import strings
from fastsumm.errors import OptionError, reporting_memory
from fastsumm.kernels import characters
from fastsumm.kernels.overlap import NAMES, overlaps
from fastsumm.kernels.scanner import Terms
from fastsumm.option_fields import check_choice, check_integer
from fastsumm.summary import Summary
from fastsumm.text.sentences import sentences_of_lines
from fastsumm.text.terms import terms_of_each

Text = str | Summary | Sequence[str]
_STEM_FROM = 4  # letters
_MOSTLY_KEPT = 0.7  # Greek letters and accents in English prose leave far more than this


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


@reporting_memory
def rouge(
    summary: Text,
    references: str | Iterable[Text],
    *,
    metrics: Iterable[str] = NAMES,
    stem: bool = True,
    combine: str = "best",
    words: int | None = None,
    jackknife: bool = False,
    unicode: bool = False,
    split: bool = False,
) -> dict[str, Score]:
    """Scores by name: rouge1 to rouge4, rougeL, rougeLsum and rougeSU4.

    A text is a str, a Summary or a list of sentences. In a str each line is a sentence, which
    matters to rougeLsum alone; ``split`` finds the sentences instead. ``combine`` takes the
    ``best`` reference by F1, or hits ``pooled`` over all. ``words`` cuts every text. ``jackknife``
    averages over leaving out each reference. ``unicode`` keeps words of any script.
    """
    names = strings("metrics", metrics)
    for name in names:
        check_choice("a metric", name, NAMES)
    check_choice("combine", combine, ("best", "pooled"))
    if words is not None:
        check_integer("words", words)
    several = isinstance(references, Iterable) and not isinstance(references, str)
    texts = [
        _sentences(t, split, words) for t in (summary, *(references if several else [references]))
    ]
    if len(texts) < 2:
        raise OptionError("rouge needs at least one reference")
    if not unicode and any(erased(" ".join(text)) for text in texts):
        warnings.warn("ROUGE's tokens erase much of this text; pass unicode=True", stacklevel=2)
    terms = tokens(list(itertools.chain(*texts)), stem, unicode)
    bounds = np.array([0, *itertools.accumulate(map(len, texts))])
    wanted = np.array([name in names for name in NAMES])
    counts = overlaps(terms.stems, terms.indptr, bounds, wanted).tolist()
    scores = {}
    for name in names:
        rows = [row[NAMES.index(name)] for row in counts]
        if jackknife and len(rows) > 1:
            folds = [_combine(rows[:at] + rows[at + 1 :], combine) for at in range(len(rows))]
            scores[name] = Score(*np.mean(folds, axis=0).tolist())
        else:
            scores[name] = _combine(rows, combine)
    return scores


def tokens(sentences: list[str], stem: bool = True, unicode: bool = False) -> Terms:
    stem_from = _STEM_FROM if stem else 2**31
    if unicode:
        return terms_of_each(sentences, stem_from=stem_from)
    return terms_of_each([s.lower() for s in sentences], _ascii_table(), stem_from)


def erased(text: str) -> bool:
    """Whether the standard tokens lose much of the text."""
    kept = len(text.encode("ascii", "ignore"))
    if kept > 0.9 * len(text):
        return False
    letters = "".join(filter(str.isalnum, text))
    return len(letters.encode("ascii", "ignore")) < _MOSTLY_KEPT * len(letters)


@functools.cache
def _ascii_table() -> np.ndarray:
    table = np.full(characters.LAST + 1, characters.SPACE, np.int64)
    for point in b"abcdefghijklmnopqrstuvwxyz0123456789":
        table[point] = characters.LOWER | (point << 8)
    table.flags.writeable = False
    return table


def _sentences(text: Text, split: bool, words: int | None) -> list[str]:
    lines = str(text).split("\n") if isinstance(text, str | Summary) else [*strings("a text", text)]
    if split:
        lines = sentences_of_lines(lines)
    if words is None:
        return lines
    kept = []
    for line in lines:
        taken = line.split()[:words]
        kept.append(" ".join(taken))
        words -= len(taken)
    return kept


def _combine(rows: list[list[int]], combine: str) -> Score:
    if combine == "pooled":
        return _score(*map(sum, zip(*rows, strict=True)))
    return max((_score(*row) for row in rows), key=lambda score: score.f1)


def _score(hits: int, in_summary: int, in_reference: int) -> Score:
    if not hits:
        return Score(0.0, 0.0, 0.0)
    precision, recall = hits / in_summary, hits / in_reference
    return Score(precision, recall, 2 * precision * recall / (precision + recall))
