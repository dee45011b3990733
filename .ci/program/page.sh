#!/usr/bin/env bash
# The page: lint, types, every test on the program in Chromium, and the main ones on the static site in Firefox.
set -euo pipefail
cd "$(dirname "$0")/../../crates/page/browser"

missing=()
command -v chromium >/dev/null || missing+=(chromium fonts-dejavu-core)
command -v firefox-esr >/dev/null || missing+=(firefox-esr)
command -v npm >/dev/null || missing+=(nodejs npm)
if ((${#missing[@]})); then
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
fi

npm ci --no-audit --no-fund
npm run lint
npm run types
npm test

export SITE=$PWD/../../../target/page
../../wasm/build.sh "$SITE" plain
FIREFOX=$(command -v firefox-esr) node --test --test-name-pattern='^(pack|stack):' page.test.js
