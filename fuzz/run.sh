#!/usr/bin/env bash
# Fuzzes each target, or those that are named, for five minutes: fuzz/run.sh [TARGET...]
# It needs cargo-fuzz. What the fuzzer learns is kept in fuzz/corpus, and what fails in fuzz/artifacts.
set -euo pipefail
cd "$(dirname "$0")"
shopt -s nullglob

# The stored puzzles and answers have every key and every proof step, so they seed the fuzzer too.
mkdir -p corpus/{file,proofs,results}
for puzzle in ../crates/cli/tests/fixtures/version-1-*/*.toml; do
    cp "$puzzle" corpus/file
    for answer in "${puzzle%.toml}".json "${puzzle%.toml}"-{shard-1,checkpoint}.json; do
        [[ -f $answer ]] || continue
        printf '%s\n--\n%s\n' "$(<"$puzzle")" "$(<"$answer")" |
            tee corpus/{proofs,results}/"$(basename "$answer")" >/dev/null
    done
done
cp ../crates/format/tests/fixtures/* corpus/file

(($#)) || set -- seeds/*
for target in "${@#seeds/}"; do
    mkdir -p "corpus/$target"
    cargo fuzz run --sanitizer none --debug-assertions "$target" "corpus/$target" "seeds/$target" -- \
        -max_total_time=300 -max_len=16000 -timeout=20
done
