# A tag such as v1.2.0 makes a draft release, with a program for each system, the crate and the site.
name: Release

on:
  push:
    # Not v1, which is moved to each release for users of the Action.
    tags: ["v*.*.*"]

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - name: Check that the tag names the crate's version
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: ./dev package
      - run: |
          mkdir release
          cp target/package/*.crate release/
          tar -czf "release/changeline-$GITHUB_REF_NAME-site.tar.gz" -C dist .
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: dist
      - uses: actions/upload-artifact@v7
        with:
          name: release-package
          path: release

  program:
    needs: package
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: dist
      - run: rustup target add "$TARGET"
      - run: CHANGELINE_PAGE=dist cargo build --release --locked --target "$TARGET"
      - run: scripts/archive.sh "target/$TARGET/release" "changeline-$GITHUB_REF_NAME-$TARGET" release
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: release

  publish:
    needs: program
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
      - run: sha256sum changeline-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes --repo "$GITHUB_REPOSITORY" changeline-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
