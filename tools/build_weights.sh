#!/usr/bin/env bash
# Rebuild the shipped learned weights: tools/build_weights.sh DATA
set -euo pipefail
fastsumm fit "$1/train" "$1/wide/train.jsonl" "$1/benchmarks/tldr-train.jsonl" \
  -o "$(dirname "${BASH_SOURCE[0]}")/../fastsumm/data/papers.weights"
