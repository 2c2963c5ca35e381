#!/usr/bin/env bash
# Source this to have Godot 4 on PATH. Of Debian's suites only unstable has it, so it is unpacked into a folder with all
# the libraries that it needs, and the system's packages stay as they are.
# shellcheck source=.ci/hosts/cache.sh
. .ci/hosts/cache.sh

unpack_godot() {
  local folder=$1 apt=$1/apt archive
  rm -rf "$folder"
  mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$folder/root" "$folder/bin"
  touch "$apt/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian unstable main" \
    >"$apt/sources.list"
  local private=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$apt/lists"
    -o "Dir::State::Status=$apt/status" -o "Dir::Cache=$apt" -o Acquire::Languages=none)
  apt-get "${private[@]}" update
  apt-get "${private[@]}" install -y --download-only --no-install-recommends godot
  for archive in "$apt"/archives/*.deb; do dpkg -x "$archive" "$folder/root"; done
  rm -rf "$apt"

  cat >"$folder/bin/godot" <<SCRIPT
#!/bin/sh
libraries="$folder/root/usr/lib/x86_64-linux-gnu"
exec "\$libraries/ld-linux-x86-64.so.2" --library-path "\$libraries:\$libraries/pulseaudio" "$folder/root/usr/bin/godot" "\$@"
SCRIPT
  chmod +x "$folder/bin/godot"
}

if ! command -v godot >/dev/null; then
  [ -x "$tools/godot/bin/godot" ] || unpack_godot "$tools/godot" >&2
  PATH="$tools/godot/bin:$PATH"
fi
