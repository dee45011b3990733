#!/usr/bin/env bash
# The benchmark runs, and CP-SAT contradicts none of our answers.
set -euo pipefail
cd "$(dirname "$0")/../.."

.ci/venv.sh bench ortools
python=target/venv/bench/bin/python
"$python" bench/compare.py --program "$TILEWRIGHT" --only=-8x8 --seconds 5
"$python" bench/compare.py --program "$TILEWRIGHT" --only=fit-10 <(python3 bench/rectangles.py fit)
"$python" bench/compare.py --program "$TILEWRIGHT" --only=sheet-2 bench/corpus/pack-boxes.jsonl

# The quick corpora give their known answers.
for corpus in pack-small pack-mid pack-boxes pack-bags goals count-mixed grids-mixed grids-classic stack-small user-cases; do
    python3 bench/corpus.py --program "$TILEWRIGHT" "bench/corpus/$corpus.jsonl" | tail -n 1
done
