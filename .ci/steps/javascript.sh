#!/usr/bin/env bash
# Lints all JavaScript, and type-checks what ships: the browser's code, then node's.
set -euo pipefail
npm run --silent lint
npm run --silent typecheck
