#!/usr/bin/env bash
# Tests target/dist/godot in a copy of its demo outside the checkout, and in an export of that.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=bindings/c/tests/common.sh
. bindings/c/tests/common.sh

# Godot keeps its settings, and user://, in these.
export XDG_CONFIG_HOME="$scratch/config" XDG_DATA_HOME="$scratch/data" XDG_CACHE_HOME="$scratch/cache"
log=$scratch/log

# Godot goes on after an error in a script, and after leaking, so its log is read too.
run() {
  if ! godot --headless "$@" >"$log" 2>&1 || grep -qE 'SCRIPT ERROR|leaked|still in use' "$log"; then
    cat "$log"
    return 1
  fi
}
logged() {
  grep -qF -- "$1" "$log" || { cat "$log" && echo "the log lacks: $1" && return 1; }
}
# A script that has stopped at an error would otherwise idle for ever.
suite() {
  run --quit-after 20000 --script "res://tests/$1.gd" "${@:2}" -- "$version"
  logged "failures: 0"
}
shared_cases() {
  run --quit-after 1 --script res://tests/cases.gd "$@" -- "$cases/cases.json" "$scratch/results"
  judge <"$scratch/results"
  rm "$scratch/results"
}

cp -R "$checkout/target/dist/godot/demo" project
cd project
cp -R "$checkout/bindings/godot/tests" tests
mv tests/export_presets.cfg ../features .
cat tests/strict.cfg >>project.godot
mv ../features.compiled features.rulespack
mkdir cases words
cut -f3 "$cases/cases.tsv" | sort -u | while read -r bundle; do
  cp "$cases/$bundle" "cases/$(basename "${bundle%.*}").rulesbundle"
done
echo '<start> ::= <word>' >words/start.rules
printf '\n<word> ::= <wrod>' >words/word.rules
block_of godot.md gdscript >manual.gd
mkdir rules && block_of godot.md rules >rules/chest.rules

run --import
logged "(res://words/word.rules:2)"
echo '<word> ::= "one"' >words/word.rules

suite anywhere
logged "$(block_of godot.md text)"
shared_cases

mkdir -p ../game/addons/rulesmith
run --export-pack Game ../game/game.pck
# An export template would look for the library beside itself.
cp -R addons/rulesmith/bin ../game/addons/rulesmith/
(cd ../game && suite anywhere --main-pack game.pck && shared_cases --main-pack game.pck)

suite following
logged "(res://words/word.rules:2)"
