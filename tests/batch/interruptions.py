"""Kill a batch run at random moments. The benchmarks use this too."""

import json
import random
import subprocess
import sys
import time


def records_in(folder):
    return [json.loads(line) for p in sorted(folder.glob("part-*.jsonl")) for line in p.open()]


def command(*arguments):
    return [sys.executable, "-m", "fastsumm", "batch", *map(str, arguments)]


def wait_for_parts(folder, count, process):
    deadline = time.monotonic() + 120
    while len(list(folder.glob("part-*"))) < count and process.poll() is None:
        assert time.monotonic() < deadline
        time.sleep(0.005)


def kill_repeatedly(inputs, folder, times, seed):
    """Returns how many kills hit a run that was still going."""
    chance, hits = random.Random(seed), 0
    for turn in range(times):
        process = subprocess.Popen(command(*inputs, "-o", folder), stderr=subprocess.DEVNULL)
        if turn % 4:  # otherwise it dies while starting, perhaps while writing its manifest
            wait_for_parts(folder, len(list(folder.glob("part-*"))) + 1, process)
        time.sleep(chance.uniform(0, 0.05 if turn % 4 else 1.2))
        hits += process.poll() is None
        process.kill()
        process.wait()
    return hits
