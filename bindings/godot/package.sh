#!/usr/bin/env bash
# The add-on, and a demo project that holds a copy of it. Run by scripts/package.
require cmake "install CMake and a C compiler"
require godot "put Godot 4.4 or later on PATH under that name; it writes the header that the extension is compiled with"
# shellcheck source=bindings/c/library.sh
. bindings/c/library.sh
build_c --features full

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
lay_out_c "$work/c"
(cd "$work" && godot --headless --quiet --dump-gdextension-interface >/dev/null)

addon=$DIST/addons/rulesmith
mkdir -p "$DIST/addons"
cp -R bindings/godot/addon "$addon"
sed "s/@VERSION@/$version/" bindings/godot/addon/plugin.cfg >"$addon/plugin.cfg"
cmake -S bindings/godot/src -B "$work/build" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$work/c" \
  -DGODOT_HEADERS="$work" -DFILE_NAME="rulesmith.$system.$architecture.${shared##*.}" >/dev/null
cmake --build "$work/build" --config Release >/dev/null
cmake --install "$work/build" --config Release --prefix "$addon/bin" >/dev/null

cp -R bindings/godot/demo "$DIST/"
cp -R "$DIST/addons" "$DIST/demo/"
mkdir "$DIST/demo/loot"
cp bindings/c/example/chest.rules "$DIST/demo/loot/"
