"""A whole batch run."""

import contextlib
import dataclasses
import functools
import hashlib
import io
import itertools
import numbers
import os
import pickle
import stat
import tempfile
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from typing import Any, TextIO, cast

from fastsumm.batch import inventory, manifest
from fastsumm.batch.enrolment import enrol
from fastsumm.batch.estimate import Workload
from fastsumm.batch.folder import Folder
from fastsumm.batch.formats import FORMATS, stream_format
from fastsumm.batch.local_executor import in_order, interleaved
from fastsumm.batch.plan import Plan
from fastsumm.batch.report import BatchReport, Tally
from fastsumm.batch.results import outcome_of
from fastsumm.batch.scratch import scratch_database
from fastsumm.batch.shards import Job, Source, Unit, piped, units
from fastsumm.batch.unpackers import Unpackers
from fastsumm.batch.work import Written, open_shards, run_shard
from fastsumm.batch.workers import Pool
from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.listing import (
    SPECIAL,
    STDIN,
    check_exist,
    files_with_status,
    is_special,
    is_url,
    open_file,
    size_and_stamp,
)
from fastsumm.document import strings
from fastsumm.errors import InputError, OptionError
from fastsumm.machine import available_cores
from fastsumm.option_fields import check_choice, check_integer
from fastsumm.options import Options, all_options
from fastsumm.pipeline import Pipeline
from fastsumm.readers.decoding import check_encoding

_Path = str | os.PathLike[str]
_Progress = Callable[[int, int | None], None]
# Documents a shard: a fraction of a second's work for most methods, some seconds for slow ones.
_SHARD, _SLOW_SHARD = 128, 8
_COUNTED = 32  # units that are counted, for the time left, as each shard ends


def summarize_corpus(
    inputs: _Path | Iterable[_Path],
    output: _Path | TextIO,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    text_key: str | None = None,
    id_key: str | None = None,
    encoding: str | None = None,
    keep: Iterable[str] | None = None,
    query_key: str | None = None,
    format: str = "jsonl",
    timeout: float = 600,
    retry_errors: bool = False,
    progress: _Progress | None = None,
    **options: Any,
) -> BatchReport:
    """What ``fastsumm batch`` does. ``options`` are those of ``Summarizer``.

    ``output`` is a folder, where a repeated call carries on, or an open text file, which gets the
    records in input order. ``format`` is jsonl, parquet, csv or html. ``keep`` names keys whose
    values are copied from each record, and ``query_key`` the one that holds its query.
    ``retry_errors`` makes a folder's error records again.
    ``progress`` is called with the records done and an estimate of all.
    """
    started = time.monotonic()
    names = [str(n) for n in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]
    check_choice("format", format, FORMATS)
    kept = _keys(keep, query_key)
    check_encoding(encoding)
    if workers is not None:
        check_integer("workers", workers)
    if isinstance(timeout, bool) or not isinstance(timeout, numbers.Real) or not float(timeout) > 0:
        raise OptionError(f"timeout must be a number of seconds above 0, not {timeout!r}")
    if not isinstance(output, str | os.PathLike) and (scheduler or format == "parquet"):
        raise OptionError("a scheduler and Parquet need an output folder; give one with -o")
    if retry_errors and not isinstance(output, str | os.PathLike):
        raise OptionError("only a folder keeps errors to retry; give one with -o")
    if scheduler and (workers or STDIN in names):
        raise OptionError("a scheduler brings its own workers, and they cannot read standard input")
    if isinstance(output, str | os.PathLike) and any(piped(n) and n != STDIN for n in names):
        raise OptionError("a folder cannot resume from a pipe's name; pipe it to - instead")
    settings = Options.resolve(**options)
    if settings.explain and format != "jsonl":
        raise OptionError(f"explain goes with JSON Lines, not {format}")
    if settings.query and query_key:
        raise OptionError("give one query for all records or a query key, not both")
    check_exist(names)
    folder = None
    if isinstance(output, str | os.PathLike):
        folder = Folder(os.fspath(output), format, kept)
    settings = manifest.adopted(folder, settings) if folder else settings
    reading = ReadOptions(text_key, id_key, encoding, (*kept, *filter(None, [query_key])))
    job = _job(settings, reading, timeout, format, kept, query_key, bool(scheduler))
    job = job._replace(retry_errors=bool(retry_errors), to_folder=folder is not None)
    threads = settings.specific.get("threads") if settings.uses("threads") else None
    workers = workers or max(1, available_cores() // (threads or 1))
    progress = progress or (lambda done, total: None)
    with contextlib.ExitStack() as stack:
        tally = Tally(stack.enter_context(scratch_database()), kept)
        pool = scheduler or stack.enter_context(contextlib.closing(Pool(job, workers)))
        if folder:
            done = _to_folder(names, folder, job, pool, tally, progress)
        else:
            done = _to_stream(names, cast(TextIO, output), job, cast(Pool, pool), tally, progress)
        report = tally.report(done)
    return dataclasses.replace(report, seconds=time.monotonic() - started)


def _keys(keep: Iterable[str] | None, query_key: str | None) -> tuple[str, ...]:
    kept = tuple(dict.fromkeys(strings("keep", () if keep is None else keep)))
    for key in kept if query_key is None else (*kept, query_key):
        if not isinstance(key, str) or not key.strip():
            raise OptionError(f"keep and query_key take names of a record's keys, not {key!r}")
    return kept


def _job(
    options: Options,
    reading: ReadOptions,
    timeout: float,
    form: str,
    keep: tuple[str, ...],
    query_key: str | None,
    on_cluster: bool,
) -> Job:
    portable = _portable(options)
    pipeline = Pipeline(options)
    pipeline.check_query(query_key)
    # A bad encoder must fail before any writing, and Dask workers here would race to compile.
    if (encoder := pipeline.encoder) is not None or on_cluster:
        pipeline.warmup(bool(query_key))
    on_gpu = encoder is not None and encoder.device != "cpu"
    slow = pipeline.method.slow or (encoder is not None and not on_gpu)
    options = portable if on_gpu else portable.with_specific(device="cpu")
    # The key stands for the queries, so that the signature names whatever ranks for them.
    signature, size = pipeline.signature(query=query_key), _SLOW_SHARD if slow else _SHARD
    return Job(options, signature, reading, timeout, on_gpu, size, form, keep, query_key)


def _portable(options: Options) -> Options:
    """The options as a process in another folder, without the user's script, can take them."""
    common = {name: getattr(options, name) for name in Options.declared()}
    for name, value in {**common, **options.specific}.items():
        if not _importable(value):
            raise OptionError(
                f"workers must import the {name}: define it in a module, not the script"
            )
    return dataclasses.replace(options, **_absolute(common), specific=_absolute(options.specific))


def _absolute(values: Mapping[str, Any]) -> dict[str, Any]:
    return {n: os.path.abspath(v) if _is_local_file(n, v) else v for n, v in values.items()}


def _is_local_file(name: str, value: object) -> bool:
    option = all_options()[name]
    named = option.is_path and isinstance(value, str) and value not in (option.choices or ())
    return named and os.path.exists(str(value))


class _WorkerPickler(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        """Called for all but plain data, so a query may well hold the word ``__main__``."""
        if getattr(thing, "__module__", None) == "__main__":
            raise pickle.PicklingError("defined in the script")
        return NotImplemented


def _importable(thing: Any) -> bool:
    try:
        _WorkerPickler(io.BytesIO()).dump(thing)
    except Exception:  # an object's own way of pickling may raise anything
        return False
    return True


def _sources(names: list[str]) -> Iterator[Source]:
    named = set(names)
    absolute = functools.lru_cache(64)(lambda folder: os.path.join(os.path.abspath(folder), ""))
    for name, status in files_with_status(names):
        if name == STDIN:
            yield Source(name, name, 0, "")
            continue
        size, stamp = size_and_stamp(name, status)
        if not size and name not in named and is_special(name):
            stamp = SPECIAL
        folder, slash, base = name.rpartition(os.sep)
        path = absolute(folder + slash) + base if slash else os.path.abspath(name)
        yield Source(name, path if status or not is_url(name) else name, size, stamp)


def _without(output: TextIO, sources: Iterator[Source]) -> Iterator[Source]:
    """After ``batch . > out.jsonl``, each record written would be read as a new document."""
    try:
        own = os.fstat(output.fileno())
    except (OSError, AttributeError):
        return sources

    def is_other(source: Source) -> bool:
        with contextlib.suppress(OSError):  # it is no local file
            return piped(source.name) or not os.path.samestat(own, os.stat(source.path))
        return True

    return filter(is_other, sources) if stat.S_ISREG(own.st_mode) else sources


def _to_stream(
    names: list[str], output: TextIO, job: Job, pool: Pool, tally: Tally, progress: _Progress
) -> int:
    def todo() -> Iterator[Unit]:
        return units(enumerate(_without(output, _sources(names))), job.shard_size)

    left, uncounted = Workload(job), iter(()) if any(map(piped, names)) else todo()
    text = stream_format(job.form, job.keep, getattr(output, "encoding", None))
    output.write(text.opening)
    with contextlib.closing(Unpackers(job)) as unpackers:
        cut = (shard for unit in todo() for shard in unpackers.shards(unit))
        with contextlib.closing(in_order(lambda s: pool.summarize(s.items), cut, pool)) as made:
            for results, _ in made:
                output.write("".join([text.entry(result.line) for result in results]))
                output.flush()
                tally.add([result.outcome for result in results if result.outcome])
                left.add(step := list(itertools.islice(uncounted, _COUNTED)))
                known = left.size and len(step) < _COUNTED
                progress(tally.records, left.total(tally.records) if known else None)
    output.write(text.closing)
    output.flush()
    return tally.records


def _to_folder(
    names: list[str], folder: Folder, job: Job, pool: Pool | str, tally: Tally, progress: _Progress
) -> int:
    """``pool`` may be a scheduler's address."""
    with folder.held(), _spooled(STDIN in names) as spool, scratch_database() as index:
        job = manifest.settle(folder, job)
        sources = (s for s in _sources(names) if not folder.owns(s.path))
        sources = (spool._replace(path=STDIN) if s.name == STDIN else s for s in sources)
        may_repeat = len(names) != 1 or not os.path.isdir(names[0])
        plan = Plan(folder, job, *enrol(folder, sources, job, index, may_repeat), spool)
        done, written = 0, {}
        if isinstance(pool, str):
            from fastsumm.batch.dask_executor import on_cluster

            while plan.list_more():
                pass
            counts = on_cluster(pool, plan.units(), plan.left.size, job, folder)
            with contextlib.closing(counts):
                for count in counts:
                    progress(done := done + count, plan.total(done))
        else:
            with contextlib.closing(_locally(plan, folder, job, pool)) as parts:
                for part, outcomes, whole in parts:
                    tally.add(outcomes if whole else [])
                    written[part] = whole
                    plan.list_more()
                    progress(done := done + len(outcomes), plan.total(done))
        in_doubt = isinstance(pool, str) or written.keys() - set(folder.parts())
        if in_doubt and (missing := next(inventory.unfinished(folder, job.shard_size), None)):
            raise InputError(
                f"{folder.url}: no part has arrived for {missing.sources[0].name}; "
                "check that the workers share this storage, and run the same command again"
            )
        folder.finish()
        for part in (part for part in folder.parts() if not written.get(part)):
            tally.add(list(map(outcome_of, folder.records([part]))))
        return done


def _locally(plan: Plan, folder: Folder, job: Job, pool: Pool) -> Generator[Written, None, None]:
    with contextlib.closing(Unpackers(job)) as unpackers:
        cut = (open_shards(unit, unpackers.shards(unit), job, folder) for unit in plan.units())
        work = functools.partial(run_shard, pool=pool, folder=folder)
        yield from in_order(work, interleaved(cut, pool.size), pool)


@contextlib.contextmanager
def _spooled(wanted: bool) -> Iterator[Source]:
    """Standard input as a file with a digest, by which a second run knows it for the same."""
    with tempfile.TemporaryDirectory() as place:
        path, digest = os.path.join(place, "input"), hashlib.sha256()
        with open(path, "wb") as copy, open_file(STDIN if wanted else os.devnull) as source:
            while data := source.read(2**20):
                digest.update(data)
                copy.write(data)
        yield Source(STDIN, path, os.path.getsize(path), digest.hexdigest())
