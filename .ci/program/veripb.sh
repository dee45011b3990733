#!/usr/bin/env bash
# VeriPB, a checker that we did not write, accepts our proofs, and rejects each against a larger board.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Unoptimised, it builds in a fraction of the time, and these proofs are small.
tools=$PWD/target/veripb
CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false \
    cargo install --quiet --locked --debug --root "$tools" veripb@3.0.2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# VERDICT COMMAND BOARD LARGER_BOARD FLAG...
check() {
    local verdict=$1 command=$2 board=$3 larger=$4
    shift 4
    "$TILEWRIGHT" "$command" --board "$board" "$@" --threads 1 --certificate --json >answer.json
    "$TILEWRIGHT" verify --board "$board" "$@" answer.json --veripb proof.pbp >/dev/null
    "$TILEWRIGHT" export --board "$board" "$@" --for "$command" -o model.opb
    "$TILEWRIGHT" export --board "$larger" "$@" --for "$command" -o larger.opb
    "$tools/bin/veripb" model.opb proof.pbp | grep -Fx "s VERIFIED $verdict"
    if "$tools/bin/veripb" larger.opb proof.pbp &>/dev/null; then
        echo "VeriPB accepts the proof for $board against $larger" >&2
        return 1
    fi
}

check 'BOUNDS -41 <= obj <= -41' pack 13x13 13x14 --piece T4
check 'BOUNDS -24 <= obj <= -24' pack 11x12 12x12 --piece V5
check 'UNSATISFIABLE' tile 10x10 10x12 --piece 1x4
