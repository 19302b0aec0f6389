"""From a method's choice to a Summary."""

import dataclasses

import numpy as np

from fastsumm.methods.candidates import Choice, Task
from fastsumm.methods.reasons import explained
from fastsumm.options import Length
from fastsumm.summary import Sentence, Summary
from fastsumm.text.passages import Passages


def assemble_summary(
    passages: Passages, task: Task, choice: Choice, length: Length, signature: str, explain: bool
) -> Summary:
    numbers, every = task.rows[choice.picks], None
    if explain:
        scores, reasons = explained(passages, task, choice)
        every = _sentences(passages, np.arange(passages.count), scores)
        every = [dataclasses.replace(s, reason=r) for s, r in zip(every, reasons, strict=True)]
        chosen = [every[number] for number in numbers]
    else:
        chosen = _sentences(passages, numbers, choice.scores[choice.picks].tolist())
    if chosen and length.unit == "words" and not task.in_words:
        (only,) = chosen
        end = passages.end_of_word(only.start, only.end, int(length.amount))
        chosen = [dataclasses.replace(only, end=end, text=only.text[: end - only.start])]
        passages.warnings.append(f"no sentence fits in {length}, so one was cut short")
    text = "\n".join([passages.readable(s.start, s.end) for s in chosen])
    document = passages.document
    return Summary(text, chosen, signature, passages.warnings, document.id, every, document)


def _sentences(passages: Passages, numbers: np.ndarray, scores: list[float]) -> list[Sentence]:
    text, sections = passages.document.text, passages.sections
    return [
        Sentence(number, start, end, text[start:end], sections[at].kind, score, sections[at].source)
        for number, (start, end, at, _), score in zip(
            numbers.tolist(), passages.rows[numbers].tolist(), scores, strict=True
        )
    ]
