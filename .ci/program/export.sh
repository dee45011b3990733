#!/usr/bin/env bash
# HiGHS and miniexact solve our exports, and must agree with our answers. trimesh and ezdxf measure the pieces.
set -euo pipefail
cd "$(dirname "$0")/../.."

venv=target/venv/export
python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check highspy==1.16.1 miniexact==1.6.1 \
    trimesh==5.2.6 lxml networkx ezdxf==1.4.5
"$venv/bin/python" .ci/check_exports.py "$TILEWRIGHT"
"$venv/bin/python" .ci/check_solids.py "$TILEWRIGHT"
