#!/usr/bin/env bash
# Builds the JavaScript and Java packages on the same WebAssembly modules, and tests each from a project outside the checkout.
set -euo pipefail
need chromium chromium
need javac default-jdk-headless
need mvn maven
need zopfli zopfli

source .ci/hosts/wasm.sh
# shellcheck source=.ci/hosts/cache.sh
source .ci/hosts/cache.sh
# Debian 12's is too old for the options that package.sh gives.
from_conda binaryen-121 binaryen=121
PATH="$tools/binaryen-121/bin:$PATH"

shellcheck scripts/package bindings/{wasm/build,js/package,jvm/package,jvm/test/run}.sh
cargo clippy --locked -p rulesmith-wasm --target wasm32-unknown-unknown -- -D warnings

# Building type-checks the package, and refuses a module that has imports.
scripts/package js
node --test bindings/js/test/*.test.js

mvn --batch-mode --quiet --file bindings/jvm checkstyle:check
scripts/package jvm
bindings/jvm/test/run.sh
