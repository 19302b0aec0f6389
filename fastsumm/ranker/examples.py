"""How a paper and its questions are shown in training.

The labelled questions are all asked of whole, well-structured papers, and have habits. So a paper
is also shown as plain text and in excerpts, a question as keywords, and queries are made up from
the paper's own sentences and headings, or taken from a list of stock questions.
"""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fastsumm.document import Document
from fastsumm.languages import ENGLISH
from fastsumm.languages.questions import STOCK_QUESTIONS
from fastsumm.ranker.analysis import analyse, parse_query
from fastsumm.ranker.features import COVER, match_features
from fastsumm.text.terms import terms_of_each
from fastsumm.text.tokenized import TextOptions, TokenizedDocument, tokenize

_ENGLISH = TextOptions(language="en")
_STOP_WORDS = frozenset(ENGLISH.stop_words.split())
_FRAMES = ("{}", "{}", "What is the {}?", "How was the {}?", "Which {} did they use?")
_VARIANT_WEIGHT, _MADE_UP_WEIGHT = 0.4, 0.25
_EXCERPT = (4, 25)  # sentences
_MOST_ANSWERS = 3  # a made-up query that more sentences hold is too vague


class RankingExample(NamedTuple):
    features: np.ndarray  # (sentences, columns) float16
    targets: np.ndarray  # (sentences,) they add up to the example's weight


def ranking_examples(
    paper: Document, questions: Sequence[tuple[str, Sequence[str]]], random: np.random.Generator
) -> Iterator[RankingExample]:
    document = tokenize(paper, _ENGLISH)
    sentences = document.texts(np.arange(document.count))
    plain = _plain(sentences)
    for query, evidence in questions:
        if not (labels := _labels(sentences, evidence)).any():
            continue
        yield _example(document, query, labels, 1.0)
        variant, keywords = random.integers(3), " ".join(_keywords(query)) or query
        if variant == 0:
            yield _example(document, keywords, labels, _VARIANT_WEIGHT)
        elif variant == 1:
            yield _example(plain, random.choice([query, keywords]), labels, _VARIANT_WEIGHT)
        else:
            part = _excerpt(random.choice(np.flatnonzero(labels)), random)
            yield _example(_plain(sentences[part]), query, labels[part], _VARIANT_WEIGHT)
    if sentences:
        row = int(random.integers(len(sentences)))
        yield from _from_sentence(document if random.random() < 0.7 else plain, row, random)
        part = _excerpt(row := int(random.integers(len(sentences))), random)
        yield from _from_sentence(_plain(sentences[part]), row - part.start, random)
        yield from _from_heading(document, random)
    lowered = [sentence.lower() for sentence in sentences]
    for queries, pattern in STOCK_QUESTIONS.items():
        labels = np.array([bool(each) for each in map(re.compile(pattern).search, lowered)], float)
        if 0 < labels.sum() <= _MOST_ANSWERS:
            shown = document if random.random() < 0.8 else plain
            yield _example(shown, random.choice(queries.split("|")), labels, _MADE_UP_WEIGHT)


def _plain(sentences: list[str]) -> TokenizedDocument:
    return tokenize(Document.from_sentences(sentences), _ENGLISH)


def _excerpt(row: int, random: np.random.Generator) -> slice:
    size = int(random.integers(*_EXCERPT))
    start = max(0, row - int(random.integers(size)))
    return slice(start, start + size)


def _keywords(text: str) -> list[str]:
    words = (word.strip(".,;:?()") for word in text.split())
    return [word for word in words if word and word.lower() not in _STOP_WORDS]


def _labels(sentences: list[str], evidence: Sequence[str]) -> np.ndarray:
    """How much of a sentence is evidence, by its 4-grams; 0 for a chance overlap."""
    terms, count = terms_of_each([*sentences, *evidence]), len(sentences)
    texts = [each.tolist() for each in np.split(terms.stems, terms.indptr[1:-1])]
    grams = [{tuple(text[at : at + 4]) for at in range(len(text) - 3)} for text in texts]
    wanted = set().union(*grams[count:])
    shared = np.array([len(own & wanted) for own in grams[:count]])
    shares = shared / np.maximum([len(own) for own in grams[:count]], 1)
    return shares * ((shares >= 0.4) | (shared >= 0.4 * len(wanted)))


def _example(
    document: TokenizedDocument, query: str, labels: np.ndarray, weight: float
) -> RankingExample:
    features = match_features(analyse(document), parse_query(query, document.language)).features
    targets = weight * labels / labels.sum()
    return RankingExample(features.astype(np.float16), targets.astype(np.float32))


def _from_sentence(
    document: TokenizedDocument, row: int, random: np.random.Generator
) -> Iterator[RankingExample]:
    """A few words of a sentence ask for the sentences that have them all."""
    words = [word for word in _keywords(document.texts(np.array([row]))[0]) if word.isalpha()]
    if not words:
        return
    taken = np.sort(random.permutation(len(words))[: random.integers(1, 5)])
    keywords = " ".join(words[at] for at in taken)
    matches = match_features(analyse(document), parse_query(keywords, document.language))
    labels = (matches.features[:, COVER] > 0.999).astype(float)
    if 0 < labels.sum() <= _MOST_ANSWERS:
        yield _example(document, random.choice(_FRAMES).format(keywords), labels, _MADE_UP_WEIGHT)


def _from_heading(
    document: TokenizedDocument, random: np.random.Generator
) -> Iterator[RankingExample]:
    """A heading asks for its section. Half the time the headings are then hidden."""
    regions = document.spans.region[: document.count]
    region = random.choice(np.unique(regions))
    if not (keywords := " ".join(_keywords(document.sections[region].heading.split(":::")[-1]))):
        return
    if random.random() < 0.5:
        sections = [dataclasses.replace(s, heading="") for s in document.sections]
        document = dataclasses.replace(document, sections=sections, cache={})
    labels = (regions == region).astype(float)
    yield _example(document, random.choice(_FRAMES).format(keywords), labels, _MADE_UP_WEIGHT)
