import gzip
import random
import subprocess
import sys

import pytest

import fastsumm
from fastsumm.encoder.onnx_encoder import OnnxEncoder
from tests.readers.format_samples import SAMPLES
from tests.samples import TEXT, jats
from tools.fuzz import check_file, check_text, damaged, odd_text

BOMB = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from fastsumm.cli import main
sys.exit(main(sys.argv[1:]))
"""


def nested(depth):
    return jats("<sec>" * depth + "<p>Deep.</p>" + "</sec>" * depth)


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with RLIMIT_DATA")
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: gzip.compress(b"a" * 10**7) * 300, "FASTSUMM_MAX_BYTES"),
        (lambda: nested(100_000), "FASTSUMM_MAX_XML_DEPTH"),
        (
            lambda: f'<!DOCTYPE article [<!ENTITY e0 "ha">{BOMB}]>'.encode() + jats("<p>&e11;</p>"),
            "without bound",
        ),
    ],
)
def test_a_file_past_a_limit_is_refused_within_a_cap_on_memory_and_time(tmp_path, make, cause):
    (tmp_path / "a").write_bytes(make())
    command = [sys.executable, "-c", CAPPED, "summarize", tmp_path / "a"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and cause in done.stderr and done.stderr.count("\n") == 1


def test_the_depth_limit_moves_both_ways(monkeypatch):
    monkeypatch.setenv("FASTSUMM_MAX_XML_DEPTH", "400")
    assert fastsumm.read(nested(300)).text == "Deep."
    monkeypatch.setenv("FASTSUMM_MAX_XML_DEPTH", "9")
    with pytest.raises(fastsumm.FastsummError, match="limit of 9 levels"):
        fastsumm.read(nested(9))


def test_too_many_sentences_for_cluster_are_refused_before_encoding(tiny, monkeypatch):
    monkeypatch.setenv("FASTSUMM_MAX_CLUSTER_SENTENCES", "5")
    monkeypatch.delattr(OnnxEncoder, "embed")
    with pytest.raises(fastsumm.FastsummError, match="FASTSUMM_MAX_CLUSTER_SENTENCES"):
        fastsumm.summarize(TEXT, method="cluster", model=tiny)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused_with_our_own_error(name):
    chance = random.Random(name)
    outcomes = [check_file(damaged(SAMPLES[name], chance)) for _ in range(60)]
    assert any(outcomes)


def test_odd_text_keeps_every_promise():
    chance = random.Random(0)
    assert sum(check_text(odd_text(chance), chance) for _ in range(500)) > 400
