#!/usr/bin/env bash
# Run the tests at the lowest declared versions, and at the newest on the newest Python. Needs uv.
#   tools/test_versions.sh lowest|newest [PYTEST ARGUMENT...]
# PYTHON names another interpreter.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
case "${1:?usage: tools/test_versions.sh lowest|newest}" in
  lowest) python=3.11 resolution=lowest-direct ;;
  newest) python=3.14 resolution=highest ;;
  *) echo "lowest or newest, not $1" >&2; exit 2 ;;
esac
uv venv --quiet --python "${PYTHON:-$python}" "$scratch/venv"
source "$scratch/venv/bin/activate"
# The test tools have no lower bounds, so they come second, with what users install held fixed.
extras=(--extra={dask,html,parquet,pdf,plot,zstd})
uv pip compile --quiet --no-deps --no-annotate --resolution "$resolution" "${extras[@]}" pyproject.toml |
  tee "$scratch/versions"
uv pip install --quiet --compile-bytecode --constraint "$scratch/versions" --editable ".[test]"
NUMBA_CACHE_DIR="$scratch/kernels" pytest -q "${@:2}"
