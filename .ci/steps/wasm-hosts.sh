#!/usr/bin/env bash
# Builds the JavaScript and Java packages on one WebAssembly build, and tests each from a project outside the checkout.
set -euo pipefail
need chromium chromium
need javac default-jdk-headless
need mvn maven

source .ci/hosts/wasm.sh

shellcheck scripts/package bindings/{wasm/build,js/package,jvm/package,jvm/test/run}.sh
cargo clippy --locked -p rulesmith-wasm --target wasm32-unknown-unknown -- -D warnings

# Building type-checks the package, and refuses a module that has imports.
scripts/package js
node --test bindings/js/test/*.test.js

mvn --batch-mode --quiet --file bindings/jvm checkstyle:check
scripts/package jvm
bindings/jvm/test/run.sh
