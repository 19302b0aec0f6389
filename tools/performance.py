"""Regenerate docs/performance.md and its chart from benchmarks/results.json.

python -m tools.performance

The last processor there with a full run gives the main table.
"""

from typing import Any

from benchmarks import records
from benchmarks.targets import FIGURES, GROWING
from fastsumm.render.figures import figure
from tools.pages import ROOT, replace_block, table

Found = dict[str, Any]
PAGE = "docs/performance.md"
CHARTED = ("lexrank", "sumy", "rouge", "fp32", "int8", "ctranslate", "cluster", "linkage", "nnmf")
COMPARED = (
    *("lexrank", "read", "file", "threads", "first-run", "batch-release-folder"),
    *(
        f"{name}-{model}"
        for model in ("minilm", "base")
        for name in ("fp32", "int8", "ctranslate-int8", "int8-rate", "cluster")
    ),
    "host",
)


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1e3 * seconds:.3g} ms"


def shown(measured: Found) -> str:
    value = measured["value"]
    if value >= 100 or value == 0:
        return f"{value:,.0f}"
    return f"{value:.{4 if 0.99 < value < 1.01 and not measured['ours'] else 2}f}"


def figures(found: Found) -> str:
    growing = {f"{name}-{kind}" for kind in GROWING for name in ("growth", "memory")}
    rows = []
    for name, f in ((name, f) for name, f in FIGURES.items() if name not in growing):
        own, target = found[name], ""
        if f.target is not None:
            target = f"{'≥' if f.higher_is_better else '≤'} {f.target:g}"
            target += "" if f.meets(own["value"], f.target) else ", missed"
        times = map(duration, (own["ours"], own["peer"]))
        rows.append([f.work, f.against, *times, f"**{shown(own)}**", target])
    return table(["Work", "Against", "fastsumm", "The other", "Figure", "Target"], rows)


def processors(results: Found) -> str:
    rows = []
    for name in COMPARED:
        each = (record["figures"].get(name) for record in results.values())
        cells = (shown(measured) if measured else "" for measured in each)
        rows.append([FIGURES[name].work, FIGURES[name].against, *cells])
    return table(["Work", "Against", *results], rows)


def growth(found: Found) -> str:
    rows = [
        [kind, duration(g["peer"]), duration(g["ours"]), f"{found[f'memory-{kind}']['value']:.0f}"]
        for kind, g in ((kind, found[f"growth-{kind}"]) for kind in GROWING)
    ]
    return table(["Input", "250 kB", "2.5 MB", "Memory, in sizes of the larger file"], rows)


def stages(seconds: dict[str, float]) -> str:
    total = sum(seconds.values())
    rows = [[stage, duration(s), f"{s / total:.0%}"] for stage, s in seconds.items()]
    return table(["Stage", "A paper", "Share"], [*rows, ["All", duration(total), "100%"]])


def corpus(found: Found) -> str:
    rate = 1 / found["batch-two"]["ours"]
    return (
        f"Two workers summarize {rate:,.0f} JATS files a second, from start to exit. "
        f"At that rate six million papers take {6e6 / rate / 3600:.1f} hours on two cores."
    )


def chart(found: Found) -> None:
    bars = {
        f"{f.work}: {f.against}".replace("`", ""): found[name]
        for name, f in FIGURES.items()
        if found[name]["ours"] and name.startswith(CHARTED) and "-rate-" not in name
        if f.higher_is_better
    }
    with figure(str(ROOT / "docs" / "performance.png"), (9, 7)) as axes:
        values = [measured["value"] for measured in bars.values()]
        drawn = axes.barh(list(bars), values, log=True)
        axes.bar_label(drawn, list(map(shown, bars.values())), padding=3)
        axes.axvline(1, color="black", linewidth=1)
        axes.set(xlabel="times as fast as the peer", xlim=(0.5, 3 * max(values)))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.invert_yaxis()


def main() -> str | None:
    results = records.load(records.RESULTS)
    full = [name for name, record in results.items() if record["figures"].keys() >= FIGURES.keys()]
    if not full:
        return "no processor has every figure; run the whole guard with --record"
    found, hardware = results[full[-1]]["figures"], f"{full[-1]}, {results[full[-1]]['setting']}"
    replace_block(PAGE, "figures", f"Measured on {hardware}.\n\n{figures(found)}")
    replace_block(PAGE, "processors", processors(results))
    replace_block(PAGE, "growth", growth(found))
    replace_block(PAGE, "stages", stages(found["stages"]))
    replace_block(PAGE, "corpus", corpus(found))
    chart(found)
    return None


if __name__ == "__main__":
    raise SystemExit(main())
