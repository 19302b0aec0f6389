"""Encode a stream of documents: several at once, and on a GPU while the host does the rest."""

import collections
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import TypeVar

from fastsumm.encoder.base import Embeddings, Pending, SentenceEncoder
from fastsumm.errors import DeviceError

T = TypeVar("T")
Group = list[tuple[T, Sequence[str]]]
Encoded = tuple[T, Embeddings | Exception]
_MOST_DOCUMENTS = 256  # in a group, however short they are
_LONG_SENTENCE = 256  # characters; a group of longer sentences has fewer


def encoded_ahead(
    items: Iterable[tuple[T, Sequence[str]]], encoder: SentenceEncoder
) -> Generator[Encoded[T], None, None]:
    """Each item with the vectors of its texts, or with why it has none, in order.

    Two groups are held at most. They are cut by the input alone, never by timing, so that a run
    can be repeated. If ``items`` raises, that error follows the items that came before it.
    """
    failures: list[Exception] = []
    started: collections.deque[tuple[Group[T], Pending]] = collections.deque()
    ahead = 0 if encoder.device == "cpu" else 1
    try:
        for group in _groups(items, encoder.gather, failures):
            texts = [text for _, own in group for text in own]
            started.append((group, deferring_errors(encoder, texts)))
            if len(started) > ahead:
                yield from _finished(*started.popleft(), encoder)
        while started:
            yield from _finished(*started.popleft(), encoder)
    finally:
        for _, pending in started:
            pending.cancel()
    if failures:
        raise failures.pop()


def _groups(
    items: Iterable[tuple[T, Sequence[str]]], enough: int, failures: list[Exception]
) -> Iterator[Group[T]]:
    group: Group[T] = []
    size = 0
    try:
        for item, texts in items:
            group.append((item, texts))
            size += max(len(texts), sum(map(len, texts)) // _LONG_SENTENCE)
            if size >= enough or len(group) == _MOST_DOCUMENTS:
                yield group
                group, size = [], 0
    except Exception as error:
        failures.append(error)
    if group:
        yield group


def deferring_errors(encoder: SentenceEncoder, texts: Sequence[str]) -> Pending:
    """Start encoding. What cannot start is tried again, and raises, when its result is due."""
    try:
        return encoder.start(texts)
    except Exception:
        return Pending(lambda: encoder.start(texts).result())


def _finished(group: Group[T], pending: Pending, encoder: SentenceEncoder) -> Iterator[Encoded[T]]:
    try:
        found, end = pending.result(), 0
    except DeviceError:
        raise
    except Exception as error:
        if len(group) == 1:
            yield group[0][0], error
            return
        for item, texts in group:  # each alone, to find the one at fault
            yield from _finished([(item, texts)], deferring_errors(encoder, texts), encoder)
        return
    for item, texts in group:
        start, end = end, end + len(texts)
        yield item, found.part(start, end)
