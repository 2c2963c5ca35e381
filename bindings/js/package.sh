#!/usr/bin/env bash
# Builds the npm tarball. Run it through `scripts/package js`.
set -euo pipefail
require node "install Node.js 20 or later"
require npm "it comes with Node.js"

bindings/wasm/build.sh runtime core full
[ -d node_modules/vite ] || npm ci --no-audit --no-fund

package="$DIST/package"
node bindings/js/build/types.js >bindings/js/src/schemas.ts
npx tsc -p bindings/js --outDir "$package"
mkdir -p "$package/wasm" "$package/runtime/wasm"
for variant in core full; do
  node bindings/js/build/embed.js "target/modules/$variant.wasm" >"$package/wasm/$variant.js"
done

# Inlining and merging make the module smaller, but larger once gzipped. Low memory is the far end of the stack.
smallest=target/modules/runtime-optimised.wasm
optimise() {
  wasm-opt "$@" -o $smallest --strip-{debug,producers,target-features} \
    --enable-{bulk-memory,multivalue,mutable-globals,nontrapping-float-to-int,reference-types,sign-ext}
}
if optimise target/modules/runtime.wasm --low-memory-unused -Oz -Oz --skip-pass={inlining-optimizing,merge-similar-functions}; then
  node bindings/js/build/order.js $smallest
  optimise $smallest --reorder-functions-by-name
else
  echo "warning: the runtime module will be larger without \`wasm-opt\`, from Binaryen 121 or later" >&2
  cp target/modules/runtime.wasm $smallest
fi

# `rulesmith/runtime` is the same scripts around the smallest module alone, so that a bundler finds no other from it.
cp "$package"/*.js "$package/runtime"
rm "$package"/runtime/{node,vite}.js
echo 'export * from "../error.js";' >"$package/runtime/error.js"
node bindings/js/build/embed.js $smallest --smallest >"$package/runtime/wasm/core.js"
echo 'export { default } from "./core.js";' >"$package/runtime/wasm/full.js"

cp bindings/js/{package.json,client.d.ts} "$package"
cp docs/javascript.md "$package/README.md"

version=$(cargo pkgid -p rulesmith-wasm | sed 's/.*[#@]//')
cd "$package"
npm pkg set version="$version"
npm pack --silent --pack-destination "$DIST" >/dev/null
