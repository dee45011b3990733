#!/usr/bin/env bash
# Each record, named PIECE-BOARD.json, is still proved by its certificate.
set -euo pipefail
cd "$(dirname "$0")/../../records"

for answer in *.json; do
    name=${answer%.json}
    "$TILEWRIGHT" verify --piece "${name%-*}" --board "${name#*-}" "$answer" | grep '^Optimal by certificate'
done
