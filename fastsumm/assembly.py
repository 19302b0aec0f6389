"""From a method's selection to a Summary."""

import bisect
import dataclasses
from typing import TYPE_CHECKING

import numpy as np

from fastsumm.methods.base import Candidates, Selection
from fastsumm.methods.budget import Length
from fastsumm.methods.fitting import fitted
from fastsumm.summary import Sentence, Summary
from fastsumm.text.alphabet import BUDGET_WORD, decoded, readable
from fastsumm.text.tokenized import TokenizedDocument

if TYPE_CHECKING:
    from fastsumm.text.cleaning import Cleaner


def assemble_summary(
    candidates: Candidates,
    selection: Selection,
    length: Length,
    signature: str,
    explain: bool,
    clean: bool = False,
) -> Summary:
    document, lines, cleaner = candidates.document, None, None
    if clean:
        from fastsumm.text.cleaning import cleaner_of

        cleaner = cleaner_of(document)
    if cleaner or length.unit in ("characters", "tokens"):
        selection, lines = fitted(candidates, selection, length, cleaner)
    numbers, every = candidates.rows[selection.picks], None
    if explain:
        every = _explained(candidates, selection)
        chosen = [every[number] for number in numbers]
    else:
        chosen = _sentences(document, numbers, selection.scores[selection.picks])
    if lines is None:
        if chosen and candidates.budget.counts_sentences and not length.counts_sentences:
            (only,) = chosen
            chosen = [_ended(only, document.end_of_word(only.start, only.end, int(length.amount)))]
            document.warnings.append(f"no sentence fits in {length}, so one was cut short")
        lines = document.all_readable([(s.start, s.end) for s in chosen])
    elif len(chosen) == 1 and not length.counts_sentences and length.room(lines) < 0:
        chosen, lines = _cut_short(document, chosen[0], length, cleaner)
    text, source = "\n".join(lines), document.source
    return Summary(text, chosen, signature, document.warnings, source.id, every, source)


def _ended(sentence: Sentence, end: int) -> Sentence:
    return dataclasses.replace(sentence, end=end, text=sentence.text[: end - sentence.start])


def _cut_short(
    document: TokenizedDocument, only: Sentence, length: Length, cleaner: "Cleaner | None"
) -> tuple[list[Sentence], list[str]]:
    """After the last word that fits, or else inside the first."""

    def line(end: int) -> str:
        return cleaner.beginning(only.index, end) if cleaner else document.readable(only.start, end)

    if cleaner and length.room([line(only.end)]) >= 0:
        document.warnings.append(f"{length} leaves no room to spell the abbreviations out")
        return [only], [line(only.end)]
    word_ends, outside_brackets, depth = [], [], 0
    for run in BUDGET_WORD.finditer(decoded(document.codes[only.start : only.end])):
        if readable(word := run[0]):
            word_ends.append(only.start + run.end())
            depth += sum(map(word.count, "([")) - sum(map(word.count, ")]"))
            if cleaner and depth <= 0:  # half a mark would not be recognised
                outside_brackets.append(word_ends[-1])
    for ends in (outside_brackets, word_ends, range(only.start + 1, word_ends[0])):
        # The search ends on a length that it has tried, though a longer text may have fewer tokens.
        count = bisect.bisect(ends, False, key=lambda end: length.room([line(end)]) < 0)
        if count and line(end := ends[count - 1]):
            document.warnings.append(f"no sentence fits in {length}, so one was cut short")
            return [_ended(only, end)], [line(end)]
    document.warnings.append(f"not even one character fits in {length}, so the summary is empty")
    return [], []


def _sentences(
    document: TokenizedDocument, numbers: np.ndarray, scores: np.ndarray
) -> list[Sentence]:
    text, sections, spans = document.source.text, document.sections, document.spans
    columns = (numbers, spans.start[numbers], spans.end[numbers], spans.region[numbers], scores)
    return [
        Sentence(number, start, end, text[start:end], sections[at].kind, score, sections[at].source)
        for number, start, end, at, score in zip(*[c.tolist() for c in columns], strict=True)
    ]


def _explained(candidates: Candidates, selection: Selection) -> list[Sentence]:
    """Every sentence with a score and a reason. One that was no candidate gets the lowest score."""
    document, rows = candidates.document, candidates.rows
    originals = document.terms.originals[: document.count]
    scores = np.full(document.count, selection.scores.min(initial=0))
    scores[rows] = selection.scores
    reasons = [
        "passed over: too short, or too long to fit" if first == at else f"repeats sentence {first}"
        for at, first in enumerate(originals.tolist())
    ]
    picks = set(selection.picks.tolist())
    remarks = selection.explanation() if selection.explanation else [""] * len(rows)
    for place, (number, remark) in enumerate(zip(rows.tolist(), remarks, strict=True)):
        verdict = "chosen" if place in picks else "not chosen"
        reasons[number] = f"{verdict}: {remark}" if remark else verdict
    every = _sentences(document, np.arange(document.count), scores[originals])
    return [dataclasses.replace(s, reason=r) for s, r in zip(every, reasons, strict=True)]
