#!/usr/bin/env bash
# Tests target/dist/c from projects outside the checkout. With --valgrind, it also runs the tests under valgrind.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=bindings/c/tests/common.sh
. bindings/c/tests/common.sh

cp -R "$checkout/target/dist/c" package
cp -R "$checkout/bindings/c/tests" tests
build() {
  cmake -S "$1" -B "$1/build" -DCMAKE_PREFIX_PATH="$scratch/package" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$scratch/$1/build" --log-level=WARNING >/dev/null
  cmake --build "$1/build" --config Release >/dev/null
}

build tests
tests/build/behaviour "$version"
tests/build/threads
(cd "$cases" && "$scratch/tests/build/cases") | judge

cmake -S tests -B alone -DCMAKE_PREFIX_PATH="$scratch/package/runtime" -DCMAKE_BUILD_TYPE=Release --log-level=WARNING >/dev/null
cmake --build alone --config Release --target runtime >/dev/null
diff --strip-trailing-cr <(alone/runtime) <("$program" generate features --run --seed s -n 5 --describe tooltip --format jsonl)
# The messages of panics name the source files of the code that is linked.
compiler='pest-[0-9]|crates.(syntax|compiler).src'
grep -qaE "$compiler" package/lib/*rulesmith.[sd][oyl]*
if grep -qsaE "$compiler" package/runtime/lib/*rulesmith.[sd][oyl]* alone/runtime; then
  echo "the runtime holds the compiler" >&2
  exit 1
fi

build package/example
test "$(cd package/example && printf '\n\n' | build/chests | grep -c '^The chest holds')" = 3

mkdir manual
block_of c.md cmake >manual/CMakeLists.txt
block_of c.md c >manual/main.c
block_of c.md rules >manual/chest.rules
build manual
diff --strip-trailing-cr <(cd manual && build/game) <(block_of c.md text)

if [ "${1-}" = --valgrind ]; then
  # What is only "possibly" lost is made once and kept, by a pointer into its middle: see docs/c.md.
  memcheck=(valgrind -q --error-exitcode=1 --leak-check=full '--show-leak-kinds=definite,indirect'
    '--errors-for-leak-kinds=definite,indirect')
  "${memcheck[@]}" tests/build/behaviour "$version"
  "${memcheck[@]}" tests/build/threads
  (cd "$cases" && "${memcheck[@]}" "$scratch/tests/build/cases" 3) | judge 3
fi
