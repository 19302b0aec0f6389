"""Encode the coming examples' sentences while the earlier ones are scored."""

import contextlib
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import NamedTuple

from fastsumm.corpus.examples import Example
from fastsumm.encoder.ahead import encoded_ahead
from fastsumm.encoder.base import Embeddings
from fastsumm.errors import InputError
from fastsumm.evaluation.systems import MethodSystem, Prepared, System
from fastsumm.evaluation.vectors import CachedEncoder


class _Coming(NamedTuple):
    example: Example
    prepared: dict[MethodSystem, Prepared]
    vectors: dict[CachedEncoder, tuple[list[str], Embeddings | None]]


def read_ahead(
    examples: Iterable[Example], systems: Sequence[System]
) -> Generator[Example, None, None]:
    """Pass ``examples`` on. The systems and their encoders are ready for each as it comes."""
    users = [each for each in systems if isinstance(each, MethodSystem) and each.encoder]
    coming: Iterable[_Coming] = (_prepared(example, users) for example in examples)
    with contextlib.ExitStack() as stack:
        for encoder in dict.fromkeys(user.encoder for user in users if user.encoder):
            coming = stack.enter_context(contextlib.closing(_encoded(coming, encoder)))
        for example, prepared, vectors in coming:
            for user in users:
                user.ready = prepared.get(user)
            for encoder, (texts, found) in vectors.items():
                encoder.hold(texts, found)
            yield example


def _prepared(example: Example, users: list[MethodSystem]) -> _Coming:
    coming = _Coming(example, {}, {})
    for user in users:
        with contextlib.suppress(InputError):  # it comes again in its turn, and is reported then
            if example.document:
                coming.prepared[user] = user.prepare(example.document)
    return coming


def _encoded(coming: Iterable[_Coming], encoder: CachedEncoder) -> Generator[_Coming, None, None]:
    def wanted() -> Iterator[tuple[tuple[_Coming, list[str]], list[str]]]:
        for each in coming:
            texts: dict[str, None] = {}
            for user, prepared in each.prepared.items():
                if user.encoder is encoder:
                    texts |= dict.fromkeys(prepared.to_encode)
                    if user.pipeline.method.takes_query:
                        texts |= dict.fromkeys(asked.query for asked in each.example.questions)
            yield (each, list(texts)), list(texts)

    with contextlib.closing(encoded_ahead(wanted(), encoder)) as encoded:
        for (each, texts), found in encoded:
            each.vectors[encoder] = texts, None if isinstance(found, Exception) else found
            yield each
