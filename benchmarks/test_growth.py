"""Time and memory of each reader at a usual size and at ten times that, under a memory cap."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from benchmarks.targets import GROWING
from tests.readers import pdf_samples
from tests.readers.format_samples import SAMPLES
from tests.samples import SENTENCES, TEXT, citation, pubmed_set

# What ends one paragraph and starts the next, in each format's sample.
BREAKS = {
    **dict.fromkeys(("text", "markdown", "latex"), "\n\n"),
    **dict.fromkeys(("html", "jats", "tei"), "</p><p>"),
    "elsevier": "</ce:para><ce:para>",
    "bioc-xml": "</text></passage><passage><text>",
    "bioc-json": '"}, {"text": "',
    "s2orc": '"}, {"section": "Results", "text": "',
    "arxiv": '", "',
    "docx": "</w:t></w:r></w:p><w:p><w:r><w:t>",
}
CROWDED = {
    "markdown tables": "| 12 | 3.4 | yes |\n",
    "short lines": "Oats grew in May.\n",
}
USUAL = 250_000  # bytes: a long paper
# The cap is on what the reader adds to a process that has already read a small file. Each size
# has the best of several reads, since the first one's page faults can outweigh a fast reader.
MEASURED = """
import json, resource, sys, time
from fastsumm.corpus.containers import ReadOptions
from fastsumm.corpus.entries import entries

def status(key):
    return int(open("/proc/self/status").read().split(key)[1].split()[0]) * 1024

def read(path):
    started = time.process_time()
    assert not [entry.error for entry in entries([path], ReadOptions()) if entry.error]
    return time.process_time() - started

small, usual, large, size, rounds = sys.argv[1:]
read(small)
before = status("VmRSS:")
resource.setrlimit(resource.RLIMIT_AS, (status("VmSize:") + 40 * int(size) + 2**26, -1))
one = min(read(usual) for _ in range(int(rounds)))
first, memory = read(large), status("VmHWM:") - before
print(json.dumps([one, min([first, *(read(large) for _ in range(1, int(rounds)))]), memory]))
"""


def sample(kind, size):
    """A file with about ``size`` bytes of content."""
    if kind in CROWDED:
        start = "# Oats\n\n| a | b | c |\n|---|---|---|\n" if "markdown" in kind else ""
        return (start + CROWDED[kind] * (size // len(CROWDED[kind])) + f"\n{TEXT}\n").encode()
    paragraphs = [TEXT.replace("nine", f"{n} other") for n in range(size // len(TEXT))]
    if kind == "pubmed":
        return pubmed_set(*(citation(n, text) for n, text in enumerate(paragraphs[::2], 1)))
    if kind == "pdf":
        pages = (" ".join(paragraphs[at : at + 3]) for at in range(0, len(paragraphs), 8))
        return pdf_samples.pdf(*(pdf_samples.put(pdf_samples.column(page)) for page in pages))
    old, new = SENTENCES[3].encode(), BREAKS[kind].join(paragraphs).encode()
    if kind != "docx":
        return SAMPLES[kind].replace(old, new)
    with (
        zipfile.ZipFile(io.BytesIO(SAMPLES[kind])) as given,
        zipfile.ZipFile(out := io.BytesIO(), "w") as made,
    ):
        for name in given.namelist():
            made.writestr(name, given.read(name).replace(old, new))
    return out.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="memory is read from /proc")
@pytest.mark.parametrize("kind", GROWING)
def test_growth(benchmark, record, timed, tmp_path, kind):
    usual = USUAL if timed else USUAL // 10
    files = [sample(kind, size) for size in (usual // 10, usual, 10 * usual)]
    for number, content in enumerate(files):
        (tmp_path / str(number)).write_bytes(content)
    size, rounds = str(len(files[-1])), "3" if timed else "1"
    command = [sys.executable, "-c", MEASURED, *(tmp_path / n for n in "012"), size, rounds]
    one, ten, memory = json.loads(benchmark.pedantic(subprocess.check_output, (command,)))
    record(f"growth-{kind}", ten / one, ten, one)
    record(f"memory-{kind}", memory / len(files[-1]))
