"""Files as each release wrote them. They are never regenerated: a new format adds a new file."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import fastsumm
from fastsumm.evaluation.vectors import CachedEncoder
from fastsumm.kernels.hashing import look_up_all
from fastsumm.text.background import load_background
from fastsumm.text.terms import terms_of
from tests.batch.interruptions import command, records_in
from tests.encoder.test_architectures import TEXTS, write_architecture
from tests.encoder.test_vectors import EXPECTED, WORDS
from tests.samples import PAPER, SENTENCES, TEXT, citation, pubmed_set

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


def test_a_version_2_encoder(tmp_path):
    vectors = fastsumm.Encoder(STORED / "v2-encoder").encode(TEXTS)
    np.testing.assert_allclose(vectors, write_architecture(tmp_path, "mpnet"), atol=0.1)


def test_a_version_1_vector_cache(tmp_path, tiny):
    encoder = fastsumm.Encoder(tiny, device="cpu")._loaded
    encoder._session = None  # so that it cannot encode
    cached = CachedEncoder(encoder, shutil.copytree(STORED / "v1-vectors", tmp_path / "vectors"))
    np.testing.assert_allclose(cached.embed(WORDS).vectors, EXPECTED, atol=1e-5)
    cached.close()


@pytest.mark.parametrize("name", ["v1-batch", "v2-batch"])
def test_a_batch_folder_takes_new_inputs(tmp_path, name):
    folder = shutil.copytree(STORED / name, tmp_path / "out")
    (tmp_path / "new.txt").write_text(SENTENCES[2])
    piped = "".join(json.dumps({"id": n, "text": s}) + "\n" for n, s in enumerate(SENTENCES[:2]))
    arguments = command("-", tmp_path / "new.txt", "--method=lead", "--sentences=1", "-o", folder)
    done = subprocess.run(arguments, input=piped.encode(), capture_output=True, check=True)
    assert b"2 from earlier runs" in done.stderr
    assert [record["summary"] for record in records_in(folder)] == SENTENCES[:3]


@pytest.mark.parametrize("lost", ["", "_done-*", "part-*"])
def test_a_version_1_folder_resumes_where_its_input_now_divides_otherwise(tmp_path, lost):
    """Version 1 put all 130 citations in one part; now they are the items of two."""
    folder = shutil.copytree(STORED / "v1-batch-set", tmp_path / "out")
    for path in folder.glob(lost or "nothing"):
        path.unlink()
    texts = [f"Oats grew in plot {n}." for n in range(1, 131)]
    piped = pubmed_set(*(citation(n, text) for n, text in enumerate(texts, 1)))
    arguments = command("-", "--method=lead", "--sentences=1", "--workers=1", "-o", folder)
    subprocess.run(arguments, input=piped, capture_output=True, check=True)
    assert [record["summary"] for record in records_in(folder)] == texts
    min(folder.glob("part-*")).unlink()
    subprocess.run(arguments, input=piped, capture_output=True, check=True)
    assert [record["summary"] for record in records_in(folder)] == texts


def test_a_version_1_folder_keeps_the_parts_of_an_input_that_divides_as_before(tmp_path):
    folder = shutil.copytree(STORED / "v1-batch", tmp_path / "out")
    next(folder.glob("_done-*")).unlink()
    piped = "".join(json.dumps({"id": n, "text": s}) + "\n" for n, s in enumerate(SENTENCES[:2]))
    arguments = command("-", "--method=lead", "--sentences=1", "-o", folder)
    done = subprocess.run(arguments, input=piped.encode(), capture_output=True, check=True)
    assert b"2 from earlier runs" in done.stderr


@pytest.mark.parametrize("weights", ["learned-1", "v1-learned.weights"])
def test_version_1_weights_give_the_first_releases_summaries(paper, weights):
    expected = json.loads((STORED / "v1-summaries.json").read_bytes())[weights]
    summarizer = fastsumm.Summarizer(weights=STORED / weights if "." in weights else weights)
    documents = [paper, paper.body, fastsumm.Document.merge([paper, TEXT])]
    lengths = [{"words": 250}, {"words": 60}, {"sentences": 1}]
    found = [summarizer.summarize(d, **length).sentences for d in documents for length in lengths]
    assert [[[s.index, s.score] for s in sentences] for sentences in found] == expected


def test_version_2_weights():
    summary = fastsumm.summarize(TEXT, weights=STORED / "v2-learned.weights", sentences=1)
    assert summary.text == SENTENCES[3]


def test_a_folder_begun_with_the_first_default_is_finished_with_it(tmp_path):
    folder = shutil.copytree(STORED / "v1-batch-default", tmp_path / "out")
    arguments, piped = command("-", PAPER, "--words=60", "-o", folder), json.dumps({"text": TEXT})
    for _ in range(2):
        subprocess.run(arguments, input=piped.encode(), capture_output=True, check=True)
    old, new = records_in(folder)
    first = fastsumm.summarize(fastsumm.read(PAPER), weights="learned-1", words=60)
    assert new["summary"] == first.text and new["signature"] == first.signature
    assert old["signature"] == first.signature.replace(" language=en", "")
    other = subprocess.run(
        [*arguments, "--weights=learned"], input=piped.encode(), capture_output=True
    )
    assert other.returncode == 2 and b"other options" in other.stderr
