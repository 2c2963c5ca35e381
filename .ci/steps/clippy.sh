#!/usr/bin/env bash
# Lints all Rust, with each set of features that a game may choose, and builds the reference.
set -euo pipefail

cargo clippy --workspace --all-targets -- -D warnings
cargo clippy -p rulesmith --no-default-features --all-targets -- -D warnings
for features in files live pages; do
  cargo clippy -p rulesmith --no-default-features --features "$features" -- -D warnings
done
for manifest in benches/peers/Cargo.toml fuzz/.crate/Cargo.toml; do
  cargo fmt --manifest-path "$manifest" --check
  cargo clippy --manifest-path "$manifest" --target-dir target --all-targets -- -D warnings
done
RUSTDOCFLAGS="-D warnings" cargo doc -p rulesmith --no-deps
