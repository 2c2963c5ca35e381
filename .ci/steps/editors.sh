#!/usr/bin/env bash
# The TextMate grammar, the server under a real client, and the VS Code package.
set -euo pipefail

node --test tests/editors/*.test.js

need nvim neovim
PATH="$(dirname "$RULESMITH"):$PATH" timeout 300 \
  nvim --headless --clean -n --cmd 'set runtimepath^=editors/neovim' -S editors/neovim/rulesmith.lua -S tests/editors/neovim.lua

npm run --silent vsix
