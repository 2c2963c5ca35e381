#!/usr/bin/env bash
# The published JSON Schemas describe all that the program really writes.
set -euo pipefail
node scripts/check-schemas.js "$RULESMITH"
