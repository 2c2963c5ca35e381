#!/usr/bin/env bash
# The library's tests hold without the program, and the core links nothing that reaches the world.
set -euo pipefail

cargo test -p rulesmith --no-default-features --test it
linked=$(cargo tree -p rulesmith --no-default-features --target wasm32-unknown-unknown --edges normal,no-proc-macro)
if grep -E 'getrandom|stacker|notify|tempfile' <<<"$linked"; then
  echo "the core must not link these" >&2
  exit 1
fi
