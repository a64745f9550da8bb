# A tag such as v0.2.0 makes a draft release with wheels, the source distribution and archives of
# the two commands. Nothing goes to a package index.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

# A release is built once, so it can take the time for LTO.
env:
  CARGO_PROFILE_RELEASE_LTO: "true"
  CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "1"

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, system: linux-x86_64 }
          - { runner: macos-latest, system: macos-arm64 }
          - { runner: windows-latest, system: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: pypa/cibuildwheel@v4.4.0
        with:
          output-dir: dist
        env:
          # The stable ABI makes one wheel serve every later Python.
          CIBW_BUILD: cp310-*
          CIBW_SKIP: "*-musllinux_*"
          CIBW_ARCHS: auto64
          CIBW_BEFORE_ALL_LINUX: >-
            curl -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal -c llvm-tools &&
            scripts/make-profile /tmp/tdr.profdata
          CIBW_ENVIRONMENT_LINUX: PATH=$HOME/.cargo/bin:$PATH RUSTFLAGS=-Cprofile-use=/tmp/tdr.profdata
          CIBW_ENVIRONMENT_PASS_LINUX: CARGO_PROFILE_RELEASE_LTO CARGO_PROFILE_RELEASE_CODEGEN_UNITS
          CIBW_ENVIRONMENT_MACOS: MACOSX_DEPLOYMENT_TARGET=11.0
          CIBW_TEST_COMMAND: >-
            tdr eval {project}/td-corpus/ods/shop.td --op shop.count &&
            python -c "import sys, tdr; tdr.load(sys.argv[1]).op('shop.count')" {project}/td-corpus/ods/shop.td
      - name: Pack the wheel's commands by themselves
        env:
          NAME: tdr-${{ matrix.system }}
        run: |
          python -m zipfile -e dist/*.whl unpacked
          mv unpacked/*.data/scripts "$NAME"
          chmod +x "$NAME"/*
          cp LICENSE-* "$NAME"
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: dist

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v7
        with:
          name: source
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [wheel, source]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
