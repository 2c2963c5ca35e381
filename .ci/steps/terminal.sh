#!/usr/bin/env bash
# On a terminal, no command passes on a character of the rules that would steer it. In a pipe, JSON is left as it is.
set -euo pipefail
need script bsdutils
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
cat >a.rules <<'RULES'
symbol A { name: "x\u{9b}2J\u{202e}" }
<s> ::= A "x\u{9b}2J\u{202e}"
expect "x\u{9b}2J" when any(p in parts) => always
RULES
printf '<s> ::= \xc2\x9b' >broken.rules
steering=$'\xc2\x9b\\|\xe2\x80\xae'

"$RULESMITH" generate a.rules --seed 1 --format jsonl | LC_ALL=C grep -q "$steering"
for arguments in \
  "generate a.rules --format "{json,jsonl,csv} "generate a.rules --trace --format jsonl" \
  "complete a.rules --write A --format jsonl" "survey a.rules -n 9 --format "{json,csv} \
  {odds,test}" a.rules --format json" "check broken.rules --format "{json,sarif}; do
  shown=$(script -qc "'$RULESMITH' $arguments" /dev/null </dev/null)
  if LC_ALL=C grep -q "$steering" <<<"$shown" || ! grep -q 'u{\?0*9b' <<<"$shown"; then
    echo "rulesmith $arguments: $shown" >&2
    exit 1
  fi
done
