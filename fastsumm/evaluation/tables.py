"""A report as a text table, and the per-document scores as CSV."""

import csv
import math
from typing import Any

from fastsumm.evaluation.rouge import Score
from fastsumm.evaluation.scoring import Scores
from fastsumm.render.sheet import inert
from fastsumm.storage.atomic import atomic


def table_lines(report: dict[str, Any]) -> list[str]:
    answers = [*_evidence_lines(report["queries"]), ""] if "queries" in report else []
    return answers + _rouge_lines(report)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    ]


def _percent(found: dict[str, float] | None) -> str:
    if not found:
        return "-"
    return "{:.2f} [{:.2f}, {:.2f}]".format(*(100 * found[key] for key in ("mean", "low", "high")))


def _evidence_lines(queries: dict[str, Any]) -> list[str]:
    rows = [["system", "n", "evidence recall", "p"]]
    for system in queries["systems"]:
        name = system["name"] + " (no query)" * (not system["takes_query"])
        p = "-" if system["p"] is None else f"{system['p']:.2g}"
        rows.append([name, str(system["questions"]), _percent(system["evidence_recall"]), p])
    return [
        *_aligned(rows),
        "",
        f"{queries['questions']} questions, {queries['without_evidence']} without evidence. "
        "[ ]: 95% bootstrap interval.",
        "p: Wilcoxon signed-rank test against bm25 at the same length.",
        *(f"{system['name']}: {system['signature']}" for system in queries["systems"]),
    ]


def _rouge_lines(report: dict[str, Any]) -> list[str]:
    statistic, metrics = report["statistic"], report["metrics"]
    rows = [["system", "n", *(f"{m} {statistic}" for m in metrics), "p", "JS", "words", "ms"]]
    for system in report["systems"]:
        row = [system["name"], str(system["documents"])]
        row += [_percent(system[metric][statistic]) for metric in metrics]
        for key, scale, form in (
            ("p", 1, ".2g"),
            ("js", 1, ".3f"),
            ("words", 1, ".0f"),
            ("seconds", 1e3, ".1f"),
        ):
            row.append("-" if system[key] is None else format(system[key] * scale, form))
        rows.append(row)
    lines = _aligned(rows)
    lines += [
        "",
        f"{report['documents']} documents, {len(report['without_reference'])} without a reference; "
        f"{len(report['failed'])} failed. [ ]: 95% bootstrap interval.",
        f"p: Wilcoxon signed-rank test of {report['tested']} against {report['baseline']}.",
        f"rouge: {report['signature']}",
    ]
    lines += [f"{system['name']}: {system['signature']}" for system in report["systems"]]
    lines += [f"no reference: {name}" for name in report["without_reference"]]
    return lines + [f"failed: {failure['error']}" for failure in report["failed"]]


def write_csv(scores: Scores, path: str) -> None:
    keys = [f"{metric}_{part}" for metric in scores.protocol.metrics for part in Score._fields]
    keys += ["js", "words", "seconds"]
    with (
        atomic(path) as temporary,
        open(temporary, "w", encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(["id", "system", *keys, "error"])
        for name, rows in zip(scores.ids, scores.rows, strict=True):
            for system, row in zip(scores.systems, rows, strict=True):
                values = ["" if math.isnan(row.get(key, math.nan)) else row[key] for key in keys]
                writer.writerow([inert(name), inert(system.name), *values, ""])
        for failure in scores.failed:
            writer.writerow([inert(failure["id"]), "", *[""] * len(keys), inert(failure["error"])])
