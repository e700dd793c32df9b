# Builds a binary for each system. A tag also attaches them to a draft release.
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

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the binary runs with older C libraries too.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      NAME: tengen-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - name: Test
        run: |
          rustup default stable
          cargo test --workspace --locked
      - name: Build
        run: cargo build --release --locked --target "$TARGET"
      - name: Play a move
        run: printf 'boardsize 9\ngenmove b\n' | "target/$TARGET/release/tengen" --playouts 500 | grep -E '^= [A-J][1-9]'
      - name: Pack
        run: |
          binary=target/$TARGET/release/tengen
          [[ $TARGET != *windows* ]] || binary+=.exe
          mkdir -p "$NAME/completions" dist
          cp -r "$binary" README.md LICENSE-APACHE LICENSE-MIT docs "$NAME"
          "$binary" manual > "$NAME/tengen.1"
          for shell in bash zsh fish powershell; do
            "$binary" completions "$shell" > "$NAME/completions/tengen.$shell"
          done
          if [[ $TARGET == *windows* ]]; then 7z a "dist/$NAME.zip" "$NAME"; else tar -czf "dist/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: dist

  # What `.ci/targets` checks and the builds above do not: the oldest Rust, and WebAssembly.
  wasm:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install the oldest Rust that Cargo.toml allows
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --target wasm32-unknown-unknown
          rustup default "$version"
      - run: cargo check --workspace --locked
      - run: .ci/wasm

  publish:
    if: github.ref_type == 'tag'
    needs: [build, wasm]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --title "Tengen $GITHUB_REF_NAME" --notes ""
