#!/usr/bin/env bash
# Tests the built jar from a copy of this project outside the checkout. Arguments go to Maven.
set -euo pipefail
cd "$(dirname "$0")/../../.."

jar="$PWD/target/dist/jvm/rulesmith.jar"
cases=$(node bindings/cases/expand.js)
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cp -R bindings/jvm/test/{pom.xml,src} "$project"

javac --release 17 -Xlint:all -Werror -cp "$jar" -d "$project/programs" bindings/jvm/{Bench,ColdStart,example/Ages}.java
awk '/^```/ { inside = /^```java/; next } inside' docs/java.md >"$project/Purse.java"
java -cp "$jar" "$project/Purse.java" | grep 'a purse of [0-9]* coins'

program=${RULESMITH:-target/debug/rulesmith}
features=bindings/c/tests/features
"$program" compile $features -o "$project/features.compiled"
java -cp target/dist/jvm/rulesmith-runtime.jar bindings/jvm/test/RuntimeAlone.java "$project/features.compiled" >"$project/alone"
diff --strip-trailing-cr <(head -5 "$project/alone") <("$program" generate $features --run --seed s -n 5 --describe tooltip --format jsonl)
grep 'needs the full build.*rulesmith.jar' "$project/alone"

mvn --batch-mode --no-transfer-progress --file "$project" \
  -Djar="$jar" -Dcases="$cases" -Dcompiled="$project/features.compiled" -Dexample="$PWD/bindings/jvm/example/Ages.java" "$@" test
