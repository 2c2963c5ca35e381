#!/usr/bin/env bash
# The packaged crates install outside the checkout, and the program works in an empty folder.
set -euo pipefail

scratch=$(mktemp -d)
studio=
trap '[ -z "$studio" ] || kill "$studio"; rm -rf "$scratch"' EXIT

export CARGO_TARGET_DIR="$PWD/target"
cargo package --locked --allow-dirty --no-verify
version=$(cargo pkgid | sed 's/.*[#@]//')
# Nothing is published, so the inner crates are found in their own packages.
mkdir "$scratch/.cargo"
echo '[patch.crates-io]' >"$scratch/.cargo/config.toml"
for package in target/package/rulesmith-*"$version".crate; do
  tar -xzf "$package" -C "$scratch"
  name=$(basename "$package" "-$version.crate")
  [ "$name" = rulesmith ] || echo "$name = { path = \"$name-$version\" }" >>"$scratch/.cargo/config.toml"
done
cd "$scratch/rulesmith-$version"
cargo update --workspace
# This is about what the packages hold, so nothing need be optimised.
unoptimised=()
for crate in analysis base compiler complete model render runtime; do
  unoptimised+=(--config "profile.dev.package.rulesmith-$crate.opt-level=0")
done
cargo install --debug --locked "${unoptimised[@]}" --path . --root "$scratch/installed"
PATH="$scratch/installed/bin:$PATH"

mkdir "$scratch/empty"
cd "$scratch/empty"
rulesmith generate --seed 1 | grep '^#0 seed 1'
rulesmith check --deny-warnings

rulesmith studio --no-open --port 0 >"$scratch/studio.log" 2>&1 &
studio=$!
for _ in $(seq 300); do
  address=$(grep -o -m1 'http://127\.0\.0\.1:[^ ]*' "$scratch/studio.log") && break
  sleep 0.1
done
need curl curl
curl --fail --silent --show-error --noproxy '*' "$address" | grep -i '<title>'

rulesmith init
rulesmith check --deny-warnings
rulesmith generate --seed 1 | grep '^#0 seed 1'
