#!/usr/bin/env bash
# Installed from its packages, the program needs no file of the checkout: it packs, plans a cut list, stacks, counts and serves.
#
# This is also the one build that is fully optimised and has no assertions, so its answers are compared with known ones.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$scratch"' EXIT

# To save time, only the crates that search and verify are optimised.
optimised=(--config=profile.release.package.tilewright{,-engine,-model,-check}.opt-level=3)
CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off \
    "$checkout/.ci/install.sh" package "$scratch" --quiet "${optimised[@]}"
tilewright=$scratch/bin/tilewright
cd "$scratch"

expect() {
    local wanted=$1 output
    shift
    output=$("$@")
    if [[ $output != *"$wanted"* ]]; then
        printf '%s\ndid not print %s:\n%s\n' "$*" "$wanted" "$output" >&2
        return 1
    fi
}

expect '41 pieces, optimal' "$tilewright" pack --board 13x13 --piece T4 --certificate -o tees.json
expect 'Optimal by certificate' "$tilewright" verify --board 13x13 --piece T4 tees.json
printf 'name,length,width,quantity\nside,720,560,8\nshelf,564,520,6\ndoor,716,396,6\n' >parts.csv
cut_list=(--board 2440x1220mm --kerf 3 --parts parts.csv)
expect '20 pieces on 3 boards, optimal' "$tilewright" fit "${cut_list[@]}" --certificate -o plan.json -o plan.pdf
expect 'Optimal by certificate' "$tilewright" verify "${cut_list[@]}" plan.json
expect '%PDF' head -c 4 plan.pdf
"$tilewright" examples sheets >sheets.toml
expect '6 sheets, optimal' "$tilewright" stack sheets.toml
expect '"unique":"2"' "$tilewright" count --board 3x20 --set pentominoes --unique --json

touch serve.log
"$tilewright" serve --port 0 >serve.log 2>&1 &
server=$!
for _ in {1..100}; do
    if url=$(grep -Eom1 'http://(127\.0\.0\.1|localhost):[0-9]+[^ ]*' serve.log); then
        break
    fi
    sleep 0.1
done
expect '<title>' curl --silent --show-error --fail --noproxy '*' "${url:?serve gave no address}"

for corpus in pack-mid count-mixed; do
    python3 "$checkout/bench/corpus.py" --program "$tilewright" "$checkout/bench/corpus/$corpus.jsonl" | tail -n 1
done
python3 "$checkout/.ci/crosscheck.py" "$tilewright" --first 200 --cases 100
