"""Run the benchmarks and fail if any figure is past its floor.

python -m benchmarks.guard ARTICLES [--corpus DIR] [--record] [pytest arguments, such as -k default]

--record keeps the figures of a run that passes in benchmarks/results.json, under the processor's
name. The performance page is made from them.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import records
from benchmarks.targets import FIGURES


def floor(name, recorded):
    """Any processor's, or a closer one for a time that was recorded on this processor."""
    figure, known = FIGURES[name], recorded.get(name)
    if not (known and known["ours"] and figure.steady):
        return figure.floor
    if figure.higher_is_better:
        return max(figure.floor, known["value"] / records.NOISE)
    return min(figure.floor, known["value"] * records.NOISE)


def regressions(figures, recorded):
    measured = (name for name in FIGURES if name in figures)
    return [n for n in measured if not FIGURES[n].meets(figures[n]["value"], floor(n, recorded))]


def measure(options):
    """pytest's exit status, and the figures."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "run.json")
        command = [sys.executable, "-m", "pytest", records.HERE, "-q", f"--benchmark-json={output}"]
        status = subprocess.run([*command, *options]).returncode
        ran = output.exists() and output.stat().st_size
        run = json.loads(output.read_bytes())["benchmarks"] if ran else []
    return status, {name: figure for each in run for name, figure in each["extra_info"].items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("articles")
    parser.add_argument("--record", action="store_true")
    parser.add_argument("--corpus", help="other articles for whole runs")
    arguments, selection = parser.parse_known_args()
    processor, articles = records.processor(), len(os.listdir(arguments.articles))
    earlier = records.load(records.RESULTS).get(processor, {})
    recorded = earlier["figures"] if earlier.get("articles") == articles else {}
    corpus = [f"--corpus={arguments.corpus}"] if arguments.corpus else []
    status, figures = measure([f"--articles={arguments.articles}", *corpus, *selection])
    if not figures:
        return "no benchmark ran"
    failed = regressions(figures, recorded)
    print(processor)
    for name, figure in FIGURES.items():
        if name in figures:
            value, ours, peer = (figures[name][key] for key in ("value", "ours", "peer"))
            times = f"{ours:.3g} s against {peer:.3g} s" if ours else ""
            missed = figure.target is not None and not figure.meets(value, figure.target)
            verdict = "REGRESSION" if name in failed else "short of its target" if missed else "ok"
            bound = floor(name, recorded)
            print(f"{name:<26}{value:>10.5g}   floor {bound:<9.4g}{verdict:<21}{times}")
    # A missing peer must not pass for a clean bill.
    absent = [] if selection else [name for name in FIGURES if name not in figures]
    if absent:
        print("not measured:", ", ".join(absent))
    if status or failed or absent:
        return "the guard failed"
    if arguments.record:
        setting = f"{os.cpu_count()} cores, Python {platform.python_version()}"
        record = {"setting": setting, "articles": articles, "figures": recorded | figures}
        records.store(records.RESULTS, processor, record)
    return 0


if __name__ == "__main__":
    sys.exit(main())
