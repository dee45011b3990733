#!/usr/bin/env bash
# Installs the program as PREFIX/bin/tilewright, from a copy of the source outside the checkout.
#
#   .ci/install.sh package PREFIX [FLAG...]   from the packages of `cargo package --workspace`
#   .ci/install.sh git PREFIX [FLAG...]       with `cargo install --git`, from the last commit
#
# The flags go to `cargo install`.
set -euo pipefail
way=${1:?give a way to install: package or git}
prefix=$(realpath -m "${2:?give a folder to install into}")
shift 2
cd "$(dirname "$0")/.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# It builds from nothing: in a shared folder, Cargo can take an earlier build for this one.
install() {
    cd "$scratch"
    cargo install --locked --force --root "$prefix" --target-dir "$scratch/target" "$@"
}

# No registry holds these packages, so a workspace round them lets each find the others.
unpack_as_workspace() {
    cargo package --locked --workspace --exclude=tilewright-{python,unpack,wasm} --no-verify --allow-dirty \
        --target-dir "$scratch/built"
    cp Cargo.lock "$scratch"
    printf '[workspace]\nmembers = ["tilewright*"]\nresolver = "3"\n\n[patch.crates-io]\n' \
        >"$scratch/Cargo.toml"
    for package in "$scratch"/built/package/*.crate; do
        name=$(basename "${package%-*}")
        mkdir "$scratch/$name"
        tar -xzf "$package" -C "$scratch/$name" --strip-components 1
        if [[ $name != tilewright-cli ]]; then
            echo "$name = { path = \"$name\" }" >>"$scratch/Cargo.toml"
        fi
    done
}

case $way in
git) install --git "file://$checkout" --rev "$(git rev-parse HEAD)" tilewright-cli "$@" ;;
package)
    unpack_as_workspace
    install --path tilewright-cli "$@"
    ;;
*)
    echo "unknown way to install: $way" >&2
    exit 2
    ;;
esac
