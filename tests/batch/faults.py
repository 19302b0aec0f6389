"""A batch run under mixed faults. The benchmarks use this too."""

import collections
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import time

import fastsumm
from tests.batch.interruptions import records_in, wait_for_parts
from tests.servers import serving

# The command, but quick to give up on a server.
_IMPATIENT = (
    "import sys; from fastsumm.corpus import remote; remote.PAUSES = (0.1,); "
    "from fastsumm.cli import main; sys.exit(main())"
)
DAMAGES = {
    "emptied": lambda data: b"",
    "zeroed": lambda data: bytes(len(data)),
    "cut short": lambda data: data[: len(data) // 2],
    "a line lost": lambda data: data.partition(b"\n")[2],
}


def sentence(name):
    return f"Oats grew well in the plot named {name}."


def lines(names):
    return "".join(json.dumps({"id": name, "text": sentence(name)}) + "\n" for name in names)


class Run:
    """Each fault first damages some finished work, so that there is always something to do."""

    def __init__(self, place, server, records, chance):
        self.inputs, self.out = place / "in", place / "out"
        self.server, self.chance = server, chance
        self.inputs.mkdir()
        loose = records // 10
        names = [f"r{n}" for n in range(records - loose)]
        self.expected = {name: sentence(name) for name in names}
        for n in range(loose):
            (path := self.inputs / f"{n}.txt").write_text(sentence(n))
            self.expected[str(path)] = sentence(n)
        for n in range(4):
            (self.inputs / f"{n}.jsonl").write_text(lines(names[n::5]))
        server.files["/more.jsonl"] = lines(names[4::5]).encode()

    def start(self, **process):
        arguments = [self.inputs, f"{self.server.url}/more.jsonl", "-o", self.out, "--method=lead"]
        command = [sys.executable, "-c", _IMPATIENT, "batch", *map(str, arguments), "--workers=2"]
        return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **process)

    def finish(self, **process):
        message = (run := self.start(**process)).communicate()[1]
        assert "Traceback" not in message, message
        return run.returncode, message

    def damage(self):
        for pattern in ("part-*", "part-*", "_done-*", "_receipt-*"):
            if found := sorted(self.out.glob(pattern)):
                path, damage = self.chance.choice(found), self.chance.choice([*DAMAGES, None])
                path.write_bytes(DAMAGES[damage](path.read_bytes())) if damage else path.unlink()

    def kill(self):
        with self.start() as process:
            if self.chance.random() < 0.7:
                wait_for_parts(self.out, len(list(self.out.glob("part-*"))) + 1, process)
            time.sleep(self.chance.uniform(0, 0.1))
            process.kill()

    def outage(self):
        working, fault = [self.chance.randrange(6)], self.chance.choice([503, "drop", "cut"])

        def fail_later(verb, path):
            working[0] -= 1
            return fault if working[0] < 0 else None

        self.server.fault = fail_later
        self.finish()
        self.server.fault = lambda verb, path: None

    def full_disk(self):
        limit = self.chance.choice([0, 300, 20_000])
        self.finish(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))

    def is_listing(self):
        return "listing" in json.loads((self.out / "_manifest.json").read_bytes())

    def move(self):
        """As a copy does it: other paths and other times. The first names must be on record."""
        if any(self.out.glob("_inputs-*")) and not self.is_listing():
            moved = self.inputs.with_name(f"in{self.chance.getrandbits(32)}")
            os.rename(self.inputs, moved)
            self.inputs = moved
            for path in moved.iterdir():
                path.touch()


def wrong_records(place, records, faults, seed):
    """How many records are missing, doubled, wrong or invented at the end."""
    chance = random.Random(seed)
    fastsumm.Summarizer("lead").warmup()  # a full disk would keep no kernels
    with serving({}) as server:
        run = Run(place, server, records, chance)
        kinds = [run.kill, run.outage, run.full_disk, run.move] * faults
        for fault in chance.sample(kinds[:faults], faults):
            run.damage()
            fault()
        status, message = run.finish()
    assert status == 0, message
    found = collections.Counter((r["id"], r.get("summary")) for r in records_in(run.out))
    expected = collections.Counter(run.expected.items())
    shutil.rmtree(run.inputs)
    return (found - expected).total() + (expected - found).total()
