#!/usr/bin/env bash
# Builds rulesmith.jar and rulesmith-runtime.jar. Run it through `scripts/package jvm`.
set -euo pipefail
require javac "install a JDK, version 17 or later"
require mvn "install Maven 3.8 or later"

bindings/wasm/build.sh runtime full
rm -rf target/jvm
version=$(cargo pkgid -p rulesmith-wasm | sed 's/.*[#@]//')
for variant in runtime full; do
  # A short build is over before the optimising compiler would repay its time.
  MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS:-}" \
    mvn --batch-mode --quiet --file bindings/jvm -Drevision="$version" -Dvariant=$variant package
done
cp target/jvm/full/rulesmith.jar "$DIST"
cp target/jvm/runtime/rulesmith.jar "$DIST/rulesmith-runtime.jar"
jar --create --file "$DIST/rulesmith-sources.jar" -C bindings/jvm/src/main/java .
