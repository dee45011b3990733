#!/usr/bin/env bash
# The program compiles for Windows and macOS, without a warning.
set -euo pipefail
cd "$(dirname "$0")/../.."

for target in x86_64-pc-windows-gnu aarch64-apple-darwin; do
    cargo clippy --quiet --locked --package tilewright-cli --target "$target" -- -D warnings
done
