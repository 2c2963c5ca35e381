#!/usr/bin/env bash
# Compares imported grammars with npm's Tracery: our own, and any public ones kept beside the repository.
set -euo pipefail
shopt -s nullglob

grammars=(tests/fixtures/tracery/*.json)
for grammar in ../shared/tracery/*.json; do
  if [ "$(basename "$grammar")" = turing_machine.json ]; then
    # A template for a compiler to fill in, which must be refused with that reason.
    report=$("$RULESMITH" import "$grammar" 2>&1) && { echo "$grammar was not refused" >&2; exit 1; }
    grep -q tracery-endless <<<"$report"
  else
    grammars+=("$grammar")
  fi
done
node scripts/compare-tracery.js "$RULESMITH" "${grammars[@]}"
