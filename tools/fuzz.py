"""Throw odd text and damaged files at the scanners and readers, checking the contract each time.

NUMBA_BOUNDSCHECK=1 python -m tools.fuzz SECONDS [SEED [SAMPLE...]]
"""

import functools
import itertools
import json
import random
import sys
import time
import traceback
from pathlib import Path

import fastsumm
from fastsumm.text.alphabet import readable
from tests.readers.format_samples import SAMPLES
from tests.samples import SENTENCES
from tests.variants import VARIANTS
from tools.fuzz_jats import article, check_jats, with_fault

_WITHOUT_ENCODER = [name for name, options in VARIANTS.items() if "model" not in options]
_PIECES = [
    *" \n\r\t.?!,:()[]\"'“”-^#•。土ﬃß²α\xad\xa0\u0301\u200b\ufeff\u2028\ud800\0😀aA1",
    *SENTENCES,
]
_PIECES += ["\n\n", "-\n", ". ", "et al.", "Fig.", "[1]", "Abstract", "References", "1. Results"]
_PIECES += ["Abstract: ", "Figure 1. ", "Introduction\n", "yy", "ies", "ational", "ing"]
_BYTES = [b"<", b">", b"&", b'"', b"\0", b"\xff", b"\n", b"<sup>", b"</p>", b"[", b"null", b"&#0;"]


def odd_text(chance: random.Random) -> str:
    pieces = chance.choices(_PIECES, k=chance.choice([1, 3, 10, 60]))
    pieces.insert(
        chance.randrange(len(pieces)), chr(chance.randrange(0x3000 * chance.choice([1, 90])))
    )
    return "".join(piece * chance.choice([1, 1, 1, 1, 2, 50]) for piece in pieces)


def damaged(data: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.choice([1, 1, 2, 5])):
        at, size = chance.randrange(len(data) + 1), chance.choice([0, 1, 1, 8, 200])
        other = chance.randrange(len(data) + 1)
        new = chance.choice(
            [b"", chance.randbytes(size), chance.choice(_BYTES), data[other : other + size]]
        )
        data = data[:at] + new + data[at + size :]
    return data


@functools.cache
def _summarizer(variant: str, trim: bool) -> fastsumm.Summarizer:
    return fastsumm.Summarizer(**VARIANTS[variant], trim=trim, use_abstract=trim, rank=3)


def check_summary(document: fastsumm.Document, summarizer: fastsumm.Summarizer, words: int) -> bool:
    summary = summarizer.summarize(document, words=words)
    lines = summary.text.split("\n") if summary.text else []
    assert len(summary.text.split()) <= words and (lines or summary.warnings)
    assert len(lines) == len(set(lines)) == len(summary.sentences)
    assert all(document.text[s.start : s.end] == s.text for s in summary.sentences)
    assert all(a.end <= b.start for a, b in itertools.pairwise(summary.sentences))
    json.dumps(summary.to_dict(), allow_nan=False)
    return bool(lines)


def check_text(text: str, chance: random.Random) -> bool:
    """Whether it gave a summary. Any broken promise raises."""
    done = 0
    for start, end in fastsumm.split_sentences(text):
        assert done <= start < end <= len(text) and not readable(text[done:start])
        done = end
    assert not readable(text[done:])
    fastsumm.rouge(text[:200], text[100:300], unicode=True)
    summarizer = _summarizer(chance.choice(_WITHOUT_ENCODER), chance.random() < 0.3)
    found = check_summary(fastsumm.Document(text), summarizer, chance.choice([1, 7, 250]))
    assert found == bool(readable(text))
    return found


def check_file(data: bytes) -> bool:
    """Whether it could be read. Any error but our own raises."""
    try:
        document = fastsumm.read(data)
    except fastsumm.FastsummError as error:
        assert "\n" not in str(error)
        return False
    check_summary(document, _summarizer("occams", False), 40)
    return True


def main(seconds: str, seed: str = "0", *paths: str) -> int:
    chance, samples = (
        random.Random(seed),
        [*SAMPLES.values(), *(Path(p).read_bytes() for p in paths)],
    )
    deadline, rounds, faults = time.monotonic() + float(seconds), 0, set()
    while time.monotonic() < deadline:
        rounds += 1
        case = odd_text(chance) if rounds % 2 else damaged(chance.choice(samples), chance)
        if against_twin := rounds % 4 == 0:
            case = article(chance)
            case = chance.choice([case, with_fault(case, chance), damaged(case, chance)])
        try:
            if isinstance(case, str):
                check_text(case, chance)
            elif against_twin:
                check_jats(case)
            check_file(case.encode("utf-8", "replace") if isinstance(case, str) else case)
        except Exception as error:
            own = [
                f
                for f in traceback.extract_tb(error.__traceback__)
                if "-packages" not in f.filename
            ]
            if (place := (own[-1].filename, own[-1].lineno, type(error))) not in faults:
                faults.add(place)
                print(place, repr(error)[:200], ascii(case)[:400], sep="\n  ", flush=True)
    print(f"{rounds:,} inputs, {len(faults)} distinct faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
