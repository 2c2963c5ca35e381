#!/usr/bin/env bash
# The header, shared and static libraries, a CMake package, and the example; and in runtime/, the same libraries without
# the compiler. Run by scripts/package.
# shellcheck source=bindings/c/library.sh
. bindings/c/library.sh

# Each build replaces the other's files. The full one goes last, so that the C# and Godot packages find it built.
build_c --no-default-features
lay_out_c "$DIST/runtime"
build_c --features full
lay_out_c "$DIST"
cp -R bindings/c/example "$DIST/"
