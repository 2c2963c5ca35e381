#!/usr/bin/env bash
# Uses the studio and the playground in headless Chromium and Firefox.
set -euo pipefail
need chromium chromium
need firefox-esr firefox-esr
need xz xz-utils
source .ci/hosts/wasm.sh

# The committed editor is what its script builds.
vendored=$(cat crates/studio/assets/vendor/* | cksum)
npm run --silent vendor
[ "$vendored" = "$(cat crates/studio/assets/vendor/* | cksum)" ] || {
  echo "error: the page's CodeMirror was out of date; commit what \`npm run vendor\` has written" >&2
  exit 1
}

scripts/package playground
"$RULESMITH" check --deny-warnings bindings/playground/welcome
for BROWSER in chromium firefox; do
  BROWSER=$BROWSER node --test --test-concurrency=2 tests/browser/*.test.js tests/browser/playground/*.test.js
done
