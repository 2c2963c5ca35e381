#!/usr/bin/env bash
# The shipped packs state their design claims as `expect` declarations, and all must hold.
set -euo pipefail
"$RULESMITH" test
