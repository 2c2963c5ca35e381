#!/usr/bin/env bash
# The release workflow is sound, and what it builds on Windows and macOS passes the compiler's checks.
set -euo pipefail
# shellcheck source=.ci/hosts/cache.sh
. .ci/hosts/cache.sh

need shellcheck shellcheck
from_conda actionlint-1 actionlint=1
"$tools/actionlint-1/bin/actionlint" .github/workflows/*.yml

for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
  rustup target add "$target"
  cargo check --locked --target "$target" -p rulesmith -p rulesmith-c
done
