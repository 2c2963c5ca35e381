#!/usr/bin/env bash
# Rulesmith.dll beside its native library, a NuGet package, and a Unity package. Run by scripts/package.
# MORE_RUNTIMES may name a folder like $DIST/runtimes from other systems, whose libraries the packages then hold too.
require dotnet "install the .NET 8 SDK, from https://dotnet.microsoft.com/download or as conda-forge's dotnet-sdk"
# shellcheck source=bindings/c/library.sh
. bindings/c/library.sh
build_c --features full

case $system in windows) runtime=win ;; macos) runtime=osx ;; *) runtime=$system ;; esac
case $architecture in aarch64) runtime+=-arm64 ;; *) runtime+=-x64 ;; esac
native=${shared/rulesmith/rulesmith_native}
mkdir -p "$DIST/runtimes/$runtime/native"
[ -z "${MORE_RUNTIMES-}" ] || cp -R "$MORE_RUNTIMES/." "$DIST/runtimes/"
cp "$built/$shared" "$DIST/runtimes/$runtime/native/$native"
cp "$built/$shared" "$DIST/$native"

dotnet pack bindings/dotnet/src -c Release -o "$DIST" -v quiet -nodeReuse:false -p:Version="$version" -p:Runtimes="$DIST/runtimes"
cp target/dotnet/bin/Rulesmith/release/Rulesmith.{dll,xml} "$DIST/"
cp -R bindings/dotnet/example "$DIST/"
cp bindings/c/example/chest.rules "$DIST/example/"

# Unity gets the sources, so that no assembly of ours can collide with another package's.
unity=$DIST/com.rulesmith.unity
mkdir -p "$unity/Plugins"
cp -R bindings/dotnet/unity/{Editor,Runtime} "$unity/"
cp bindings/dotnet/src/*.cs "$unity/Runtime/"
sed "s/@VERSION@/$version/" bindings/dotnet/unity/package.json >"$unity/package.json"
for folder in "$DIST"/runtimes/*; do cp -R "$folder/native" "$unity/Plugins/$(basename "$folder")"; done

# Unity ignores a package's file that has no .meta. An id made from the path stays the same in every release.
paths=$(cd "$unity" && find . -mindepth 1)
for path in $paths; do
  id=$(echo "com.rulesmith.unity/$path" | git hash-object --stdin | cut -c1-32)
  printf 'fileFormatVersion: 2\nguid: %s\n' "$id" >"$unity/$path.meta"
  case $path in
    ./Plugins/linux-*/*) os=Linux player=Linux64 ;;
    ./Plugins/osx-*/*) os=OSX player=OSXUniversal ;;
    ./Plugins/win-*/*) os=Windows player=Win64 ;;
    *)
      [ ! -d "$unity/$path" ] || echo "folderAsset: yes" >>"$unity/$path.meta"
      continue
      ;;
  esac
  case $path in *-arm64/*) cpu=ARM64 ;; *) cpu=x86_64 ;; esac
  sed "s/@OS@/$os/; s/@PLAYER@/$player/; s/@CPU@/$cpu/" bindings/dotnet/unity/plugin.meta >>"$unity/$path.meta"
done
