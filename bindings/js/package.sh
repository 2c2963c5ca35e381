#!/usr/bin/env bash
# Builds the npm tarball. Run it through `scripts/package js`.
set -euo pipefail
require node "install Node.js 20 or later"
require npm "it comes with Node.js"

bindings/wasm/build.sh core full
[ -d node_modules/vite ] || npm ci --no-audit --no-fund

package="$DIST/package"
node bindings/js/build/types.js >bindings/js/src/schemas.ts
npx tsc -p bindings/js --outDir "$package"
mkdir "$package/wasm"
for variant in core full; do
  node bindings/js/build/embed.js "target/modules/$variant.wasm" >"$package/wasm/$variant.js"
done
cp bindings/js/{package.json,client.d.ts} "$package"
cp docs/javascript.md "$package/README.md"

version=$(cargo pkgid -p rulesmith-wasm | sed 's/.*[#@]//')
cd "$package"
npm pkg set version="$version"
npm pack --silent --pack-destination "$DIST" >/dev/null
