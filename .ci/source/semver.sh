#!/usr/bin/env bash
# cargo-semver-checks holds the library against its last release, whose commit is in .ci/last-release.
#
# The tool does not follow a re-export into another crate, so the two crates that define released
# types are checked as well. crates/tilewright/tests/release_api.rs checks the re-exports themselves.
set -euo pipefail
cd "$(dirname "$0")/../.."

release=$(<.ci/last-release)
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
git archive "$release" | tar -xm -C "$scratch"

# describe FOLDER OUTPUT: rustdoc's JSON for each package, from the locked dependencies.
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")/semver
describe() {
    local flags='-Z unstable-options --output-format json --cap-lints allow'
    (cd "$1" && RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS="$flags --document-private-items --document-hidden-items" \
        cargo doc --quiet --locked --no-deps --lib --target-dir "$target/$2" "${packages[@]/#/--package=}")
}
describe "$scratch" released
describe . current

# Under "minor" no break is allowed, whatever the two version numbers are.
for package in "${packages[@]//-/_}"; do
    baseline=$target/released/doc/$package.json
    if [[ $package != tilewright ]]; then
        python3 .ci/promised_api.py "$target/released/doc/tilewright.json" "$baseline" >"$scratch/promised.json"
        baseline=$scratch/promised.json
    fi
    "$tool/bin/cargo-semver-checks" semver-checks --release-type minor \
        --baseline-rustdoc "$baseline" --current-rustdoc "$target/current/doc/$package.json"
done
