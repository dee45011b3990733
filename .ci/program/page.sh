#!/usr/bin/env bash
# The page: lint, types, every test on the program in Chromium, and on the static site the main ones in Firefox and those of touch in Chromium.
set -euo pipefail
cd "$(dirname "$0")/../../crates/page/browser"

# Debian keeps only its latest build of each, so these have no pinned version.
missing=()
command -v chromium >/dev/null || missing+=(chromium fonts-dejavu-core)
command -v firefox-esr >/dev/null || missing+=(firefox-esr)
command -v xz >/dev/null || missing+=(xz-utils)
command -v npm >/dev/null || missing+=(nodejs npm)
if ((${#missing[@]})); then
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
fi
if (($(node --print 'parseInt(process.versions.node)') < 20)); then
    echo "These tests need Node 20 or later, which Debian has from its release 13." >&2
    exit 1
fi

npm ci --no-audit --no-fund
npm run lint
npm run types
npm test

export SITE=$PWD/../../../target/page
XZ_OPT=-0 ../../wasm/build.sh "$SITE" plain
FIREFOX=$(command -v firefox-esr) node --test --test-concurrency=1 --test-name-pattern='^main:' {page,boxes,players}.test.js
node --test --test-concurrency=1 --test-name-pattern='^touch:' {boxes,players}.test.js
