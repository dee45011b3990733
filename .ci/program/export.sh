#!/usr/bin/env bash
# HiGHS and miniexact solve our exports, and must agree with our answers. trimesh and ezdxf measure the pieces.
set -euo pipefail
cd "$(dirname "$0")/../.."

venv=target/venv/export
.ci/venv.sh export highspy miniexact trimesh lxml networkx ezdxf
"$venv/bin/python" .ci/check_exports.py "$TILEWRIGHT"
"$venv/bin/python" .ci/check_solids.py "$TILEWRIGHT"
