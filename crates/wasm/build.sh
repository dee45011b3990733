#!/usr/bin/env bash
# Builds the page as a static site: crates/wasm/build.sh FOLDER [PROFILE]
set -euo pipefail
site=$(realpath -m "${1:?give a folder to build into}")
profile=${2:-site}
cd "$(dirname "$0")/../.."

target=wasm32-wasip1
[[ -d $(rustc --print target-libdir --target $target) ]] || rustup target add $target
command -v xz >/dev/null || { echo "This needs the program xz." >&2 && exit 1; }
export CARGO_TARGET_WASM32_WASIP1_RUSTFLAGS='-C target-feature=+simd128 -C link-arg=-zstack-size=8388608'
cargo build --locked --package tilewright-wasm --target $target --profile "$profile"
cargo build --locked --package tilewright-unpack --target $target --profile site
built=${CARGO_TARGET_DIR:-target}/$target

mkdir -p "$site"
cp crates/page/web/*.{html,css,js,svg} "$site"
cp crates/wasm/page/*.js "$site"
cp "$built/site/tilewright-unpack.wasm" "$site/unpack.wasm"
xz --format=lzma --stdout "$built/$profile/tilewright-wasm.wasm" >"$site/tilewright.wasm.lzma"
echo "The site is in $site."
