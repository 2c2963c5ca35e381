#!/usr/bin/env bash
# Builds target/modules/VARIANT.wasm for each variant named: `runtime`; `core`, which adds the compiler and completion;
# `full`, which adds analysis and drawing to that; or `playground`.
set -euo pipefail

target=wasm32-unknown-unknown
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
  echo "error: Rust can't build WebAssembly yet: run \`rustup target add $target\`" >&2
  exit 1
fi

mkdir -p target/modules
for variant in "$@"; do
  crate=wasm features='' profile=wasm
  case $variant in
    playground) crate=playground ;;
    runtime) profile=wasm-runtime ;;
    *) features=$variant ;;
  esac
  [ "${PROFILE:-dist}" != dev ] || profile=dev
  cargo build --locked -p rulesmith-$crate --target $target --target-dir target --profile $profile --features "$features"
  cp "target/$target/${profile/#dev/debug}/rulesmith_$crate.wasm" "target/modules/$variant.wasm"
done
