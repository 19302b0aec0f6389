"""How a corpus is cut into shards. The cut depends on the inputs alone, never on the workers."""

from collections.abc import Callable, Iterable, Iterator
from typing import IO, NamedTuple

from fastsumm.batch.digests import Digesting, digest_of_file
from fastsumm.corpus.containers import Item, ReadOptions
from fastsumm.corpus.items import items
from fastsumm.corpus.listing import SPECIAL, STDIN, is_url
from fastsumm.options import Options
from fastsumm.readers.registry import CONTAINER_NAME

LARGE = 4_000_000  # bytes at which a file of any name may hold many documents
_SHARD_BYTES = 32_000_000
_OBJECT_STORES = ("s3://", "gs://", "gcs://")


class Cutting(NamedTuple):
    """All that it takes to cut a unit into shards."""

    reading: ReadOptions
    shard_size: int
    with_digests: bool


class Job(NamedTuple):
    """All that a worker needs to know."""

    options: Options
    signature: str
    reading: ReadOptions
    timeout: float
    on_gpu: bool
    shard_size: int
    form: str
    keep: tuple[str, ...]
    query_key: str | None
    retry_errors: bool = False
    to_folder: bool = False

    @property
    def cutting(self) -> Cutting:
        return Cutting(self.reading, self.shard_size, self.to_folder)


class Source(NamedTuple):
    name: str  # as the user gave it, for ids
    path: str  # absolute
    size: int
    stamp: str


class Unit(NamedTuple):
    """One file of many documents, or a run of loose files."""

    key: str
    sources: list[Source]
    loose: bool


class Shard(NamedTuple):
    key: str
    items: Iterable[Item]  # a loose file is an item of the form "path", which the worker reads
    digests: list[str]  # of the unit's files; empty where the worker takes it as it reads
    release: Callable[[], None] = lambda: None  # once the items are no longer needed
    again: bool = False  # it has a part, with errors


def piped(name: str) -> bool:
    """Only this process can read it, and only once."""
    return name == STDIN or name.startswith(("/dev/stdin", "/dev/fd/"))


def is_alone(source: Source) -> bool:
    return piped(source.name) or source.size > LARGE or bool(CONTAINER_NAME.search(source.name))


def _stated_digest(source: Source) -> str:
    """An object store's ETag stands for the content."""
    if source.name == STDIN or source.path.startswith(_OBJECT_STORES):
        return source.stamp
    return "special" if source.stamp == SPECIAL else ""


def digest_of(source: Source) -> str:
    return _stated_digest(source) or digest_of_file(source.path)


def units(sources: Iterable[tuple[int, Source]], shard_size: int) -> Iterator[Unit]:
    """A unit's key is the number of its first file."""
    run: list[Source] = []
    first = 0
    for number, source in sources:
        alone = is_alone(source)
        if run and (alone or len(run) == shard_size):
            yield Unit(f"{first:09}", run, loose=True)
            run = []
        if alone:
            yield Unit(f"{number:09}", [source], loose=False)
        else:
            first = first if run else number
            run.append(source)
    if run:
        yield Unit(f"{first:09}", run, loose=True)


def _loose_item(source: Source) -> Item:
    if source.stamp == SPECIAL:
        return Item(source.name, "error", SPECIAL)
    return Item(source.name, "path", (source.path, source.size))


def shards(unit: Unit, cutting: Cutting) -> Iterator[Shard]:
    if unit.loose or unit.sources[0].stamp == SPECIAL:
        key = unit.key if unit.loose else f"{unit.key}-{0:07}"
        digests = list(map(_stated_digest, unit.sources))
        yield Shard(key, list(map(_loose_item, unit.sources)), digests)
        return
    (source,) = unit.sources
    if not cutting.with_digests:
        yield from _cut(unit, cutting, [])
    elif _stated_digest(source) or not is_url(source.path):
        yield from _cut(unit, cutting, [digest_of(source)])
    else:  # it is fetched once, so only its last shard has the digest
        digesting, last = Digesting(source.path), None
        for shard in _cut(unit, cutting, [], digesting.open):
            if last:
                yield last
            last = shard
        if last:
            yield last._replace(digests=[digesting.finish()])


def _cut(
    unit: Unit,
    cutting: Cutting,
    digests: list[str],
    opener: Callable[[str], IO[bytes]] | None = None,
) -> Iterator[Shard]:
    (source,) = unit.sources
    held: list[Item] = []
    number = size = 0
    for item in items(source.path, cutting.reading, source.name, opener):
        held.append(item)
        size += len(item.content)
        if len(held) == cutting.shard_size or size > _SHARD_BYTES:
            yield Shard(f"{unit.key}-{number:07}", held, digests)
            held, number, size = [], number + 1, 0
    if held:
        yield Shard(f"{unit.key}-{number:07}", held, digests)
