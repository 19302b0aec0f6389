"""A GPU's stand-in: a session that sleeps for as long as a device would work, and keeps a log."""

import threading
import time
from typing import NamedTuple

import numpy as np

from fastsumm.encoder import runtime
from fastsumm.encoder.spec import Spec


class Call(NamedTuple):
    start: float
    end: float
    thread: threading.Thread
    lengths: np.ndarray  # of its sentences, in tokens
    width: int  # to which attention pads them


class SleepingSession:
    """A sentence's vector is drawn by its ids alone."""

    def __init__(self, dimensions, gpu):
        self.calls, self._gpu = [], gpu
        self._vectors = np.random.default_rng(0).standard_normal((4093, dimensions), np.float32)

    def run(self, outputs, inputs):
        start, ids, lengths = time.perf_counter(), inputs["ids"], inputs["lengths"]
        self._gpu.before(inputs)
        sums = np.add.reduceat(ids * (inputs["positions"] + 1), np.cumsum(lengths) - lengths)
        vectors = self._vectors[sums % len(self._vectors)]
        # It ends by the clock: the wait for Python's lock after the sleep is time that it is idle.
        end = start + self._gpu.seconds_per_token * len(ids)
        time.sleep(max(0, end - time.perf_counter()))
        width = inputs["token_of_slot"].shape[1]
        self.calls.append(Call(start, end, threading.current_thread(), lengths, width))
        return [vectors]


class StandInGpu:
    def __init__(self, monkeypatch, seconds_per_token=0.0):
        self.sessions, self.seconds_per_token = [], seconds_per_token
        self.before = lambda inputs: None  # a test's chance to fail or hold up a batch
        monkeypatch.setattr(runtime, "gpu_count", lambda: 1)
        monkeypatch.setattr(runtime, "cuda_problem", lambda index: None)
        monkeypatch.setattr(runtime, "open_session", self._open)

    def _open(self, graph, device, **options):
        self.sessions.append(SleepingSession(Spec.load(graph.parent).dimensions, self))
        return self.sessions[-1]

    def take_calls(self):
        """Those since the last time, in order."""
        calls = [call for session in self.sessions for call in session.calls]
        for session in self.sessions:
            session.calls = []
        return sorted(calls, key=lambda call: call.start)


def padding(calls):
    """Attention's slots for each token."""
    slots = sum(call.width * len(call.lengths) for call in calls)
    return slots / sum(int(call.lengths.sum()) for call in calls)
