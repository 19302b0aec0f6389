"""From per-document scores to means, intervals and tests: the report as plain data."""

from typing import Any

import numpy as np
from scipy.stats import wilcoxon

from fastsumm.evaluation.rouge import Score
from fastsumm.evaluation.scoring import Scores

RESAMPLES = 1000


def interval(values: np.ndarray, seed: int) -> dict[str, float] | None:
    """The mean and its 95% percentile bootstrap interval, over the values that exist."""
    values = values[~np.isnan(values)]
    if not len(values):
        return None
    random = np.random.default_rng(seed)
    means = [values[random.integers(0, len(values), len(values))].mean() for _ in range(RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5]).tolist()
    return {"mean": float(values.mean()), "low": low, "high": high}


def signed_rank(values: np.ndarray, baseline: np.ndarray) -> float | None:
    """Wilcoxon's two-sided p, over the documents that both systems have."""
    differences = (values - baseline)[~np.isnan(values - baseline)]
    if not len(differences):
        return None
    return float(wilcoxon(differences).pvalue) if differences.any() else 1.0


def build_report(scores: Scores, baseline: int, statistic: str, seed: int) -> dict[str, Any]:
    metrics = scores.protocol.metrics
    tested = f"{'rouge2' if 'rouge2' in metrics else metrics[0]}_{statistic}"
    systems = []
    for at, system in enumerate(scores.systems):
        column = scores.column(at, tested)
        entry: dict[str, Any] = {"name": system.name, "signature": system.signature}
        entry["documents"] = int((~np.isnan(column)).sum())
        for metric in metrics:
            columns = {part: scores.column(at, f"{metric}_{part}") for part in Score._fields}
            entry[metric] = {part: interval(values, seed) for part, values in columns.items()}
        entry["p"] = (
            None if at == baseline else signed_rank(column, scores.column(baseline, tested))
        )
        for key in ("js", "words", "seconds"):
            values = scores.column(at, key)
            entry[key] = None if np.isnan(values).all() else float(np.nanmean(values))
        systems.append(entry)
    return {
        "documents": len(scores.ids),
        "metrics": list(metrics),
        "statistic": statistic,
        "baseline": scores.systems[baseline].name,
        "tested": tested,
        "signature": f"{scores.protocol} resamples={RESAMPLES} seed={seed}",
        "systems": systems,
        "without_reference": scores.without_reference,
        "failed": scores.failed,
    }
