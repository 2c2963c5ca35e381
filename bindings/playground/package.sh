#!/usr/bin/env bash
# Builds the playground's folder of static files. Run it through `scripts/package playground`.
set -euo pipefail
require node "install Node.js 20 or later"
require npm "it comes with Node.js"
require xz "install XZ Utils"

bindings/wasm/build.sh playground
[ -d node_modules/smol-toml ] || npm ci --no-audit --no-fund
node bindings/playground/build.js "$DIST"
# The page unpacks it. That saves a quarter against gzip, and many plain servers wouldn't compress it at all.
xz --check=crc32 --lzma2=preset=9e,dict=8MiB,pb=0,lc=4 <target/modules/playground.wasm >"$DIST/engine.wasm.xz"
