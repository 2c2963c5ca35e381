#!/usr/bin/env bash
# Sourced by the native packages: how to build the C library for this machine, and where it then is.
# shellcheck disable=SC2034

built="${CARGO_TARGET_DIR:-$PWD/target}/${PROFILE/#dev/debug}"
version=$(cargo pkgid -p rulesmith-c | sed 's/.*[#@]//')

host=$(rustc --print host-tuple)
architecture=${host%%-*}
case $host in
  *-windows-msvc) system=windows shared=rulesmith.dll libraries=(rulesmith.dll.lib rulesmith.lib) ;;
  *-apple-darwin) system=macos shared=librulesmith.dylib libraries=(librulesmith.a) ;;
  *-linux-gnu) system=linux shared=librulesmith.so libraries=(librulesmith.a) ;;
  *)
    echo "error: there is no package for $host; \`cargo build -p rulesmith-c\` gives the bare library" >&2
    exit 1
    ;;
esac

# build_c FEATURE_OPTIONS...
build_c() {
  cargo build --locked --profile "$PROFILE" -p rulesmith-c "$@"
}

# lay_out_c FOLDER: the header, the libraries and their CMake package.
lay_out_c() {
  mkdir -p "$1/include" "$1/lib/cmake/rulesmith"
  cp bindings/c/include/rulesmith.h "$1/include/"
  cp bindings/c/cmake/rulesmith-config.cmake "$1/lib/cmake/rulesmith/"
  for library in "$shared" "${libraries[@]}"; do cp "$built/$library" "$1/lib/"; done
}
