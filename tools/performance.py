"""Regenerate docs/performance.md and its chart from benchmarks/results.json.

python -m tools.performance
"""

import json

from benchmarks.guard import RESULTS
from benchmarks.targets import FIGURES, GROWING
from fastsumm.render.figures import figure
from tools.pages import ROOT, replace_block, table

PAGE = "docs/performance.md"
CHARTED = (
    "lexrank",
    "sumy",
    "rouge",
    "fp32-",
    "int8-",
    "ctranslate",
    "cluster",
    "linkage",
    "nnmf-",
)


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1e3 * seconds:.3g} ms"


def main() -> None:
    results = json.loads(RESULTS.read_bytes())
    found, rows, bars = results["figures"], [], {}
    growing = {f"{figure}-{kind}" for kind in GROWING for figure in ("growth", "memory")}
    for name, f in ((name, f) for name, f in FIGURES.items() if name not in growing):
        value, ours, peer = (found[name][key] for key in ("value", "ours", "peer"))
        target = "" if f.target is None else f"{'≥' if f.higher_is_better else '≤'} {f.target:g}"
        missed = f.target is not None and not f.meets(value, f.target)
        shown = f"{value:,.0f}" if value >= 100 else f"{value:.{2 if ours or value > 2 else 4}f}"
        rows.append(
            [
                f.work,
                f.against,
                duration(ours),
                duration(peer),
                f"**{shown}**",
                target + ", missed" * missed,
            ]
        )
        if ours and name.startswith(CHARTED):
            bars[f"{f.work}: {f.against}".replace("`", "")] = value
    header = ["Work", "Against", "fastsumm", "The other", "Figure", "Target"]
    replace_block(PAGE, "figures", f"{table(header, rows)}\n\nHardware: {results['machine']}.")
    rows = [
        [kind, duration(g["peer"]), duration(g["ours"]), f"{found[f'memory-{kind}']['value']:.0f}"]
        for kind, g in ((kind, found[f"growth-{kind}"]) for kind in GROWING)
    ]
    header = ["Input", "250 kB", "2.5 MB", "Memory, in sizes of the larger file"]
    replace_block(PAGE, "growth", table(header, rows))
    stages = found["stages"]
    total = sum(stages.values())
    rows = [[stage, duration(s), f"{s / total:.0%}"] for stage, s in stages.items()]
    rows.append(["All", duration(total), "100%"])
    replace_block(PAGE, "stages", table(["Stage", "A paper", "Share"], rows))
    rate = 1 / found["batch-two"]["ours"]
    replace_block(
        PAGE,
        "corpus",
        f"Two workers summarize {rate:,.0f} JATS files a second, from start to exit. "
        f"At that rate six million papers take {6e6 / rate / 3600:.1f} hours on two cores.",
    )
    with figure(str(ROOT / "docs" / "performance.png"), (9, 7)) as axes:
        axes.bar_label(axes.barh(list(bars), list(bars.values()), log=True), fmt="%.3g", padding=3)
        axes.axvline(1, color="black", linewidth=1)
        axes.set(xlabel="times as fast as the peer", xlim=(0.5, 3 * max(bars.values())))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.invert_yaxis()


if __name__ == "__main__":
    main()
