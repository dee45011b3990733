#!/usr/bin/env bash
# The benchmark runs, and CP-SAT contradicts none of our answers.
set -euo pipefail
cd "$(dirname "$0")/../.."
python3 bench/compare.py --program "$TILEWRIGHT" --only=-8x8 --seconds 5
