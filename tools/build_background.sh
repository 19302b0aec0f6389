#!/usr/bin/env bash
# Rebuild the shipped background: tools/build_background.sh TRAIN_FOLDER ABSTRACTS.jsonl.xz
set -euo pipefail
fastsumm background "$@" -o "$(dirname "${BASH_SOURCE[0]}")/../fastsumm/data/biomedical.background"
