import numpy as np
import pytest

import fastsumm
from fastsumm.kernels.hashing import look_up_all
from fastsumm.storage import arrays
from fastsumm.text import background
from fastsumm.text.terms import terms_of
from tests.samples import TEXT


def count(path, phrase):
    return look_up_all(background.load_background(path).table, terms_of(phrase).bigram_keys)[0]


def test_counts_are_of_stemmed_bigrams_within_sentences(tmp_path, monkeypatch):
    monkeypatch.setattr(background, "_MERGE_AFTER", 1)
    made = background.build_background(["Red cells grow. Red cell", "red cells"], tmp_path / "b", 1)
    assert made["bigrams"] == 4
    assert [count(tmp_path / "b", p) for p in ("red cell", "cells grow", "grow red")] == [3, 1, 0]


def test_a_pruned_background_fits_its_size_and_keeps_its_true_total(tmp_path):
    texts = [f"word{n} again again" for n in range(3000)]
    background.build_background(texts, tmp_path / "b", 0.01)
    assert (tmp_path / "b").stat().st_size < 10_000
    assert background.load_background(tmp_path / "b").bigrams == 6000
    assert [count(tmp_path / "b", p) for p in ("again again", "word7 again")] == [3000, 0]


def test_the_shipped_background_is_small_and_mapped():
    assert (arrays.SHIPPED / "biomedical.background").stat().st_size <= 8_000_000
    table = background.load_background().table
    while isinstance(table, np.ndarray) and not isinstance(table, np.memmap):
        table = table.base
    assert isinstance(table, np.memmap)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda b: b[:-9], "damaged"),
        (lambda b: b[:-1] + b"x", "damaged"),
        (lambda b: b[:20], "damaged"),
        (lambda b: b"", "cannot open"),
        (lambda b: b"some text", "not a fastsumm background"),
        (lambda b: b.replace(b'"version": 1', b'"version": 9'), "upgrade"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(tmp_path, damage, cause):
    path = tmp_path / "b"
    background.build_background([TEXT], path, 1)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(fastsumm.FastsummError, match=cause):
        fastsumm.Summarizer(weights="tf", background=path)
