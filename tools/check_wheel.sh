#!/usr/bin/env bash
# Build the sdist and from it the wheel, install that alone in a clean environment, and summarize
# outside the checkout with an empty home folder. An argument names something else to install.
set -euo pipefail
root="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
[ $# -gt 0 ] || python -m build --outdir dist "$root" > build.log
python -m venv --without-pip venv
python -m pip --python venv/bin/python install --quiet --no-compile "${1:-$(ls dist/*.whl)}"
mkdir home
cp "$root/examples/paper.xml" .
env -i HOME="$scratch/home" venv/bin/fastsumm summarize paper.xml | grep "We conclude"
env -i HOME="$scratch/home" venv/bin/fastsumm batch paper.xml | grep -c '"summary"'
