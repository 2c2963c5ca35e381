#!/usr/bin/env bash
# The header, shared and static libraries, a CMake package, and the example. Run by scripts/package.
# shellcheck source=bindings/c/library.sh
. bindings/c/library.sh

lay_out_c "$DIST"
cp -R bindings/c/example "$DIST/"
