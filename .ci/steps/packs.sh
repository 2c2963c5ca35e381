#!/usr/bin/env bash
# The shipped packs set the example, so not even a warning may stand in them.
set -euo pipefail
"$RULESMITH" check --deny-warnings
