#!/usr/bin/env bash
# Uses the studio in headless Chromium.
set -euo pipefail
need chromium chromium
node --test --test-concurrency=1 tests/browser/*.test.js
