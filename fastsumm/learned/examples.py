"""A paper and its summaries as the network trains on them, in the ways that papers arrive."""

import pickle
import re
import zlib
from collections.abc import Sequence
from typing import IO, NamedTuple

import numpy as np

from fastsumm.document import Document
from fastsumm.kernels.hashing import build_table, look_up_all
from fastsumm.kernels.scanner import Terms
from fastsumm.kernels.splitter import SentenceSpans
from fastsumm.languages import ENGLISH, NEUTRAL, language_of
from fastsumm.learned.features import (
    CAPITALS,
    NO_LEXICON,
    OTHER,
    TITLE,
    UNSEEN,
    Features,
    Vocabulary,
    describe,
    model_roles,
)
from fastsumm.learned.signals import signal_table
from fastsumm.text.terms import terms_of
from fastsumm.text.tokenized import TextOptions, TokenizedDocument, tokenize

# How often a paper is shown as it is, untitled, without headings too, and as one block.
LAYOUTS = {"whole": 0.45, "untitled": 0.12, "paragraphs": 0.1, "block": 0.33}
_WITHOUT_PARAGRAPHS = 0.15  # of those with headings: many corpora keep a section as one text
_LOWER_CASED = 0.5  # of those without a title
# How often the lexicon is hidden, as it is for another language; and then the word lists too.
_WORDS_HIDDEN, _LISTS_HIDDEN = 0.15, 0.3
_TOKENIZED_ONE_IN = 16
_CITATION = re.compile(r"\[[\d,\s–-]+\]|\([^()]{0,200}(?:19|20)\d\d[a-z]?\)")
_TOKEN = re.compile(r"@?\w+(?:\.\d+)?|\S")
_FINDING = 2  # an abstract's last sentences, which are taken to state it


class TrainingExample(NamedTuple):
    codes: np.ndarray
    spans: SentenceSpans
    roles: np.ndarray
    terms: Terms
    language: str
    words: np.ndarray  # (stems,) the share of the references that have each
    bigrams: np.ndarray  # (bigrams,) the same; above 1, its mean count in them
    findings: np.ndarray  # (sentences,) ROUGE-1 F1 against the finding of the best reference


def training_example(
    source: Document, references: Sequence[str], options: TextOptions
) -> TrainingExample | None:
    """None when the references share no bigram with the document."""
    document = tokenize(source, options)
    if (
        zlib.crc32(document.codes[:1000].tobytes()) % _TOKENIZED_ONE_IN == 0
        and document.language is ENGLISH
    ):
        document = tokenize(_as_benchmark(document), options)
    terms, counts, findings = document.terms, [], []
    for reference in (terms_of(text, document.language) for text in references):
        pairs = reference.bigrams[reference.bigrams >= 0]
        keys = np.concatenate([reference.stem_keys, reference.bigram_keys])
        table = build_table(
            keys, np.concatenate([np.bincount(reference.stems), np.bincount(pairs)])
        )
        counts.append(look_up_all(table, np.concatenate([terms.stem_keys, terms.bigram_keys])))
        findings.append(_overlap_with_finding(document, reference))
    # With several references, a term is as likely as the share of them that have it.
    each = np.array(counts, np.float32)
    mean = np.where(each.min(axis=0) > 0, each.mean(axis=0), np.sign(each).mean(axis=0))
    words, bigrams = np.split(mean, [len(terms.stem_keys)])
    if not bigrams.any():
        return None
    layout = (document.codes, document.spans, model_roles(document), terms, document.language.code)
    return TrainingExample(*layout, words, bigrams, np.max(findings, axis=0).astype(np.float32))


def _as_benchmark(document: TokenizedDocument) -> Document:
    """Lower-cased and tokenized, with a token for each citation, as in the arXiv benchmark."""
    texts = (_CITATION.sub("@xcite", text) for text in document.texts(np.arange(document.count)))
    return Document.from_sentences(" ".join(_TOKEN.findall(text.lower())) for text in texts)


def _overlap_with_finding(document: TokenizedDocument, reference: Terms) -> np.ndarray:
    terms, sentences = document.terms, len(document.roles)
    finding = reference.stems[reference.indptr[-_FINDING - 1 :][0] :]
    keys, wanted = np.unique(reference.stem_keys[finding], return_counts=True)
    wanted = look_up_all(build_table(keys, wanted), terms.stem_keys)
    cells = terms.stems.astype(np.int64) * sentences + document.sentence_of_word()
    cells, counts = np.unique(cells, return_counts=True)
    stems, rows = np.divmod(cells, sentences)
    hits = np.bincount(rows, np.minimum(counts, wanted[stems]), sentences)
    return 2 * hits / np.maximum(np.diff(terms.indptr) + len(finding), 1)


def shown(
    example: TrainingExample, lexicon: np.ndarray, random: np.random.Generator
) -> tuple[TrainingExample, Features]:
    """The example with a random part of its structure, case and words hidden; and its features."""
    layout = random.choice(list(LAYOUTS), p=list(LAYOUTS.values()))
    spans, roles, language = example.spans, example.roles.copy(), language_of(example.language)
    if layout != "whole":
        roles[roles == TITLE] = UNSEEN
    if layout in ("paragraphs", "block"):
        roles[roles > TITLE], spans = OTHER, spans._replace(region=np.zeros_like(spans.region))
    if layout == "block" or (layout != "paragraphs" and random.random() < _WITHOUT_PARAGRAPHS):
        opens = np.diff(spans.region, prepend=-1) != 0
        spans = spans._replace(opens_paragraph=opens.astype(np.int64))
    if random.random() < _WORDS_HIDDEN:
        lexicon, language = NO_LEXICON, NEUTRAL if random.random() < _LISTS_HIDDEN else language
    vocabulary = Vocabulary(lexicon, signal_table(language))
    features = describe(example.codes, spans, roles, example.terms, vocabulary)
    if layout != "whole" and random.random() < _LOWER_CASED:  # its terms stay the same
        features.sentences[:, CAPITALS] = 0
    return example._replace(spans=spans, roles=roles), features


class Spool:
    """Examples in a temporary file, so that memory does not grow with their number."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._starts = file, list[int]()

    def append(self, example: TrainingExample) -> None:
        self._starts.append(self._file.seek(0, 2))
        pickle.dump(example, self._file, protocol=5)

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, number: int) -> TrainingExample:
        self._file.seek(self._starts[number])
        return pickle.load(self._file)
