"""Ask each method the questions that come with a document, and score it beside BM25."""

import dataclasses
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from fastsumm.corpus.examples import Example, Question
from fastsumm.document import Document
from fastsumm.errors import InputError, ModelError
from fastsumm.evaluation.bm25 import Bm25
from fastsumm.evaluation.evidence import evidence_recall
from fastsumm.evaluation.rouge import erased
from fastsumm.evaluation.statistics import interval, signed_rank
from fastsumm.evaluation.systems import MethodSystem, System
from fastsumm.methods.budget import Length
from fastsumm.options import Options
from fastsumm.pipeline import Pipeline

USUAL_LENGTH = Length("words", 200)  # of the measure, when the user gives none


@dataclasses.dataclass
class _Respondent:
    name: str
    pipeline: Pipeline
    length: Length
    baseline: "_Respondent | None" = None
    recalls: list[float] = dataclasses.field(default_factory=list)  # by question; NaN for none

    def answer(self, document: Document, question: Question) -> str:
        """A method that takes no query gives its usual summary."""
        query = question.query if self.pipeline.method.takes_query else None
        return self.pipeline.summarize(document, self.length, query).text

    def entry(self, seed: int) -> dict[str, Any]:
        recalls, method = np.array(self.recalls), self.pipeline.method
        settings = self.pipeline.signature(self.length).partition(" query=")[0]
        settings = settings.removesuffix(method.query_signature).strip()
        return {
            "name": self.name,
            "signature": f"{settings} {method.query_signature}".strip(),
            "takes_query": method.takes_query,
            "questions": int((~np.isnan(recalls)).sum()),
            "evidence_recall": interval(recalls, seed),
            "p": self.baseline and signed_rank(recalls, np.array(self.baseline.recalls)),
        }


class QuestionScores:
    """Each length in use has a BM25 baseline of its own."""

    def __init__(self, systems: Sequence[System], unicode: bool) -> None:
        self._unicode, self._asked, self._without_evidence = unicode, 0, 0
        self._respondents: list[_Respondent] = []
        self.failed: list[dict[str, str]] = []
        baselines: dict[Length, _Respondent] = {}
        for system in (each for each in systems if isinstance(each, MethodSystem)):
            options = system.pipeline.options
            length = USUAL_LENGTH if options.length is Options.length else options.length
            if length not in baselines:
                name = f"bm25 {length}" if baselines else "bm25"
                baselines[length] = _Respondent(
                    name, Pipeline(options, method=("bm25", Bm25())), length
                )
                self._respondents.append(baselines[length])
            self._respondents.append(
                _Respondent(system.name, system.pipeline, length, baselines[length])
            )

    def watching(self, examples: Iterable[Example]) -> Iterator[Example]:
        """Pass ``examples`` on, so that the input is read once."""
        for example in examples:
            yield example
            if example.whole is not None and self._respondents:
                for question in example.questions:
                    self._ask(example.id, example.whole, question)

    def _ask(self, name: str, document: Document, question: Question) -> None:
        if not self._unicode and any(map(erased, question.evidence)):
            self._fail(name, "ROUGE's tokens erase much of a question's evidence; use --unicode")
            return
        self._asked += 1
        self._without_evidence += evidence_recall("", question.evidence, self._unicode) is None
        for each in self._respondents:
            try:
                recall = evidence_recall(
                    each.answer(document, question), question.evidence, self._unicode
                )
            except (InputError, ModelError) as error:
                self._fail(name, f"{each.name}: {error}")
                recall = None
            each.recalls.append(math.nan if recall is None else recall)

    def _fail(self, name: str, cause: str) -> None:
        self.failed.append({"id": name, "error": f"{name}: {cause}"})

    def report(self, seed: int) -> dict[str, Any]:
        """The keys that questions add to the report."""
        if not self._asked:
            return {}
        systems = [each.entry(seed) for each in self._respondents]
        counts = {"questions": self._asked, "without_evidence": self._without_evidence}
        return {"queries": {**counts, "systems": systems}}
