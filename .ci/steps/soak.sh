#!/usr/bin/env bash
# A thousand reloads under sampling threads. It measures its whole process, so it runs alone.
set -euo pipefail

cargo test --test it live::soak -- --ignored --nocapture
