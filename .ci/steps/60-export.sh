#!/usr/bin/env bash
# HiGHS and miniexact solve our exports, and must agree with our answers.
set -euo pipefail
cd "$(dirname "$0")/../.."

venv=target/venv/export
python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check highspy==1.16.1 miniexact==1.6.1
"$venv/bin/python" .ci/check_exports.py "$TILEWRIGHT"
