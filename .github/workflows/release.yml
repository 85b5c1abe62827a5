name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # Builds and tests, and publishes nothing.

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -F "#define GD_VERSION \"${GITHUB_REF_NAME#v}\"" lib/goldendiff.h
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: ./dev release dist
      - run: ./dev test-release dist
      - uses: actions/upload-artifact@v4
        with: { name: release, path: dist }

  smoke-test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, target: windows-x86_64 }
          - { runner: macos-latest, target: macos-aarch64 }
          - { runner: macos-15-intel, target: macos-x86_64 }
          - { runner: ubuntu-latest, target: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, target: linux-aarch64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: release, path: dist }
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - run: python -m pip install pytest
      - run: python release/smoke.py dist ${{ matrix.target }}

  publish:
    needs: smoke-test
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { name: release, path: dist }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
