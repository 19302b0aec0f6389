import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon

import fastsumm
from fastsumm.methods.coverage.mixture_fit import Distributions, fit_mixture
from fastsumm.storage import arrays
from tests.samples import SENTENCES, write_records

ALPHA = np.array([0.1, 0.5, 0.15, 0.25])


def planted(seed, missing=None):
    parts = np.random.default_rng(seed).dirichlet(np.full(40, 0.3), 4)
    if missing is not None:
        parts[missing] = 0
    target = ALPHA @ parts
    return Distributions(parts, target / target.sum(), parts[2])


def test_a_planted_mixture_is_found_though_parts_are_missing():
    fit = fit_mixture([planted(0), planted(1, missing=0), planted(2, missing=3)], 0)
    np.testing.assert_allclose(fit.alpha, ALPHA, atol=1e-3)


def test_the_discount_moves_the_target_towards_the_spans():
    fit = fit_mixture([planted(0), planted(1)], 0.4)
    np.testing.assert_allclose(fit.alpha, 0.6 * ALPHA + [0, 0, 0.4, 0], atol=1e-3)


def test_no_random_mixture_has_a_lower_divergence_by_scipy():
    random = np.random.default_rng(0)
    documents = [planted(s)._replace(summaries=random.dirichlet(np.ones(40))) for s in range(3)]

    def divergence(alpha):
        return np.mean([jensenshannon(alpha @ d.parts, d.summaries, 2) ** 2 for d in documents])

    fit = fit_mixture(documents, 0)
    assert fit.divergence == pytest.approx(divergence(fit.alpha))
    assert fit.divergence <= min(map(divergence, random.dirichlet(np.ones(4), 300)))
    assert fit_mixture(documents, None).discount > 0.99  # left free, it drifts to the source


def test_a_fitted_file_loads_and_decides_the_summary(cli, tmp_path):
    sections = [("Methods", SENTENCES[:3]), ("Results", SENTENCES[3:])]
    document = fastsumm.Document.from_sections(sections)
    for heading, sentences in sections:
        record = {"sections": [{"heading": h, "sentences": s} for h, s in sections]}
        corpus = write_records(
            tmp_path / "a.jsonl", [{**record, "summary": " ".join(sentences)}] * 3
        )
        flags = ["--plot", tmp_path / "a.svg", "--trials=5", "--subset=2", "-o", tmp_path / "w"]
        assert cli("fit", corpus, "--weights=sections", *flags)[0] == 0
        summary = fastsumm.summarize(document, weights=tmp_path / "w", sentences=2)
        assert {s.section for s in summary.sentences} == {heading.lower()}
        assert arrays.load(tmp_path / "w", "mixture").digest in summary.signature
    assert "<svg" in (tmp_path / "a.svg").read_text()
    assert cli("fit", corpus, "--weights=sections", "--lambda=0.5", "-o", tmp_path / "w")[0] == 2
