#!/usr/bin/env bash
# Sourced by the steps that build WebAssembly: puts a Rust that can on PATH.
if ! rustup target add wasm32-unknown-unknown; then
  # Where rustup can't download, conda-forge has a whole toolchain.
  rust="$PWD/target/conda-rust"
  [ -d "$rust" ] || micromamba create -y -q -p "$rust" -c conda-forge --no-deps \
    rust=1.96.0 rust-std-{wasm32-unknown-unknown,x86_64-unknown-linux-gnu}=1.96.0
  PATH="$rust/bin:$PATH"
fi
