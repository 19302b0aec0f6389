"""Guard the default method's speed in some seconds, with no peer and no outside data.

python -m benchmarks.quick [--record]

Each piece of work is timed in yardsticks: runs of a fixed loop that takes turns with it.
--record keeps this processor's figures in benchmarks/quick.json.
"""

import argparse
import json
import math
import re
import sys
import time

import numba
import numpy as np

import fastsumm
from benchmarks import records, stages

PAPERS, SECONDS, TRIES = 8, 4, 3
UNKNOWN = 1.9  # times the slowest recorded figure, on a processor that has none of its own
_HEADINGS = ("Introduction", "Methods", "Results", "Discussion", "Conclusions")
_REFERENCE = (
    '<ref id="r{0}"><element-citation publication-type="journal">'
    + "<name><surname>Name</surname><given-names>A</given-names></name>" * 5
    + "<article-title>{1}</article-title><year>2020</year></element-citation></ref>"
)


@numba.njit
def yardstick(letters, counts):
    """Counts letter triples. Any change to it voids the recorded figures."""
    for _ in range(8):
        for at in range(len(letters) - 2):
            triple = letters[at] | letters[at + 1] << 8 | letters[at + 2] << 16
            counts[triple * 40503 >> 8 & 4095] += 1


def article(random):
    """JATS of a usual size: 200 sentences of the example's words and invented ones."""
    known = re.findall(r"(?<= )[a-z]+", fastsumm.read(records.HERE / "../examples/paper.xml").text)
    syllables = [c + v for c in "bcdlmnprst" for v in "aeiou"]
    invented = ["".join(random.choice(syllables, size)) for size in random.integers(2, 6, 1500)]
    words = np.array(known * 5 + invented)

    def sentence():
        return " ".join(random.choice(words, random.integers(8, 40))).capitalize()

    def paragraph():
        cited = f' [<xref ref-type="bibr" rid="r1">{random.integers(1, 60)}</xref>]. '
        return f"<p>{cited.join(sentence() for _ in range(4))}, in <italic>β</italic> cells.</p>"

    body = "".join(
        f"<sec><title>{heading}</title>{''.join(paragraph() for _ in range(10))}</sec>"
        for heading in _HEADINGS
    )
    title = f"<title-group><article-title>{sentence()}</article-title></title-group>"
    front = f"<article-meta>{title}<abstract>{paragraph()}</abstract></article-meta>"
    back = "".join(_REFERENCE.format(number, sentence()) for number in range(60))
    parts = f"<front>{front}</front><body>{body}</body><back><ref-list>{back}</ref-list></back>"
    return f"<article>{parts}</article>".encode()


def rounds():
    """Without end, the seconds of the yardstick and of each piece of work."""
    random, summarizer = np.random.default_rng(0), fastsumm.Summarizer()
    files = [article(random) for _ in range(PAPERS)]
    letters, counts = random.integers(0, 256, 2**16, np.uint8), np.zeros(4096, np.int32)
    with stages.clocks() as seconds:
        measure = stages.clocked(seconds, "yardstick", yardstick)
        read = stages.clocked(seconds, "Read a file", fastsumm.read)
        summarize = stages.clocked(seconds, "Summarize it", summarizer.summarize)
        write = stages.clocked(seconds, "Write its JSON", lambda s: json.dumps(s.to_dict()))
        while True:
            seconds.clear()
            for file in files:
                measure(letters, counts)
                write(summarize(read(file)))
            yield dict(seconds)


def figures(timings):
    """By the quickest rounds: a busy neighbour only ever adds time."""
    least = {name: min(each[name] for each in timings) for name in timings[0]}
    unit = least.pop("yardstick")
    return {name: round(seconds / unit, 4) for name, seconds in least.items()}


def ceilings(recorded, processor):
    if processor in recorded:
        return {name: records.NOISE * value for name, value in recorded[processor].items()}
    names = dict.fromkeys(name for own in recorded.values() for name in own)
    return {name: UNKNOWN * max(own[name] for own in recorded.values()) for name in names}


def too_slow(found, limits):
    """Work that is no longer timed fails too."""
    return [name for name, limit in limits.items() if not found.get(name, math.inf) <= limit]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true")
    recording, processor = parser.parse_args().record, records.processor()
    limits, coming, timings = ceilings(records.load(records.QUICK_RESULTS), processor), rounds(), []
    next(coming)  # loads or compiles the kernels
    for _ in range(TRIES):
        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            timings.append(next(coming))
        if not (failed := too_slow(found := figures(timings), limits)) and not recording:
            break
    print(f"In yardsticks, on {processor}")
    for name in found | limits:
        value, limit = found.get(name, math.nan), limits.get(name, math.nan)
        print(f"{name:<34}{value:>7.3f}   at most {limit:.3f}{'   TOO SLOW' * (name in failed)}")
    if recording and not failed:
        records.store(records.QUICK_RESULTS, processor, found)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
