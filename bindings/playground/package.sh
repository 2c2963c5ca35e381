#!/usr/bin/env bash
# Builds the playground's folder of static files. Run it through `scripts/package playground`.
set -euo pipefail
require node "install Node.js 20 or later"
require npm "it comes with Node.js"

bindings/wasm/build.sh playground
[ -d node_modules/smol-toml ] || npm ci --no-audit --no-fund
node bindings/playground/build.js "$DIST"
cp target/modules/playground.wasm "$DIST/engine.wasm"
