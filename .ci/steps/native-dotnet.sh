#!/usr/bin/env bash
# The C# packages: their layout and analysers, and the built packages under .NET 8 and mono-boehm.
set -euo pipefail
# shellcheck source=.ci/hosts/dotnet.sh
. .ci/hosts/dotnet.sh

need mono-boehm mono-runtime-boehm
need mcs mono-devel

dotnet format whitespace bindings/dotnet --folder --verify-no-changes

scripts/package dotnet
bindings/dotnet/test.sh --mono
