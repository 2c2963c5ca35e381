# Builds the program and every package for Linux, Windows and macOS, and runs the shared cases on each.
# A tag such as v0.2.0 also drafts a release. docs/releases.md lists its files.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  GODOT_VERSION: 4.6-stable

jobs:
  # These hold WebAssembly, so one build serves every system.
  portable:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - name: Install what makes the runtime module small
        working-directory: ${{ runner.temp }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sudo apt-get update -qq && sudo apt-get install -y -qq zopfli
          gh release download version_121 --repo WebAssembly/binaryen --pattern '*x86_64-linux.tar.gz' --output - | tar -xz
          echo "$PWD/binaryen-version_121/bin" >>"$GITHUB_PATH"
      - run: for package in js jvm playground; do scripts/package "$package"; done
      - uses: actions/upload-artifact@v4
        with: { name: portable, path: target/dist }

  native:
    needs: portable
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image, so that its C library is no newer than a player's.
          - { system: linux-x86_64, runner: ubuntu-22.04, godot-archive: linux.x86_64, godot: "*.x86_64", exe: "" }
          - { system: windows-x86_64, runner: windows-2022, godot-archive: win64.exe, godot: "*_console.exe", exe: .exe }
          - { system: macos-arm64, runner: macos-14, godot-archive: macos.universal, godot: Godot, exe: "" }
    runs-on: ${{ matrix.runner }}
    env:
      RULESMITH: ${{ github.workspace }}/target/release/rulesmith${{ matrix.exe }}
      SYSTEM: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - uses: actions/setup-dotnet@v4
        with: { dotnet-version: 8.0.x }
      - run: rustup update stable

      - name: Put Godot on PATH
        working-directory: ${{ runner.temp }}
        env:
          GH_TOKEN: ${{ github.token }}
          ARCHIVE: Godot_v${{ env.GODOT_VERSION }}_${{ matrix.godot-archive }}.zip
          PROGRAM: ${{ matrix.godot }}
        run: |
          gh release download "$GODOT_VERSION" --repo godotengine/godot --pattern "$ARCHIVE"
          unzip -q "$ARCHIVE" -d engine
          printf '#!/bin/sh\nexec "%s" "$@"\n' "$(find "$PWD/engine" -type f -name "$PROGRAM")" >godot
          chmod +x godot
          echo "$RUNNER_TEMP" >>"$GITHUB_PATH"

      - name: Build the program and the native packages
        run: |
          cargo build --locked --release
          for package in c dotnet godot; do scripts/package "$package"; done
      - uses: actions/download-artifact@v4
        with: { name: portable, path: target/dist }

      - run: bindings/c/test.sh
      - run: bindings/dotnet/test.sh
      - run: bindings/godot/test.sh
      - run: npm ci --no-audit --no-fund && node --test bindings/js/test/node.test.js
      - run: bindings/jvm/test/run.sh

      # In archives, since an artifact loses the permission to execute.
      - name: Gather this system's files
        run: |
          mkdir -p "upload/release" "program/rulesmith-$SYSTEM"
          cp "$RULESMITH" "program/rulesmith-$SYSTEM/"
          tar -czf "upload/release/rulesmith-$SYSTEM.tar.gz" -C program "rulesmith-$SYSTEM"
          tar -czf "upload/release/rulesmith-c-$SYSTEM.tar.gz" -C target/dist c
          cp -R target/dist/dotnet/runtimes target/dist/godot upload/
      - uses: actions/upload-artifact@v4
        with:
          name: native-${{ matrix.system }}
          path: upload

  # A game is built for several systems from one project, so these packages hold every system's library.
  combine:
    needs: native
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with: { dotnet-version: 8.0.x }
      - uses: actions/download-artifact@v4
        with: { pattern: "native-*", merge-multiple: true, path: gathered }
      - uses: actions/download-artifact@v4
        with: { name: portable, path: portable }
      - run: |
          rustup update stable
          MORE_RUNTIMES="$PWD/gathered/runtimes" scripts/package dotnet
          release="$PWD/gathered/release"
          cp portable/js/*.tgz portable/jvm/*.jar target/dist/dotnet/*.nupkg "$release/"
          (cd target/dist/dotnet && zip -qr "$release/rulesmith-unity.zip" com.rulesmith.unity)
          (cd portable && zip -qr "$release/rulesmith-playground.zip" playground)
          (cd gathered/godot && zip -qr "$release/rulesmith-godot.zip" addons demo)
      - uses: actions/upload-artifact@v4
        with: { name: release, path: gathered/release }

  draft:
    if: github.ref_type == 'tag'
    needs: combine
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { name: release }
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
