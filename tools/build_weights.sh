#!/usr/bin/env bash
# Rebuild the shipped learned weights: tools/build_weights.sh TRAIN_FOLDER
set -euo pipefail
fastsumm fit "$@" -o "$(dirname "${BASH_SOURCE[0]}")/../fastsumm/data/biomedical.weights"
