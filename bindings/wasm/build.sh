#!/usr/bin/env bash
# Builds target/modules/VARIANT.wasm for each variant named: `core`; `full`, which adds analysis and drawing; or
# `playground`.
set -euo pipefail

target=wasm32-unknown-unknown
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
  echo "error: Rust can't build WebAssembly yet: run \`rustup target add $target\`" >&2
  exit 1
fi

profile=wasm folder=wasm
[ "${PROFILE:-dist}" != dev ] || profile=dev folder=debug
mkdir -p target/modules
for variant in "$@"; do
  crate=wasm features=${variant#core}
  [ "$variant" != playground ] || crate=playground features=
  cargo build --locked -p rulesmith-$crate --target $target --target-dir target --profile $profile --features "$features"
  cp "target/$target/$folder/rulesmith_$crate.wasm" "target/modules/$variant.wasm"
done
