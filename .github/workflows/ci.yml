# Every check of the project is in .ci/run. This file only gives it a machine.
# It passes actionlint, but has never run on a host.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    # The checks install Debian's chromium and firefox-esr, which Ubuntu does not package.
    container:
      image: rust:1.95.0-bookworm
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v6
        with:
          # The check of the API reads the last release from the history.
          fetch-depth: 0
          persist-credentials: false
      # The Node of this Debian release is too old for the tests of the page.
      - uses: actions/setup-node@v6
        with:
          node-version: 20.20.2
      - name: Prepare the container
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          rustup component add clippy rustfmt
          apt-get update
          apt-get install --yes --no-install-recommends python3-venv
      - run: .ci/run
