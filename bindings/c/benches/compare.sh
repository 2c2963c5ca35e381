#!/usr/bin/env bash
# The cost of the story's text from each native host, against the Rust call: compare.sh [c] [dotnet] [mono] [godot].
# It measures the packages in target/dist, so run scripts/package first. Hosts take turns, and each one's fastest round
# counts, which leaves out the time that other programs took.
set -euo pipefail
cd "$(dirname "$0")/../../.."
checkout=$PWD dist=$PWD/target/dist
[ $# -gt 0 ] || set -- c dotnet mono godot

rust_call=$(cargo bench --locked --profile "${PROFILE:-dist}" -p rulesmith-c --no-run 2>&1 | sed -n 's/.*Executable.*(\(.*\))/\1/p')
rust_call=$(realpath "$rust_call")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$checkout/benches/story.rules" .

prepare() {
  case $1 in
    c) cc -O2 -o story "$checkout/bindings/c/benches/story.c" -I"$dist/c/include" -L"$dist/c/lib" -lrulesmith -Wl,-rpath,"$dist/c/lib" ;;
    dotnet)
      mkdir dotnet
      cp "$checkout/bindings/dotnet/benches/Story.cs" "$dist/dotnet/example/Chests.csproj" dotnet/
      NUGET_PACKAGES=$scratch/nuget dotnet build dotnet -c Release -o dotnet/out -p:RestoreSources="$dist/dotnet" --disable-build-servers
      ;;
    mono)
      cp "$dist"/dotnet/{Rulesmith.dll,librulesmith_native.so} .
      mcs -optimize -out:Story.exe -r:Rulesmith.dll -r:Facades/netstandard.dll "$checkout/bindings/dotnet/benches/Story.cs"
      ;;
    godot)
      cp -R "$dist/godot/demo" godot
      cp story.rules "$checkout/bindings/godot/benches/story.gd" godot/
      godot --headless --path godot --import
      ;;
    *) echo "there is no host named $1" && return 1 ;;
  esac
}

nanoseconds() {
  case $1 in
    rust) "$rust_call" ;;
    c) ./story ;;
    dotnet) dotnet dotnet/out/Chests.dll ;;
    mono) mono-boehm Story.exe ;;
    godot) godot --headless --no-header --path godot --script story.gd ;;
  esac
}

for host in "$@"; do prepare "$host" >log 2>&1 || { cat log && exit 1; }; done
for _ in 1 2 3 4 5; do
  for host in rust "$@"; do nanoseconds "$host" | grep -x "[0-9][0-9]*" >>"$host.times"; done
done

fastest() { sort -n "$1.times" | sed -n 1p; }
declare -A most=([c]=1.5 [dotnet]=2 [mono]=2 [godot]=4)
echo "rust: $(fastest rust) ns"
for host in "$@"; do
  awk -v host="$host" -v own="$(fastest "$host")" -v rust="$(fastest rust)" -v most="${most[$host]}" 'BEGIN {
    printf "%s: %d ns, %.2f times; at most %s: %s\n", host, own, own / rust, most, (own > 0 && own <= most * rust ? "met" : "MISSED")
  }'
done
