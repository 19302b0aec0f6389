"""Files as each release wrote them. They are never regenerated: a new format adds a new file."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np

import fastsumm
from fastsumm.kernels.hashing import look_up_all
from fastsumm.text.background import load_background
from fastsumm.text.terms import terms_of
from tests.batch.interruptions import command, records_in
from tests.encoder.test_vectors import EXPECTED, WORDS
from tests.samples import SENTENCES, TEXT

STORED = Path(__file__).parent / "stored"


def test_a_version_1_background(paper):
    table = load_background(STORED / "v1.background").table
    assert look_up_all(table, terms_of("moss cover").bigram_keys) == paper.text.lower().count(
        "moss cover"
    )


def test_version_1_weights():
    learned = fastsumm.summarize(TEXT, weights=STORED / "v1-learned.weights", sentences=1)
    assert learned.text == SENTENCES[3]
    document = fastsumm.Document.from_sections({"Methods": SENTENCES[:3], "Results": SENTENCES[3:]})
    mixed = fastsumm.summarize(document, weights=STORED / "v1-mixture.weights", sentences=3)
    assert mixed.text.split("\n") == SENTENCES[:3]


def test_a_version_1_encoder():
    np.testing.assert_allclose(
        fastsumm.Encoder(STORED / "v1-encoder").encode(WORDS), EXPECTED, atol=0.1
    )


def test_a_version_1_batch_folder_takes_new_inputs(tmp_path):
    folder = shutil.copytree(STORED / "v1-batch", tmp_path / "out")
    (tmp_path / "new.txt").write_text(SENTENCES[2])
    piped = "".join(json.dumps({"id": n, "text": s}) + "\n" for n, s in enumerate(SENTENCES[:2]))
    arguments = command("-", tmp_path / "new.txt", "--method=lead", "--sentences=1", "-o", folder)
    done = subprocess.run(arguments, input=piped.encode(), capture_output=True, check=True)
    assert b"2 from earlier runs" in done.stderr
    assert [record["summary"] for record in records_in(folder)] == SENTENCES[:3]
