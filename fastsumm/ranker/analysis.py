"""What the ranker knows of a document before any query, and of a query before any document."""

import functools
from typing import NamedTuple

import numpy as np

from fastsumm.kernels.hashing import look_up_all
from fastsumm.kernels.scanner import Terms
from fastsumm.languages import ENGLISH, Language, questions
from fastsumm.learned.features import NO_LEXICON, OTHER, UNSEEN, Vocabulary, describe, model_roles
from fastsumm.learned.signals import signal_table
from fastsumm.text.terms import stem_table, terms_of_each
from fastsumm.text.tokenized import TokenizedDocument

KIND_COUNT = len(questions.KINDS)
# A query word has a bit for each kind of question that it asks, and then these.
EMPTY_WORD, TOPIC_MARKER, GENERAL_WORD = (1 << bit for bit in range(KIND_COUNT, KIND_COUNT + 3))


class Analysis(NamedTuple):
    """Of the document's own sentences."""

    terms: Terms
    headings: Terms  # a "sentence" for each section
    section: np.ndarray  # (sentences,)
    opens_paragraph: np.ndarray  # (sentences,)
    described: np.ndarray  # (sentences, columns) the learned model's features, without its lexicon
    stem_roles: np.ndarray  # (stems,) a bit for each role that has the stem
    answering: np.ndarray  # (stems,) a bit for each kind of question that it answers
    heading_answering: np.ndarray  # (the headings' stems,)


class Query(NamedTuple):
    terms: Terms  # of one sentence
    bits: np.ndarray  # (stems,)


@functools.cache
def _tables(language: Language) -> tuple[np.ndarray, np.ndarray]:
    """The bits of a query's words, and those of a document's."""
    code, unknown = language.code, [questions.Kind("", "")] * KIND_COUNT
    kinds = questions.KINDS.values() if code == ENGLISH.code else unknown
    asking, answering = zip(*kinds, strict=True)
    empty = f"{language.stop_words} {questions.FRAMING_WORDS.get(code, '')}"
    lists = [
        *asking,
        empty,
        questions.TOPIC_MARKERS.get(code, ""),
        questions.GENERAL_WORDS.get(code, ""),
    ]
    return stem_table(lists, language), stem_table(answering, language)


def parse_query(query: str, language: Language) -> Query:
    terms = terms_of_each([query], language=language)
    return Query(terms, look_up_all(_tables(language)[0], terms.stem_keys))


def analyse(document: TokenizedDocument) -> Analysis:
    """It is kept with the document for the next query."""
    if (known := document.cache.get(Analysis)) is not None:
        return known
    count, terms, language = document.count, document.terms, document.language
    roles, spans = model_roles(document), document.spans
    roles[:count][roles[:count] == UNSEEN] = OTHER  # an abstract on offer can hold the answer
    vocabulary = Vocabulary(NO_LEXICON, signal_table(language))
    features = describe(document.codes, spans, roles, terms, vocabulary)
    headings = terms_of_each([s.heading for s in document.sections], language=language)
    answering = _tables(language)[1]
    document.cache[Analysis] = analysis = Analysis(
        terms,
        headings,
        spans.region[:count],
        spans.opens_paragraph[:count],
        features.sentences[:count],
        features.word_mentions.roles,
        look_up_all(answering, terms.stem_keys),
        look_up_all(answering, headings.stem_keys),
    )
    return analysis
