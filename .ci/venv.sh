#!/usr/bin/env bash
# Installs Python packages into target/venv/NAME, at the versions in constraints.txt: .ci/venv.sh NAME PACKAGE...
set -euo pipefail
cd "$(dirname "$0")/.."
venv=target/venv/$1
shift

[[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile --constraint .ci/constraints.txt "$@"
