#!/usr/bin/env bash
# Sourced, from the top of the checkout, by the tests of the native packages. It leaves the shell in an empty folder
# outside the checkout.
# shellcheck disable=SC2034,SC2120

checkout=$PWD
version=$(cargo pkgid -p rulesmith-c | sed 's/.*[#@]//')
cases=$(node bindings/cases/expand.js)
program=${RULESMITH:-$checkout/target/debug/rulesmith}
scratch=$(mktemp -d)
trap 'cd / && rm -rf "$scratch"' EXIT
cd "$scratch" || exit
cp -R "$checkout/bindings/c/tests/features" .
"$program" compile features -o features.compiled

# judge [MOST_PER_CASE]: reads a host's results for the shared cases.
judge() {
  node "$checkout/bindings/c/tests/judge.js" "$cases" "$@"
}

# block_of PAGE TAG: the first block of code with that tag in a page of the manual.
block_of() {
  awk -v fence="\`\`\`$2" '$0 == fence && !done { inside = 1; next } inside && $0 == "```" { inside = 0; done = 1 } inside' \
    "$checkout/docs/$1"
}
