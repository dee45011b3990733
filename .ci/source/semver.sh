#!/usr/bin/env bash
# cargo-semver-checks holds the library against its last release.
#
# The tool does not follow a re-export into another crate, so the two crates that define released
# types are checked as well. crates/tilewright/tests/release_api.rs checks the re-exports themselves.
set -euo pipefail
cd "$(dirname "$0")/../.."

release=0bab00a
version=0.51.0
packages=(tilewright tilewright-model tilewright-check)

# Built without optimisation, which its own manifest asks for even in a debug build and which takes
# most of the time. It is kept for later runs.
tool=${XDG_CACHE_HOME:-$HOME/.cache}/tilewright-ci/cargo-semver-checks-$version
if [[ ! -x $tool/bin/cargo-semver-checks ]]; then
    CARGO_PROFILE_DEV_DEBUG=0 cargo install --quiet --locked --debug --root "$tool" \
        --config 'profile.dev.package."*".opt-level=0' "cargo-semver-checks@$version"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git cat-file -e "$release^{commit}" || git fetch --unshallow
git archive "$release" | tar -xm -C "$scratch"

# What those crates had public without `tilewright` re-exporting it was never promised.
internal='mod|(enum|struct) (Command|Subject|Certificate|Contact|Motion)\b|fn [^v]'
sed -i -E "s/^pub ($internal)/#[doc(hidden)] &/" "$scratch"/crates/{model,check}/src/*.rs

# describe FOLDER OUTPUT: rustdoc's JSON for each package, from the locked dependencies.
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")/semver
describe() {
    local flags='-Z unstable-options --output-format json --cap-lints allow'
    (cd "$1" && RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS="$flags --document-private-items --document-hidden-items" \
        cargo doc --quiet --locked --no-deps --lib --target-dir "$target/$2" "${packages[@]/#/--package=}")
}
describe "$scratch" released
describe . current

for package in "${packages[@]}"; do
    "$tool/bin/cargo-semver-checks" semver-checks --release-type minor \
        --baseline-rustdoc "$target/released/doc/${package//-/_}.json" \
        --current-rustdoc "$target/current/doc/${package//-/_}.json"
done
