"""Runs an exported checkpoint."""

import functools
import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from fastsumm.encoder import export, runtime, tokens
from fastsumm.encoder.base import GPU_GATHER, Embeddings, Pending, SentenceEncoder, signed_prompt
from fastsumm.encoder.batches import Rows, feed, padded_width, plan
from fastsumm.encoder.int8.session import Int8Session
from fastsumm.errors import DeviceError, ModelError, first_line
from fastsumm.machine import available_cores

# Padded tokens a batch: on a CPU, few enough that activations stay in cache.
_CPU_TOKENS, _GPU_TOKENS = 384, 32768
_CPU_GATHER = 1024
_SORTED_AT_ONCE = 2 * GPU_GATHER  # sentences; a GPU runs these while the next are tokenized


class _Batch(NamedTuple):
    numbers: np.ndarray  # of its sentences among the distinct ones
    rows: Rows
    cut: np.ndarray


class OnnxEncoder(SentenceEncoder):
    def __init__(
        self,
        model: str,
        device: str = "auto",
        precision: str | None = None,
        threads: int | None = None,
        prompt: str | None = None,
    ) -> None:
        held = export.exported_precisions(model)
        if precision is None and len(held) == 1 and not (held == ["int8"] and "cuda" in device):
            precision = held[0]
        self.device = runtime.choose_device(device, precision)
        self._on_cpu = self.device == "cpu"
        wanted = precision or ("fp32" if self._on_cpu else "fp16")
        folder, self._spec = export.locate(model, wanted, or_fp32=precision is None)
        self.precision = "fp32" if self._spec.shipped else wanted
        self._graph = folder / f"{self.precision}.onnx"
        self._tokenize = tokens.Tokenizer(folder / "tokenizer.json", self._spec.max_tokens)
        self._prompt = self._spec.prompt if prompt is None else prompt
        left_out = self._prompt and not self._spec.include_prompt
        self._unpooled = self._tokenize.prompt_length(self._prompt) if left_out else 0
        self._session = runtime.open_session(self._graph, self.device, optimize=self._spec.shipped)
        if self.precision == "int8" and self._spec.format > 1:  # that graph only pools
            self._session = Int8Session(self._session, folder / "int8")
        self._callers: dict[int, ThreadPoolExecutor] = {}  # by process: a fork copies no thread
        self.gather = _CPU_GATHER if self._on_cpu else GPU_GATHER
        self._threads = threads or available_cores()
        self._capacity = _CPU_TOKENS if self._on_cpu else _GPU_TOKENS

    @property
    def signature(self) -> str:
        """The model, its digest, the kind of device, the precision and any prompt."""
        device = self.device.partition(":")[0]
        model = f"{self._spec.name}@{self._spec.digest}"
        prompt = signed_prompt(self._prompt) + " include_prompt=false" * bool(self._unpooled)
        # Version 1 of the format rounds otherwise, so its cached vectors must not be found.
        rounding = " rounding=2" * (self.precision == "int8" and self._spec.format > 1)
        return f"model={model} device={device} precision={self.precision}{rounding}{prompt}"

    def embed(self, texts: Sequence[str]) -> Embeddings:
        if not self._on_cpu:
            return self.start(texts).result()
        started = time.perf_counter()
        distinct, numbers = _distinct(texts)
        batches = list(self._batches(distinct))
        rows, workers = [batch.rows for batch in batches], min(len(batches), self._threads)
        if workers > 1:
            with ThreadPoolExecutor(workers) as pool:
                vectors = list(pool.map(self._run, rows))
        else:
            vectors = list(map(self._run, rows))
        return self._embeddings(batches, vectors, numbers, time.perf_counter() - started)

    def start(self, texts: Sequence[str]) -> Pending:
        if self._on_cpu:
            return super().start(texts)
        # One thread calls a GPU's session, since onnxruntime may keep memory for each that does.
        # It ends when the encoder is dropped.
        caller = self._callers.setdefault(os.getpid(), ThreadPoolExecutor(1, self.device))
        started, (distinct, numbers) = time.perf_counter(), _distinct(texts)
        batches: list[_Batch] = []
        runs: list[Future[tuple[np.ndarray, float]]] = []

        def cancel() -> None:
            for run in runs:
                run.cancel()

        def result() -> Embeddings:
            try:
                done = [run.result() for run in runs]
            finally:
                cancel()
            seconds = on_host + sum(taken for _, taken in done)
            return self._embeddings(batches, [vectors for vectors, _ in done], numbers, seconds)

        try:
            for batch in self._batches(distinct):
                work = functools.partial(self._run, batch.rows, self._inputs(batch.rows))
                runs.append(caller.submit(_timed, work))
                batches.append(batch)
        except BaseException:
            cancel()
            raise
        on_host = time.perf_counter() - started
        return Pending(result, cancel)

    def _batches(self, texts: list[str]) -> Iterator[_Batch]:
        parallel = not self._on_cpu and self._threads >= available_cores()
        for first in range(0, len(texts), _SORTED_AT_ONCE):
            some = texts[first : first + _SORTED_AT_ONCE]
            rows, cut = self._tokenize([self._prompt + text for text in some], parallel)
            capacity = self._capacity
            if self._on_cpu:  # a short input is still spread over the cores
                capacity = min(capacity, max(64, len(rows.ids) // self._threads))
            groups = plan(rows.lengths, capacity, same_width=self._on_cpu)
            for group, part in zip(groups, rows.split(groups), strict=True):
                yield _Batch(first + group, part, cut[group])

    def _inputs(self, rows: Rows) -> dict[str, np.ndarray]:
        return feed(rows, self._spec.pooling, self._unpooled, self._spec.padding_id)

    def _run(self, rows: Rows, inputs: dict[str, np.ndarray] | None = None) -> np.ndarray:
        """``rows`` come longest first. They are halved until they fit in memory."""
        count, width = len(rows.lengths), padded_width(int(rows.lengths[0]))
        if count == 1 or count * width <= self._capacity:
            try:
                return self._session.run(None, inputs or self._inputs(rows))[0]
            except Exception as error:  # onnxruntime's error classes share no base
                if not runtime.is_out_of_memory(error):
                    raise ModelError(f"{self._spec.name} failed: {first_line(error)}") from error
                if count == 1:
                    raise DeviceError(
                        f"{self.device} has no memory left for one sentence; free some, or choose "
                        "a smaller model"
                    ) from error
            self._capacity = min(self._capacity, -(-count // 2) * width)  # for later batches too
        halves = rows.split(np.array_split(np.arange(count), 2))
        return np.concatenate([self._run(half) for half in halves])

    def _embeddings(
        self, batches: list[_Batch], found: list[np.ndarray], numbers: np.ndarray, seconds: float
    ) -> Embeddings:
        count = sum(map(len, found))
        vectors, cut = np.empty((count, self._spec.dimensions), np.float32), np.empty(count, bool)
        for batch, some in zip(batches, found, strict=True):
            if not np.isfinite(some).all():
                raise ModelError(
                    f"{self._spec.name} overflows in {self.precision}; use precision fp32"
                )
            vectors[batch.numbers], cut[batch.numbers] = some, batch.cut
        if count < len(numbers):
            vectors, cut = vectors[numbers], cut[numbers]
        return Embeddings(vectors, cut, np.full(len(numbers), seconds / max(len(numbers), 1)))


def _distinct(texts: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """And each text's number among them."""
    distinct: dict[str, int] = {}
    numbers = np.array([distinct.setdefault(text, len(distinct)) for text in texts], np.intp)
    return list(distinct), numbers


def _timed(work: Callable[[], np.ndarray]) -> tuple[np.ndarray, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started
