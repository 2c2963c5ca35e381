#!/usr/bin/env bash
# Builds rulesmith.jar. Run it through `scripts/package jvm`.
set -euo pipefail
require javac "install a JDK, version 17 or later"
require mvn "install Maven 3.8 or later"

bindings/wasm/build.sh full
rm -rf target/jvm
version=$(cargo pkgid -p rulesmith-wasm | sed 's/.*[#@]//')
# A short build is over before the optimising compiler would repay its time.
MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS:-}" \
  mvn --batch-mode --quiet --file bindings/jvm -Drevision="$version" package
cp target/jvm/rulesmith.jar "$DIST"
jar --create --file "$DIST/rulesmith-sources.jar" -C bindings/jvm/src/main/java .
