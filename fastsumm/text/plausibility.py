"""A net under all readers: warnings for a text that does not look like a paper's prose."""

from fastsumm.kernels.prose import plain_words
from fastsumm.text.alphabet import character_table
from fastsumm.text.tokenized import TokenizedDocument

_LEAST_WORDS = 60  # fewer say too little
_LEAST_PLAIN = 0.65  # papers in six languages have 0.7 and more, reference lists 0.55 at most
_ENDLESS = 250  # words in a sentence


def doubts(document: TokenizedDocument) -> list[str]:
    counts, spans = document.terms.word_counts[: document.count], document.spans
    if document.terms.indptr[document.count] < _LEAST_WORDS:
        return []
    if counts[counts.argmax()] > _ENDLESS and 2 * counts[counts > _ENDLESS].sum() > counts.sum():
        return ["most of the text has no sentence ends; check that it was read as prose"]
    start, end = spans.start[0], spans.end[document.count - 1]
    plain, runs = plain_words(document.codes, character_table(), start, end)
    if plain < _LEAST_PLAIN * runs:
        return ["the text looks like code, tables or references, not prose; check how it was read"]
    return []
