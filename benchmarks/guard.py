"""Run the benchmarks and fail if any figure is past its floor.

python -m benchmarks.guard ARTICLES [--corpus DIR] [--record] [pytest arguments, such as -k default]

--record keeps the figures in benchmarks/results.json, from which the performance page is made.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.targets import FIGURES

HERE = Path(__file__).parent
RESULTS = HERE / "results.json"


def regressions(figures):
    return [
        n for n, f in FIGURES.items() if n in figures and not f.meets(figures[n]["value"], f.floor)
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("articles")
    parser.add_argument("--record", action="store_true")
    parser.add_argument("--corpus", help="other articles for the batch runs")
    arguments, selection = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "run.json")
        command = [sys.executable, "-m", "pytest", HERE, "-q", f"--articles={arguments.articles}"]
        command += [f"--corpus={arguments.corpus}"] if arguments.corpus else []
        status = subprocess.run([*command, f"--benchmark-json={output}", *selection]).returncode
        if not output.exists() or not output.stat().st_size:
            return "no benchmark ran"
        run = json.loads(output.read_bytes())
    figures = {name: f for each in run["benchmarks"] for name, f in each["extra_info"].items()}
    failed = regressions(figures)
    for name, figure in FIGURES.items():
        if name in figures:
            value = figures[name]["value"]
            missed = figure.target is not None and not figure.meets(value, figure.target)
            verdict = "REGRESSION" if name in failed else "short of its target" if missed else "ok"
            print(f"{name:<26}{value:>10.5g}   floor {figure.floor:<8g}{verdict}")
    # A missing peer must not pass for a clean bill.
    absent = [] if selection else [name for name in FIGURES if name not in figures]
    if absent:
        print("not measured:", ", ".join(absent))
    if arguments.record:
        kept = json.loads(RESULTS.read_bytes())["figures"] if RESULTS.exists() else {}
        cpu = run["machine_info"]["cpu"]
        machine = f"{cpu['brand_raw']}, {cpu['count']} cores"
        machine += f", Python {run['machine_info']['python_version']}"
        RESULTS.write_text(
            json.dumps({"machine": machine, "figures": kept | figures}, indent=1) + "\n"
        )
    return 1 if status or failed or absent else 0


if __name__ == "__main__":
    sys.exit(main())
