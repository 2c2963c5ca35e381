#!/usr/bin/env bash
# The C library: its lints, its header, and the built package, also under valgrind.
set -euo pipefail
# shellcheck source=.ci/hosts/cache.sh
. .ci/hosts/cache.sh

need cbindgen cbindgen-web
need cmake cmake
need cppcheck cppcheck
need valgrind valgrind
from_pypi clang-format-23 clang-format==23.1.3

cbindgen --quiet bindings/c | diff - bindings/c/include/rulesmith.h
sources=(bindings/c/{benches,example,tests}/*.c bindings/c/tests/*.cpp)
clang-format --dry-run --Werror "${sources[@]}" bindings/c/tests/*.h
cppcheck --quiet --error-exitcode=1 --enable=warning,performance,portability -I bindings/c/include "${sources[@]}"

scripts/package c
bindings/c/test.sh --valgrind
