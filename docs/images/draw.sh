#!/usr/bin/env bash
# Redraws the manual's pictures: docs/images/draw.sh [PROGRAM]
# The screenshots of the page are made by crates/page/browser/manual-pictures.js.
set -euo pipefail
program=$(realpath "$(command -v "${1:-tilewright}")")
images=$(realpath "$(dirname "$0")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# PAGE FILE: saves the file that a page shows in a fenced block, so that its picture matches the text.
save() {
    sed -n "/^\`\`\`.* $2\$/,/^\`\`\`\$/p" "$images/../../$1" | sed '1d;$d' >"$2"
}

# One thread and a limit on work give the same answer on any machine.
solve() {
    "$program" "$@" --threads 1 --work-limit 100000000 --time-limit none >/dev/null
}

solve pack --board 13x13 --piece T4 -o "$images/packing.svg"

save README.md cargo.csv
solve pack --board 1200x800x1000mm --parts cargo.csv -o "$images/load.svg"

save README.md parts.csv
solve fit --board 2440x1220mm --kerf 3mm --parts parts.csv -o "$images/plan.svg"

save docs/boards.md kitchen.csv
solve fit --board 2440x1220mm --kerf 3 --parts kitchen.csv -o "$images/sheets.svg"

"$program" examples burr | solve apart - -o "$images/moves.svg"
"$program" examples sheets | solve stack - -o "$images/stack.svg"

solve pack --board 6x6 --piece 1x4 --certificate -o bars.json
"$program" draw --board 6x6 --piece 1x4 bars.json --weights -o "$images/proof.svg"
