#!/usr/bin/env bash
# The GNU parallel recipe of docs/long-counts.md, run as it stands there, must give the known count.
set -euo pipefail
cd "$(dirname "$0")/../.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
recipe=$(awk '/^## /{here = /GNU parallel/} /^```/{code = !code; next} here && code' docs/long-counts.md)
cd "$scratch"
mkdir bin
ln -s "$TILEWRIGHT" bin/tilewright
export PATH="$scratch/bin:$PATH"

# Unpacked rather than installed, since that needs no root. The program of that name in
# moreutils is another one.
if ! parallel --version 2>/dev/null | grep -q '^GNU parallel'; then
    mkdir -p lists/partial cache
    apt=(apt-get -qq -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch/cache")
    "${apt[@]}" update
    "${apt[@]}" download parallel
    dpkg-deb --extract parallel_*.deb unpacked
    PATH="$scratch/unpacked/usr/bin:$PATH"
fi

total=$(PARALLEL_HOME="$scratch" bash -euo pipefail -c "$recipe")
echo "$total"
[[ $total == "31520 tilings, 3940 unique" ]]
