#!/usr/bin/env bash
# Lints, checks the layout of, and type-checks every Python file.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=target/venv/lint
.ci/venv.sh lint ruff mypy
"$tools/bin/ruff" check .
"$tools/bin/ruff" format --check .

# Each folder of scripts is a program of its own, and its imports are installed where it runs.
# The package's types are checked where it is installed.
find . -name '*.py' -not -path './target/*' -not -path './py/*' \
    -not -path '*/node_modules/*' -not -path '*/.venv/*' \
    -printf '%h\n' | sort -u | while read -r folder; do
    "$tools/bin/mypy" --strict --ignore-missing-imports "$folder"/*.py
done
