#!/usr/bin/env bash
# Uses the studio in headless Chromium.
set -euo pipefail
need chromium chromium
node --test tests/browser/studio.test.js
