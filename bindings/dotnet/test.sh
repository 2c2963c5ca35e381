#!/usr/bin/env bash
# Tests target/dist/dotnet from projects outside the checkout. With --mono, also under Mono and Boehm's collector.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=bindings/c/tests/common.sh
. bindings/c/tests/common.sh

cp -R "$checkout/target/dist/dotnet" package
cp -R "$checkout"/bindings/dotnet/{tests,nuget.config} .
cp -R "$checkout/bindings/dotnet/unity/tests" unity
# NuGet would otherwise keep an earlier build that has the same version.
export NUGET_PACKAGES="$scratch/nuget"
build() {
  dotnet build "$1" -c "${2:-Release}" -o "$1/out" -v quiet -clp:NoSummary --disable-build-servers -p:NuGetAudit=false
}
test_with() {
  "$@" behaviour "$version"
  "$@" collector
  "$@" cases "$cases" | judge
}

build tests
test_with dotnet tests/out/Tests.dll

if [ "${1-}" = --mono ]; then
  mkdir mono
  cp package/{Rulesmith.dll,librulesmith_native.so} mono/
  mcs -out:mono/Tests.exe -r:mono/Rulesmith.dll -r:Facades/netstandard.dll tests/*.cs
  test_with mono-boehm mono/Tests.exe
fi

build package/example
test "$(cd package/example && printf '\n\n' | dotnet out/Chests.dll | grep -c '^The chest holds')" = 3

dotnet new console -o manual --no-restore --no-update-check >/dev/null
mkdir manual/packages && cp package/*.nupkg manual/packages/
block_of csharp.md xml >manual/nuget.config
(cd manual && dotnet add package Rulesmith --source packages >/dev/null)
rm -rf "$NUGET_PACKAGES"
block_of csharp.md csharp >manual/Program.cs
block_of csharp.md rules >manual/chest.rules
build manual
diff --strip-trailing-cr <(cd manual && dotnet out/manual.dll) <(block_of csharp.md text)

# The Unity package, as the editor compiles it and as a player does, with the manual's script.
block_of csharp.md cs >unity/Chest.cs
for configuration in Debug Release; do
  build unity "$configuration"
  dotnet unity/out/UnityTests.dll
done
