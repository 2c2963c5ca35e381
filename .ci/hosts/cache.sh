#!/usr/bin/env bash
# Sourced by the scripts beside it: where tools that aren't Debian's are kept between runs.
tools="${XDG_CACHE_HOME:-$HOME/.cache}/rulesmith-tools"
mkdir -p "$tools"

# from_conda FOLDER SPEC...: installs conda-forge's packages there, unless that is done.
from_conda() {
  local folder="$tools/$1"
  shift
  [ -e "$folder/installed" ] && return
  rm -rf "$folder"
  micromamba create -q -y -p "$folder" -c conda-forge "$@" >&2
  touch "$folder/installed"
}

# from_pypi FOLDER SPEC...: the same for Python's packages, and puts their programs on PATH.
from_pypi() {
  local folder="$tools/$1"
  shift
  if [ ! -e "$folder/installed" ]; then
    python3 -m venv --clear "$folder"
    "$folder/bin/pip" install -q --disable-pip-version-check "$@" >&2
    touch "$folder/installed"
  fi
  PATH="$PATH:$folder/bin"
}
