#!/usr/bin/env bash
# Plain solvers in Python agree with the program on seeded puzzles that mix the rules.
set -euo pipefail
cd "$(dirname "$0")/../.."
python3 .ci/crosscheck.py "$TILEWRIGHT" --cases 200
python3 .ci/crosscheck.py "$TILEWRIGHT" --cases 200 --players
