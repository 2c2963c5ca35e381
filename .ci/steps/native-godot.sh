#!/usr/bin/env bash
# The Godot add-on: its lints, and the built package in headless Godot, which checks the scripts' types too.
set -euo pipefail
# shellcheck source=.ci/hosts/godot.sh
. .ci/hosts/godot.sh

need cmake cmake
need cppcheck cppcheck
from_pypi clang-format-23 clang-format==23.1.3
from_pypi gdtoolkit-4.5 gdtoolkit==4.5.0

clang-format --dry-run --Werror bindings/godot/src/*.[ch]
cppcheck --quiet --error-exitcode=1 --enable=warning,performance,portability bindings/godot/src
(cd bindings/godot && gdformat --check . && gdlint .)

CFLAGS=-Werror scripts/package godot
bindings/godot/test.sh
