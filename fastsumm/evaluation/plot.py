"""Draw a sweep."""

from collections.abc import Sequence
from typing import Any

from fastsumm.evaluation.systems import System
from fastsumm.render.figures import figure


def draw_sweep(systems: Sequence[System], report: dict[str, Any], path: str) -> None:
    """A line for each swept system, with its interval; a level for each of the others."""
    metric, _, statistic = report["tested"].partition("_")
    series: dict[str, list[tuple[Any, dict[str, float]]]] = {}
    with figure(path) as axes:
        levels = []
        for system, entry in zip(systems, report["systems"], strict=True):
            if (found := entry[metric][statistic]) and system.swept:
                axes.set_xlabel(system.swept[0])
                series.setdefault(system.series, []).append((system.swept[1], found))
            elif found:
                levels.append((system.name, found["mean"]))
        for name, points in series.items():
            x = [value for value, _ in points]
            mean, low, high = ([100 * p[key] for _, p in points] for key in ("mean", "low", "high"))
            (line,) = axes.plot(x, mean, marker="o", label=name)
            axes.fill_between(x, low, high, color=line.get_color(), alpha=0.08, linewidth=0)
        for number, (name, level) in enumerate(levels, len(series)):
            axes.axhline(100 * level, linestyle="--", color=f"C{number}", label=name)
        axes.set_ylabel(f"{metric} {statistic} (%)")
        axes.legend(
            fontsize="small", loc="upper center", bbox_to_anchor=(0.5, -0.15), frameon=False
        )
