#!/usr/bin/env bash
# The shipped packs are in the standard layout.
set -euo pipefail
"$RULESMITH" fmt --check rules cultures bindings/playground/welcome
