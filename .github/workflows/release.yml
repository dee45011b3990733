# For a tag such as v1.2.3, builds the programs, the wheels and the static site, and attaches them to a draft release.
# It publishes nothing to a registry. It passes actionlint, but has never run on a host.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  MATURIN: v1.17.3

defaults:
  run:
    shell: bash

jobs:
  program-and-wheel:
    strategy:
      matrix:
        include:
          # An older Ubuntu, so that the program runs with an older glibc too.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      PROGRAM: target/release/tilewright${{ matrix.suffix }}
      NAME: tilewright-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install the toolchain of rust-toolchain.toml
        run: rustup toolchain install --no-self-update
      - run: cargo build --locked --release --package tilewright-cli
      - name: Check that the program has the tag's version, and packs a board
        run: |
          test "$("$PROGRAM" --version)" = "tilewright ${GITHUB_REF_NAME#v}"
          "$PROGRAM" pack --board 13x13 --piece T4 | grep '41 pieces, optimal'
      - name: Archive the program
        run: |
          mkdir dist "$NAME"
          cp "$PROGRAM" README.md LICENSE-APACHE LICENSE-MIT "$NAME"
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      - uses: PyO3/maturin-action@v1
        with:
          maturin-version: ${{ env.MATURIN }}
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - name: Check that the wheel installs, and packs a board
        run: |
          python -m pip install --no-index --find-links dist --only-binary :all: tilewright
          python -c 'import tilewright as tw; assert tw.pack(board="13x13", pieces=["T4"]).value == 41'
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  site-and-sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install the toolchain of rust-toolchain.toml
        run: rustup toolchain install --no-self-update
      - name: Build the static site
        run: |
          crates/wasm/build.sh site
          mkdir dist
          tar -czf "dist/tilewright-$GITHUB_REF_NAME-site.tar.gz" site
      - uses: PyO3/maturin-action@v1
        with:
          maturin-version: ${{ env.MATURIN }}
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: site-and-sdist
          path: dist

  draft:
    needs: [program-and-wheel, site-and-sdist]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --verify-tag
        env:
          GH_TOKEN: ${{ github.token }}
