name: Release

on:
  push:
    tags: ["v[0-9]*"]
  # By hand, on a branch, it builds everything and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

concurrency: release

env:
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: See that the tag is the version
        if: github.ref_type == 'tag'
        run: |
          version="$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)"
          [ "$GITHUB_REF_NAME" = "v$version" ] || { echo "::error::Cargo.toml has version $version"; exit 1; }

  test:
    needs: version
    uses: ./.github/workflows/test.yml

  program:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, runner: ubuntu-24.04 }
          - { system: macos, runner: macos-15 }
          - { system: windows, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: matrix.system == 'linux'
        run: sudo apt-get update -qq && sudo apt-get install -qq -y musl-tools
      - id: build
        run: |
          archive="$(.ci/release ${{ matrix.system }})"
          echo "archive=$archive" >>"$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.system }}
          path: ${{ steps.build.outputs.archive }}
          if-no-files-found: error

  page:
    needs: version
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - id: build
        run: |
          folder="$(.ci/web | tail -n 1)"
          echo "folder=$(realpath "$folder")" >>"$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with:
          name: download-page
          path: ${{ steps.build.outputs.folder }}/delvewright.html
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ steps.build.outputs.folder }}

  publish-downloads:
    if: github.ref_type == 'tag'
    needs: [test, program, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: download-*
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum delvewright* >SHA256SUMS
          docs="$GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME"
          gh release create "$GITHUB_REF_NAME" delvewright* SHA256SUMS --verify-tag \
            --title "Delvewright ${GITHUB_REF_NAME#v}" \
            --notes "Download the file for your computer, unpack it, and double-click the program. Or open delvewright.html,
          which needs no installing. See [Installing]($docs/docs/install.md) and [what has changed]($docs/CHANGELOG.md)."

  publish-page:
    if: github.ref_type == 'tag'
    needs: [test, program, page]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
