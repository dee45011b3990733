#!/usr/bin/env bash
# The fuzz targets compile, without a warning. fuzz/run.sh is what runs them.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo fmt --manifest-path fuzz/Cargo.toml --check
cargo clippy --quiet --locked --manifest-path fuzz/Cargo.toml --no-default-features \
    --target-dir "${CARGO_TARGET_DIR:-target}" -- -D warnings
