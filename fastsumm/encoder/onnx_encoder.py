"""Runs an exported checkpoint."""

import contextlib
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from fastsumm.encoder import export, runtime, tokens
from fastsumm.encoder.base import Embeddings, signed_prompt
from fastsumm.encoder.batches import feed, plan
from fastsumm.encoder.int8.session import Int8Session
from fastsumm.errors import DeviceError, ModelError, first_line
from fastsumm.machine import available_cores

# Padded tokens a batch: on a CPU, few enough that activations stay in cache.
_CPU_TOKENS, _GPU_TOKENS = 384, 32768
_GPU_FEEDERS = 2  # one thread lays out the next batch while the other's runs


class OnnxEncoder:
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
        # A GPU gets one batch at a time, so that memory is never asked for twice over.
        self._turn: Any = contextlib.nullcontext() if self._on_cpu else threading.Lock()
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
        distinct: dict[str, int] = {}
        numbers = np.array([distinct.setdefault(text, len(distinct)) for text in texts], np.intp)
        parallel = not self._on_cpu and self._threads >= available_cores()
        rows, cut = self._tokenize([self._prompt + text for text in distinct], parallel)
        vectors = np.empty((len(rows), self._spec.dimensions), np.float32)

        def fill(batch: list[int]) -> None:
            vectors[batch] = self._run([rows[row] for row in batch])

        lengths = [len(row) for row in rows]
        capacity = self._capacity
        if self._on_cpu:  # a short input is still spread over the cores
            capacity = min(capacity, max(64, sum(lengths) // self._threads))
        batches = plan(lengths, capacity, same_width=self._on_cpu)
        workers = min(len(batches), self._threads if self._on_cpu else _GPU_FEEDERS)
        if workers > 1:
            with ThreadPoolExecutor(workers) as pool:
                list(pool.map(fill, batches))
        else:
            list(map(fill, batches))
        if not np.isfinite(vectors).all():
            raise ModelError(f"{self._spec.name} overflows in {self.precision}; use precision fp32")
        return Embeddings(vectors[numbers], np.array(cut, bool)[numbers])

    def _run(self, rows: list[list[int]]) -> np.ndarray:
        try:
            inputs = feed(rows, self._spec.pooling, self._unpooled, self._spec.padding_id)
            with self._turn:
                return self._session.run(None, inputs)[0]
        except Exception as error:  # onnxruntime's error classes share no base
            if not runtime.is_out_of_memory(error):
                raise ModelError(f"{self._spec.name} failed: {first_line(error)}") from error
            if len(rows) == 1:
                raise DeviceError(
                    f"{self.device} has no memory left for one sentence; free some, or choose "
                    "a smaller model"
                ) from error
        half = len(rows) // 2
        self._capacity = min(self._capacity, half * len(rows[0]))  # later calls start smaller
        return np.concatenate([self._run(rows[:half]), self._run(rows[half:])])
