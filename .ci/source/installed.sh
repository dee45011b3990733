#!/usr/bin/env bash
# Installed from its packages, the program needs no file of the checkout: it packs, stacks, counts and serves.
set -euo pipefail
scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$scratch"' EXIT
CARGO_PROFILE_RELEASE_OPT_LEVEL=0 "$(dirname "$0")/../install.sh" package "$scratch" --quiet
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

expect '41 pieces, optimal' "$tilewright" pack --board 13x13 --piece T4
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
